package dev.reckon.optimizer.facts.rules;

import dev.reckon.optimizer.facts.Facts;
import dev.reckon.optimizer.facts.JoinFacts;
import dev.reckon.rules.expression.Columns;
import dev.reckon.rules.plan.PlanRule;
import dev.reckon.rules.plan.Plans;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Removes a join with an input that nothing reads and that can neither repeat nor drop a row.
 *
 * <pre>
 * Project(a.x, LeftJoin(a, b, a.k = b.id)), id a key of b   =>  Project(a.x, a)
 * Project(a.x, Join(a, b, a.k = b.id)), k refers to that key  =>  Project(a.x, Filter(a.k IS NOT NULL, a))
 * </pre>
 */
final class RemoveJoins extends PlanRule {
    private final Facts facts;
    private final References references;
    /** Sub-plans may be shared, and should stay so. */
    private final Map<Visit, RelNode> done = new HashMap<>();

    private record Visit(RelNode node, ImmutableBitSet read) {}

    RemoveJoins(Facts facts, References references) {
        this.facts = facts;
        this.references = references;
    }

    @Override
    protected RelNode rewrite(RelNode plan) {
        return hasCandidate(plan) ? whole(plan) : plan;
    }

    private boolean hasCandidate(RelNode node) {
        for (RelNode input : node.getInputs()) {
            if (hasCandidate(input)) {
                return true;
            }
        }
        return node instanceof LogicalJoin join ? join.getJoinType().isOuterJoin() : references.hasAny(node);
    }

    private RelNode whole(RelNode node) {
        return visit(node, ImmutableBitSet.range(Plans.width(node)));
    }

    /** A plan that agrees with the node on the columns that are read. */
    private RelNode visit(RelNode node, ImmutableBitSet read) {
        Visit visit = new Visit(node, read);
        RelNode result = done.get(visit);
        if (result == null) {
            result = !node.getVariablesSet().isEmpty() ? Plans.mapInputs(node, this::whole) : descend(node, read);
            done.put(visit, result);
        }
        return result;
    }

    private RelNode descend(RelNode node, ImmutableBitSet read) {
        return switch (node) {
            // Unread expressions count: they are still computed, and a NULL could make one fail.
            case LogicalProject project -> over(project, Columns.of(project.getProjects()));
            case LogicalFilter filter -> over(filter, read.union(Columns.of(filter.getCondition())));
            case LogicalAggregate aggregate -> over(aggregate, ImmutableBitSet.of(RelOptUtil.getAllFields(aggregate)));
            case LogicalJoin join -> join(join, read);
            default -> Plans.mapInputs(node, this::whole);
        };
    }

    private RelNode over(RelNode node, ImmutableBitSet readOfInput) {
        return Plans.mapInputs(node, input -> visit(input, readOfInput));
    }

    private RelNode join(LogicalJoin join, ImmutableBitSet read) {
        int leftWidth = Plans.width(join.getLeft());
        if (read.length() <= leftWidth) {
            List<RexNode> filters = filtersInPlaceOfRight(join);
            if (filters != null) {
                return Padding.leftAlone(join, visit(Plans.filter(join.getLeft(), filters), read));
            }
        }
        if (read.isEmpty() || read.nextSetBit(0) >= leftWidth) {
            List<RexNode> filters = filtersInPlaceOfLeft(join);
            if (filters != null) {
                return Padding.rightAlone(join, visit(Plans.filter(join.getRight(), filters), read.shift(-leftWidth)));
            }
        }
        ImmutableBitSet leftColumns = ImmutableBitSet.range(leftWidth);
        ImmutableBitSet all = (join.getJoinType().projectsRight() ? read : read.intersect(leftColumns))
                .union(Columns.of(join.getCondition()));
        return Plans.withInputs(
                join,
                List.of(
                        visit(join.getLeft(), all.intersect(leftColumns)),
                        visit(join.getRight(), all.except(leftColumns).shift(-leftWidth))));
    }

    private @Nullable List<RexNode> filtersInPlaceOfRight(LogicalJoin join) {
        return switch (join.getJoinType()) {
            case LEFT -> JoinFacts.matching(join, facts).isRightUnique() ? List.of() : null;
            case INNER -> JoinFacts.matching(join, facts).isRightUnique() ? references.matchFilters(join, 0) : null;
            case SEMI -> references.matchFilters(join, 0);
            default -> null;
        };
    }

    private @Nullable List<RexNode> filtersInPlaceOfLeft(LogicalJoin join) {
        return switch (join.getJoinType()) {
            case RIGHT -> JoinFacts.matching(join, facts).isLeftUnique() ? List.of() : null;
            case INNER -> JoinFacts.matching(join, facts).isLeftUnique() ? references.matchFilters(join, 1) : null;
            default -> null;
        };
    }
}
