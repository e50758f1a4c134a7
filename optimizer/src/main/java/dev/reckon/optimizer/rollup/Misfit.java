package dev.reckon.optimizer.rollup;

/** Why a rollup cannot answer an aggregate. The message ends a sentence of EXPLAIN, and says what to change. */
final class Misfit extends RuntimeException {
    private static final long serialVersionUID = 1;

    Misfit(String reason) {
        super(reason, null, false, false);
    }
}
