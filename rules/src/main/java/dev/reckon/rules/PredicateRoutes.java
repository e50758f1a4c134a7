package dev.reckon.rules;

import dev.reckon.rules.expression.Columns;
import dev.reckon.rules.expression.Effects;
import dev.reckon.rules.expression.Expressions;
import dev.reckon.rules.plan.Plans;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalCorrelate;
import org.apache.calcite.rel.logical.LogicalIntersect;
import org.apache.calcite.rel.logical.LogicalMinus;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rel.logical.LogicalUnion;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.ImmutableBitSet;

/** Whether, and as what, a movable condition on an operator's output can be tested on its inputs instead. */
final class PredicateRoutes {
    private PredicateRoutes() {}

    /** A condition for each input from the first on, or none if the condition must stay above the node. */
    static List<RexNode> below(RelNode node, RexNode condition) {
        if (node instanceof LogicalProject project) {
            return belowProject(project, condition);
        }
        if (node instanceof LogicalAggregate aggregate) {
            return belowAggregate(aggregate, condition);
        }
        // What EXCEPT and INTERSECT remove never reaches a condition above them, so it must not make that fail.
        if (node instanceof LogicalUnion
                || ((node instanceof LogicalMinus || node instanceof LogicalIntersect)
                        && !Effects.canFail(condition))) {
            return node.getInputs().stream()
                    .map(input -> onBranch(input, condition))
                    .toList();
        }
        boolean passes = node instanceof LogicalSort sort
                ? sort.fetch == null && sort.offset == null
                : node instanceof LogicalCorrelate && Columns.of(condition).length() <= Plans.width(node.getInput(0));
        return passes ? List.of(condition) : List.of();
    }

    private static List<RexNode> belowProject(Project project, RexNode condition) {
        List<RexNode> definitions = project.getProjects();
        for (int column : Columns.of(condition)) {
            // The projection computes a / b only for rows that survive the joins and filters below it.
            if (!Effects.isMovable(definitions.get(column)) || Effects.canFail(definitions.get(column))) {
                return List.of();
            }
        }
        RexNode inlined = Columns.inline(condition, definitions);
        return Columns.staysSmall(condition, inlined) && keepsPartitionsWhole(definitions, inlined)
                ? List.of(inlined)
                : List.of();
    }

    /** Removing part of a window's partition would renumber the rest. */
    private static boolean keepsPartitionsWhole(List<RexNode> definitions, RexNode condition) {
        return !Expressions.any(
                definitions,
                part -> part instanceof RexOver over
                        && Expressions.any(
                                condition,
                                read -> read instanceof RexInputRef
                                        && !over.getWindow().partitionKeys.contains(read)));
    }

    /** A key that some grouping set leaves out is NULL only above, and the empty set gives a row even from none. */
    private static List<RexNode> belowAggregate(Aggregate aggregate, RexNode condition) {
        List<Integer> keys = aggregate.getGroupSet().toList();
        if (Columns.of(condition).length() > keys.size()) {
            return List.of();
        }
        RexNode onInput = Columns.remap(condition, keys::get);
        ImmutableBitSet columns = Columns.of(onInput);
        return aggregate.getGroupSets().stream().allMatch(set -> !set.isEmpty() && set.contains(columns))
                ? List.of(onInput)
                : List.of();
    }

    private static RexNode onBranch(RelNode branch, RexNode condition) {
        return Columns.replace(condition, column -> {
            RexNode own = Plans.column(branch, column.getIndex());
            return SqlTypeUtil.equalSansNullability(own.getType(), column.getType())
                    ? own
                    : branch.getCluster().getRexBuilder().makeAbstractCast(column.getType(), own, false);
        });
    }
}
