package dev.reckon.optimizer.embed;

import dev.reckon.optimizer.Optimizer;
import dev.reckon.optimizer.rel.PhysicalJoin;
import dev.reckon.optimizer.session.Session;
import dev.reckon.rules.plan.Plans;
import java.util.List;
import java.util.Set;
import org.apache.calcite.plan.RelOptLattice;
import org.apache.calcite.plan.RelOptMaterialization;
import org.apache.calcite.plan.RelOptPlanner;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.tools.Program;
import org.apache.calcite.util.CancelFlag;

/**
 * The whole optimizer as one step of an engine's planning. Its result has logical joins, each with the input to hold in
 * memory on its right, so follow it by a step that implements operators without reordering them. It stops when the
 * {@link CancelFlag} in the planner's context is set.
 *
 * {@snippet :
 * Programs.sequence(new ReckonProgram(optimizer, Session.defaults()), Programs.ofRules(implementationRules))
 * }
 */
public record ReckonProgram(Optimizer optimizer, Session session) implements Program {
    @Override
    public RelNode run(
            RelOptPlanner planner,
            RelNode rel,
            RelTraitSet requiredTraits,
            List<RelOptMaterialization> materializations,
            List<RelOptLattice> lattices) {
        CancelFlag flag = planner.getContext().unwrap(CancelFlag.class);
        return logical(optimizer
                .optimize(rel, session, () -> flag != null && flag.isCancelRequested())
                .rel());
    }

    private static RelNode logical(RelNode rel) {
        RelNode node = Plans.mapInputs(rel, ReckonProgram::logical);
        if (node instanceof PhysicalJoin join) {
            return LogicalJoin.create(
                    join.getLeft(), join.getRight(), List.of(), join.getCondition(), Set.of(), join.getJoinType());
        }
        return Plans.mapSubqueries(node, ReckonProgram::logical);
    }
}
