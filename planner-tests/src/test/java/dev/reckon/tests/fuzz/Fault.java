package dev.reckon.tests.fuzz;

import dev.reckon.engine.Engine;

/**
 * A way in which one run of a query went wrong.
 *
 * @param optimized whether it was the plan that ran, or the query as written
 * @param kind what stays the same while the query shrinks
 */
record Fault(Engine engine, boolean optimized, String kind, String detail) {
    static final String WRONG_ROWS = "wrong rows";

    @Override
    public String toString() {
        return (optimized ? "Optimized" : "As written") + " on " + engine + ": " + detail;
    }
}
