package dev.reckon.tests.fuzz;

/** What a query holds that can fail. */
enum Risk {
    /** Nothing: any error is a fault. */
    NONE,
    /** A subquery that no row needs. An engine that is handed it as written may run it all the same. */
    IN_UNTAKEN_BRANCH,
    /** Unguarded arithmetic in a select list or an aggregate. A plan may fail only if the query fails as written. */
    IN_VALUES
}
