package dev.reckon.engine.backend.duckdb;

import dev.reckon.engine.backend.sql.SqlWriter;
import dev.reckon.engine.embedded.EmbeddedDuckDb;
import dev.reckon.rules.expression.Conjuncts;
import dev.reckon.rules.plan.PlanSearch;
import dev.reckon.rules.plan.Plans;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;

/** Which of DuckDB's optimizers must be off for a plan. */
final class Optimizers {
    private Optimizers() {}

    /** The statement that turns them off, if the plan needs one. */
    static List<String> setup(RelNode plan) {
        List<String> off = new ArrayList<>();
        if (SqlWriter.hasOrderedJoins(plan)) {
            // These would decide again, on worse estimates, what the plan has decided.
            off.addAll(List.of("join_order", "build_side_probe_side", "partial_aggregate_pushdown"));
        } else if (hasGroupingSetsAndJoin(plan)) {
            // DuckDB loses columns when it moves grouping sets below a join.
            off.add("partial_aggregate_pushdown");
        }
        if (PlanSearch.anyNode(plan, Optimizers::mayLoseNulls)) {
            off.add("statistics_propagation");
        }
        if (off.isEmpty()) {
            return List.of();
        }
        off.add(EmbeddedDuckDb.UNSOUND_OPTIMIZER);
        return List.of("SET disabled_optimizers = '" + String.join(",", off) + "'");
    }

    private static boolean hasGroupingSetsAndJoin(RelNode plan) {
        return PlanSearch.anyNode(plan, node -> node instanceof Aggregate aggregate && !Aggregate.isSimple(aggregate))
                && SqlWriter.has(plan, Join.class);
    }

    /**
     * Bounds may reduce a join's condition to one of a single side. DuckDB then makes it a cross product, after which
     * the joins above mistake its columns, and one that pads them with NULLs goes on taking some for never NULL.
     */
    private static boolean mayLoseNulls(RelNode node) {
        return node instanceof Join join
                && ((join.getJoinType().generatesNullsOnLeft() && hasLooseJoin(join.getLeft()))
                        || (join.getJoinType().generatesNullsOnRight() && hasLooseJoin(join.getRight())));
    }

    private static boolean hasLooseJoin(RelNode plan) {
        return PlanSearch.anyNode(
                plan,
                node -> node instanceof Join join
                        && Conjuncts.of(join.getCondition()).stream().noneMatch(part -> tiesColumns(part, join)));
    }

    private static boolean tiesColumns(RexNode conjunct, Join join) {
        int leftWidth = Plans.width(join.getLeft());
        return conjunct instanceof RexCall comparison
                && comparison.isA(SqlKind.BINARY_COMPARISON)
                && RexUtil.removeCast(comparison.operands.getFirst()) instanceof RexInputRef first
                && RexUtil.removeCast(comparison.operands.getLast()) instanceof RexInputRef second
                && (first.getIndex() < leftWidth) != (second.getIndex() < leftWidth);
    }
}
