package dev.reckon.optimizer.target;

/**
 * How an engine compares values. Reckon proves nothing from an order that the engine does not share with it.
 *
 * @param stringsByCodePoint strings compare by code point with no padding, rather than under some collation
 * @param nanIsGreatest NaN equals itself and is above every number, and -0.0 equals 0.0
 * @param nullsAreGreatest NULLs come last in an ascending order that does not say where they go
 * @param decimalsAreFinite a DECIMAL is never NaN or infinite
 */
public record Semantics(
        boolean stringsByCodePoint, boolean nanIsGreatest, boolean nullsAreGreatest, boolean decimalsAreFinite) {
    /** Reckon's own semantics over files: PostgreSQL's, with the C collation. */
    public static final Semantics STANDARD = new Semantics(true, true, true);

    /** For an engine that has not said how it compares strings or floats. */
    public static final Semantics UNDECLARED = new Semantics(false, false, true);

    /** For an engine whose decimals are those of standard SQL. */
    public Semantics(boolean stringsByCodePoint, boolean nanIsGreatest, boolean nullsAreGreatest) {
        this(stringsByCodePoint, nanIsGreatest, nullsAreGreatest, true);
    }
}
