package dev.reckon.rules;

import dev.reckon.rules.expression.Conjuncts;
import dev.reckon.rules.plan.NodeRule;
import dev.reckon.rules.plan.Plans;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.logical.LogicalValues;
import org.apache.calcite.rex.RexExecutor;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;

/**
 * Computes constant expressions, and drops the branches that constants decide. An expression that fails, such as
 * {@code 1 / 0}, stays as it is: the query may never evaluate it.
 *
 * <pre>
 * Filter(day &lt; DATE '2024-01-31' + INTERVAL '1' DAY AND 1 = 1)  =>  Filter(day &lt; DATE '2024-02-01')
 * </pre>
 */
public final class FoldConstants extends NodeRule<RelNode> {
    private final RexExecutor executor;

    /** Folds with an executor, which hands back unchanged what it cannot compute. */
    public FoldConstants(RexExecutor executor) {
        super(RelNode.class);
        this.executor = executor;
    }

    @Override
    protected RelNode rewrite(RelNode node) {
        ExpressionFolder folder = new ExpressionFolder(node.getCluster().getRexBuilder(), executor);
        if (node instanceof LogicalFilter filter) {
            List<RexNode> conjuncts = Conjuncts.of(filter.getCondition().accept(folder));
            return conjuncts.stream().anyMatch(RexLiteral.class::isInstance)
                    ? LogicalValues.createEmpty(filter.getCluster(), filter.getRowType())
                    : Plans.refilter(filter, filter.getInput(), conjuncts);
        }
        if (node instanceof LogicalProject project) {
            return fold(project, folder);
        }
        // A mark join's row type follows the type of its condition.
        if (node instanceof LogicalJoin join && join.getJoinType() != JoinRelType.LEFT_MARK) {
            return Plans.rejoin(
                    join,
                    join.getLeft(),
                    join.getRight(),
                    join.getJoinType(),
                    join.getCondition().accept(folder));
        }
        return node;
    }

    private static RelNode fold(LogicalProject project, ExpressionFolder folder) {
        List<RexNode> folded = folder.apply(project.getProjects());
        if (folded == project.getProjects()) {
            return project;
        }
        // The casts that keep the row type may be the very ones that were just folded away.
        Project result = (Project) Plans.reproject(project, project.getInput(), folded, project.getRowType());
        return result.getProjects().equals(project.getProjects()) ? project : result;
    }
}
