package dev.reckon.rules;

import com.google.common.collect.Lists;
import dev.reckon.rules.expression.Effects;
import dev.reckon.rules.plan.NodeRule;
import dev.reckon.rules.plan.Plans;
import dev.reckon.rules.plan.Proofs;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rel.logical.LogicalUnion;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * Repeats a limit, with its order, on the branches of a UNION ALL and on the preserved side of an outer join.
 *
 * <pre>
 * Sort(a.x, 10, LeftJoin(a, b))  =>  Sort(a.x, 10, LeftJoin(Sort(a.x, 10, a), b))
 * </pre>
 */
public final class PushDownLimit extends NodeRule<LogicalSort> {
    /** The rule. */
    public PushDownLimit() {
        super(LogicalSort.class);
    }

    @Override
    protected RelNode rewrite(LogicalSort sort) {
        long rows = Proofs.rowsRead(sort);
        if (rows > Integer.MAX_VALUE) {
            return sort;
        }
        RelNode input = limitInside(sort.getInput(), sort.collation.getFieldCollations(), rows);
        return input == null ? sort : Plans.withInputs(sort, List.of(input));
    }

    /** The node with limits below a union or join in it, or null if the limit reaches none. */
    private static @Nullable RelNode limitInside(RelNode node, List<RelFieldCollation> order, long rows) {
        if (node instanceof LogicalProject project && !project.containsOver()) {
            List<RelFieldCollation> below = new ArrayList<>();
            for (RelFieldCollation key : order) {
                if (!(project.getProjects().get(key.getFieldIndex()) instanceof RexInputRef column)) {
                    return null;
                }
                below.add(key.withFieldIndex(column.getIndex()));
            }
            RelNode input = limitInside(project.getInput(), below, rows);
            return input == null ? null : Plans.withInputs(project, List.of(input));
        }
        if (node instanceof LogicalUnion union && union.all && sortsAlike(union, order)) {
            return Plans.mapInputs(union, branch -> limit(branch, order, rows));
        }
        return node instanceof LogicalJoin join ? limitPreservedSide(join, order, rows) : null;
    }

    private static @Nullable RelNode limitPreservedSide(Join join, List<RelFieldCollation> order, long rows) {
        int leftWidth = Plans.width(join.getLeft());
        JoinRelType type = join.getJoinType();
        if ((type == JoinRelType.LEFT || type == JoinRelType.LEFT_MARK)
                && order.stream().allMatch(key -> key.getFieldIndex() < leftWidth)) {
            return Plans.withInputs(join, List.of(limit(join.getLeft(), order, rows), join.getRight()));
        }
        if (type == JoinRelType.RIGHT && order.stream().allMatch(key -> key.getFieldIndex() >= leftWidth)) {
            List<RelFieldCollation> onRight = Lists.transform(order, key -> key.shift(-leftWidth));
            return Plans.withInputs(join, List.of(join.getLeft(), limit(join.getRight(), onRight, rows)));
        }
        return null;
    }

    private static RelNode limit(RelNode node, List<RelFieldCollation> order, long rows) {
        if (hasAtMost(node, rows)) {
            return node;
        }
        RelNode deeper = limitInside(node, order, rows);
        if (deeper != null) {
            return deeper;
        }
        RexNode fetch = node.getCluster().getRexBuilder().makeExactLiteral(BigDecimal.valueOf(rows));
        return LogicalSort.create(node, RelCollations.of(order), null, fetch);
    }

    private static boolean hasAtMost(RelNode node, long rows) {
        if (node instanceof Project project) {
            return hasAtMost(project.getInput(), rows);
        }
        return node instanceof Sort sort
                ? sort.fetch instanceof RexLiteral && Proofs.rowCount(sort.fetch) <= rows
                : node instanceof Values || Proofs.hasAtMostOneRow(node);
    }

    /** A branch of numbers sorts otherwise than the strings that a union may make of them. */
    private static boolean sortsAlike(Union union, List<RelFieldCollation> order) {
        return order.stream()
                .map(RelFieldCollation::getFieldIndex)
                .allMatch(column -> union.getInputs().stream()
                        .allMatch(branch -> Effects.isLossless(
                                Plans.column(branch, column).getType(),
                                Plans.column(union, column).getType())));
    }
}
