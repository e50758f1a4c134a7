package dev.reckon.optimizer.rel;

/** Which rows of a join's inputs meet. */
public enum JoinDistribution {
    /** All rows of both inputs, in one place. */
    SINGLE,
    /** Each left bucket with the right bucket of the same number, as the inputs already lay. */
    COLOCATED,
    /** Likewise, after one input or both were hashed into new buckets. */
    REPARTITIONED,
    /** Each left bucket with the whole right input. */
    BROADCAST,
}
