package dev.reckon.optimizer.history;

import org.apache.calcite.plan.RelOptTable;

/** Tells when a table has changed, so that what was measured on it lapses. */
@FunctionalInterface
public interface DataVersions {
    /** Any text that stays the same until the table's rows change. */
    String versionOf(RelOptTable table);
}
