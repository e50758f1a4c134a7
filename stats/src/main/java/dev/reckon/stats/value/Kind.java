package dev.reckon.stats.value;

/** The families of column types, and how the values of each are held. */
public enum Kind {
    /** 0 for false, 1 for true. */
    BOOLEAN(Layout.LONG),
    /** Integers of any width that fits a signed long. */
    INTEGER(Layout.LONG),
    /** Decimals of up to 18 digits, as the unscaled value. */
    DECIMAL(Layout.LONG),
    /** Days since 1970-01-01. */
    DATE(Layout.LONG),
    /** Units of 10<sup>-scale</sup> seconds since midnight. */
    TIME(Layout.LONG),
    /** Units of 10<sup>-scale</sup> seconds since 1970-01-01 00:00, in UTC if the column has a time zone. */
    TIMESTAMP(Layout.LONG),
    /** Floats of either width. A 32-bit float is widened, which loses nothing. */
    FLOAT(Layout.DOUBLE),
    /** UTF-8, whose byte order is the order of code points. */
    STRING(Layout.BYTES),
    BINARY(Layout.BYTES),
    /** 16 bytes, in the order in which they are written. */
    UUID(Layout.BYTES),
    /** Decimals and integers of up to 128 bits: the unscaled value in 16 big-endian bytes, sign bit flipped. */
    WIDE_DECIMAL(Layout.BYTES),
    /** Lists, structs, maps and whatever else has no order here. Only rows and nulls are counted. */
    OPAQUE(Layout.NONE);

    /** A physical form: which subclass of {@link Value}, and which vector, holds a value. */
    public enum Layout {
        LONG,
        DOUBLE,
        BYTES,
        NONE
    }

    private final Layout layout;

    Kind(Layout layout) {
        this.layout = layout;
    }

    public Layout layout() {
        return layout;
    }
}
