package dev.reckon.optimizer.rollup;

import java.util.List;
import org.apache.calcite.plan.RelOptTable;

/**
 * Where a planner learns of rollups. It is asked on the planning thread, once for each table of a query, and should
 * answer at once. What it says must be true of the data as they are now, or queries will give wrong answers.
 */
@FunctionalInterface
public interface RollupProvider {
    /** Knows of no rollup. */
    RollupProvider NONE = _ -> List.of();

    /** The rollups of a table. An aggregate reads the levels of only one, so those with one time column belong together. */
    List<Rollup> rollupsOf(RelOptTable source);

    /** Hears of a table that a query reads without a rollup, and whose statistics therefore still matter. */
    default void passedOver(RelOptTable source) {}
}
