package dev.reckon.optimizer.rel;

/** How a join finds its matches. */
public enum JoinMethod {
    /** A hash table of the right input, probed with the left. */
    HASH,
    /** A hash table of the left input, probed with the right: for a semi or anti join, whose inputs cannot swap. */
    HASH_BUILD_LEFT,
    /** Both inputs are read once, in the order of the keys. */
    MERGE,
    /** Each left row looks its key up in the right input's table. */
    LOOKUP,
    /** Each left row is tested against every right row. */
    NESTED_LOOP,
}
