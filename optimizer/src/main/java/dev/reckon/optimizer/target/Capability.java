package dev.reckon.optimizer.target;

/** Something that only some engines can do. Every engine has hash and nested-loop joins. */
public enum Capability {
    /** Joins sorted inputs by merging them. */
    MERGE_JOIN,
    /** Joins by looking each row's key up in a table that has lookup keys. */
    LOOKUP_JOIN,
    /** Runs the plan's exchanges and per-bucket sorts, and partial, final and streaming aggregates, as planned. */
    EXCHANGE,
    /**
     * Spreads all work over workers, and adds by itself the exchanges and sorts that it needs, which spill to disk. Of a
     * physical plan, it takes each join's method and distribution.
     */
    SHUFFLE,
    /** Can build the hash table of a semi or anti join on the side whose rows it returns. */
    BUILD_ON_RETURNED_SIDE,
    /** Filters the scan below a hash join's probe side by the keys of its build side, if the join has one key. */
    KEY_FILTER,
    /** Runs {@code LEFT_MARK} joins. */
    MARK_JOIN,
    /** Builds ROW values, and aggregates them and reads their fields. */
    ROW_VALUES,
    /** Computes a sub-plan once for several readers. */
    SHARED_SUBPLAN,
}
