package dev.reckon.rules;

import dev.reckon.rules.expression.Columns;
import dev.reckon.rules.expression.Effects;
import dev.reckon.rules.expression.Nulls;
import dev.reckon.rules.plan.NodeRule;
import dev.reckon.rules.plan.PlanSearch;
import dev.reckon.rules.plan.Plans;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;

/**
 * Merges a projection into the one above it, and drops one that changes nothing. Nothing is computed twice as a result,
 * and no expression grows large.
 *
 * <pre>
 * Project(s * 2, Project(a + b AS s))  =>  Project((a + b) * 2)
 * </pre>
 */
public final class MergeProjections extends NodeRule<LogicalProject> {
    /** The rule. */
    public MergeProjections() {
        super(LogicalProject.class);
    }

    @Override
    protected RelNode rewrite(LogicalProject upper) {
        RelNode input = upper.getInput();
        if (upper.getHints().isEmpty()
                && upper.getRowType().equals(input.getRowType())
                && RexUtil.isIdentity(upper.getProjects(), input.getRowType())) {
            return input;
        }
        if (!(input instanceof LogicalProject lower)
                || PlanSearch.hasSubquery(upper)
                || !computesEachOnce(upper, lower)) {
            return upper;
        }
        List<RexNode> definitions = lower.getProjects();
        List<RexNode> merged = new ArrayList<>(upper.getProjects().size());
        for (RexNode expression : upper.getProjects()) {
            if (expression instanceof RexInputRef column) {
                merged.add(definitions.get(column.getIndex()));
                continue;
            }
            RexNode inlined = Columns.inline(expression, definitions);
            if (!Columns.staysSmall(expression, inlined)
                    || Columns.of(expression).anyMatch(column -> !Effects.isMovable(definitions.get(column)))) {
                return upper;
            }
            merged.add(inlined);
        }
        // The lower one's correlation variables name the input that remains.
        Project result = (Project) Plans.reproject(lower, lower.getInput(), merged, upper.getRowType());
        return result.attachHints(upper.getHints());
    }

    private static boolean computesEachOnce(Project upper, Project lower) {
        int[] mentions = new int[Plans.width(lower)];
        upper.getProjects().forEach(expression -> Columns.forEach(expression, column -> mentions[column]++));
        return IntStream.range(0, mentions.length)
                .noneMatch(column -> mentions[column] > 1
                        && Nulls.withoutNullableCast(lower.getProjects().get(column)) instanceof RexCall);
    }
}
