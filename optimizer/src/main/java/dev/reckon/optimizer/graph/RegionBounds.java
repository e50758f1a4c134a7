package dev.reckon.optimizer.graph;

import dev.reckon.optimizer.rel.PhysicalJoin;
import dev.reckon.rules.expression.Columns;
import dev.reckon.rules.expression.Effects;
import dev.reckon.rules.plan.Plans;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;

/** Decides which nodes belong to a join region, and which are its inputs. */
public final class RegionBounds {
    private RegionBounds() {}

    /** Why a join keeps its place among the others, as the end of a sentence, or nothing if it may move. */
    public static Optional<String> whyFixed(Join join) {
        if (!(join instanceof LogicalJoin || join instanceof PhysicalJoin)) {
            return Optional.of("it is the engine's own operator");
        }
        if (join.getJoinType() == JoinRelType.FULL) {
            return Optional.of("it is a full join");
        }
        if (join.getJoinType() == JoinRelType.ASOF || join.getJoinType() == JoinRelType.LEFT_ASOF) {
            return Optional.of("it is an as-of join");
        }
        if (!join.getVariablesSet().isEmpty() || !Effects.isMovable(join.getCondition())) {
            return Optional.of("its condition has a subquery or is not deterministic");
        }
        return Optional.empty();
    }

    /**
     * Whether a node is a join that may move, or a projection or filter above one that may move with it.
     *
     * @param padded whether an outer join of the region can fill this node's columns with NULLs
     */
    static boolean isInside(RelNode rel, boolean padded) {
        return reachesJoin(rel) && isInsideAboveJoin(rel, padded);
    }

    private static boolean reachesJoin(RelNode rel) {
        RelNode node = rel;
        while (node instanceof LogicalProject || node instanceof LogicalFilter) {
            node = node.getInput(0);
        }
        return node instanceof Join;
    }

    private static boolean isInsideAboveJoin(RelNode rel, boolean padded) {
        return switch (rel) {
            case Join join -> whyFixed(join).isEmpty();
            case LogicalFilter filter ->
                filter.getVariablesSet().isEmpty()
                        && Effects.isMovable(filter.getCondition())
                        && isInsideAboveJoin(filter.getInput(), padded);
            case LogicalProject project -> canDefer(project, padded) && isInsideAboveJoin(project.getInput(), padded);
            default -> false;
        };
    }

    /**
     * A deferred expression is worked out wherever it is read. After padding, {@code coalesce(x, 0)} would be 0 where
     * it was NULL; and in a condition, {@code 1 / x} could meet rows that a join had removed. Expressions
     * are not nested either, as their size could multiply at each level.
     */
    private static boolean canDefer(Project project, boolean padded) {
        for (RexNode expression : project.getProjects()) {
            if (!(expression instanceof RexInputRef)
                    && (padded
                            || !Effects.isMovable(expression)
                            || Effects.canFail(expression)
                            || Columns.of(expression).anyMatch(field -> isComputed(project.getInput(), field)))) {
                return false;
            }
        }
        return true;
    }

    private static boolean isComputed(RelNode rel, int field) {
        if (!reachesJoin(rel)) {
            return false;
        }
        return switch (rel) {
            case Project project ->
                !(project.getProjects().get(field) instanceof RexInputRef source)
                        || isComputed(project.getInput(), source.getIndex());
            case Join join
            when field >= Plans.width(join.getLeft()) ->
                join.getJoinType().projectsRight() && isComputed(join.getRight(), field - Plans.width(join.getLeft()));
            default -> isComputed(rel.getInput(0), field);
        };
    }
}
