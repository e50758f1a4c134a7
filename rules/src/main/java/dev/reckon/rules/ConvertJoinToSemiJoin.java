package dev.reckon.rules;

import com.google.common.collect.Lists;
import dev.reckon.rules.expression.Columns;
import dev.reckon.rules.expression.Effects;
import dev.reckon.rules.expression.JoinKeys;
import dev.reckon.rules.function.Repeats;
import dev.reckon.rules.plan.PlanRule;
import dev.reckon.rules.plan.Plans;
import dev.reckon.rules.plan.Proofs;
import java.util.List;
import java.util.function.Predicate;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Turns an inner join into a semi join where one input only decides which rows of the other survive: nothing reads its
 * columns, and either nothing counts the repeated rows that it causes, or it is a DISTINCT on the join's keys.
 *
 * <pre>
 * Aggregate(a.x, Join(a, b, a.k = b.k))      =>  Aggregate(a.x, SemiJoin(a, b, a.k = b.k))
 * Project(a.x, Join(a, Distinct(k, b), ...))  =>  Project(a.x, SemiJoin(a, b, ...))
 * </pre>
 */
public final class ConvertJoinToSemiJoin extends PlanRule {
    /**
     * A semi join that could be made.
     *
     * @param returned the input of a join, on the side whose rows are returned, that has the keys
     * @param tested the other side
     * @param keys the join keys in {@code tested}
     * @param replacesDistinct whether {@code tested} is now below a DISTINCT, which would go
     */
    public record Candidate(RelNode returned, RelNode tested, ImmutableBitSet keys, boolean replacesDistinct) {}

    private final Predicate<Candidate> pays;

    /** A rule that converts the joins that pass a test. It leaves NULLs for {@link PruneColumns} to remove. */
    public ConvertJoinToSemiJoin(Predicate<Candidate> pays) {
        this.pays = pays;
    }

    @Override
    protected RelNode rewrite(RelNode plan) {
        return convertWhole(plan, true);
    }

    private RelNode convertWhole(RelNode node, boolean repeatsCount) {
        return convert(node, ImmutableBitSet.range(Plans.width(node)), repeatsCount);
    }

    /** A node that gives the same values in the columns that are read, and as often if repeats count. */
    private RelNode convert(RelNode node, ImmutableBitSet read, boolean repeatsCount) {
        if (node instanceof LogicalJoin join && Effects.isMovable(join.getCondition())) {
            return convertJoin(join, read, repeatsCount);
        }
        if (node instanceof LogicalFilter filter && Effects.isMovable(filter.getCondition())) {
            return Plans.mapInputs(
                    filter, input -> convert(input, read.union(Columns.of(filter.getCondition())), repeatsCount));
        }
        if (node instanceof LogicalProject project
                && project.getProjects().stream().allMatch(Effects::isMovable)) {
            return Plans.mapInputs(project, input -> convert(input, Columns.of(project.getProjects()), repeatsCount));
        }
        if (node instanceof LogicalAggregate aggregate) {
            boolean counts = !aggregate.getAggCallList().stream().allMatch(Repeats::areIgnoredBy);
            return Plans.mapInputs(
                    aggregate, input -> convert(input, ImmutableBitSet.of(RelOptUtil.getAllFields(aggregate)), counts));
        }
        boolean counts = !(node instanceof SetOp setOp) || (setOp.all && (repeatsCount || !(setOp instanceof Union)));
        return Plans.mapInputs(node, input -> convertWhole(input, counts));
    }

    private RelNode convertJoin(LogicalJoin original, ImmutableBitSet read, boolean repeatsCount) {
        int leftWidth = Plans.width(original.getLeft());
        ImmutableBitSet leftColumns = ImmutableBitSet.range(leftWidth);
        boolean projectsRight = original.getJoinType().projectsRight();
        ImmutableBitSet needed =
                (projectsRight ? read : read.intersect(leftColumns)).union(Columns.of(original.getCondition()));
        Join join = (Join) Plans.withInputs(
                original,
                List.of(
                        convert(original.getLeft(), needed.intersect(leftColumns), repeatsCount),
                        convert(
                                original.getRight(),
                                needed.except(leftColumns).shift(-leftWidth),
                                repeatsCount && projectsRight)));
        if (join.getJoinType() != JoinRelType.INNER) {
            return join;
        }
        RelNode result = leftColumns.contains(read) ? asSemiJoin(join, 1, repeatsCount) : join;
        return result == join && !read.intersects(leftColumns) ? asSemiJoin(join, 0, repeatsCount) : result;
    }

    private RelNode asSemiJoin(Join join, int testedSide, boolean repeatsCount) {
        JoinKeys keys = JoinKeys.of(join);
        int leftWidth = Plans.width(join.getLeft());
        ImmutableBitSet leftColumns = ImmutableBitSet.range(leftWidth);
        ImmutableBitSet columns = Columns.of(join.getCondition());
        List<ImmutableBitSet> sides = List.of(
                columns.intersect(leftColumns), columns.except(leftColumns).shift(-leftWidth));
        RelNode returned = join.getInput(1 - testedSide);
        RelNode tested = join.getInput(testedSide);
        ImmutableBitSet testedKeys = ImmutableBitSet.of(keys.side(testedSide));
        // An input that links two tables has to stay where the join order can put it between them.
        RelNode neighbour = joinInputWith(returned, sides.get(1 - testedSide));
        if (testedKeys.isEmpty() || neighbour == null || joinInputWith(tested, sides.get(testedSide)) == null) {
            return join;
        }
        boolean distinct = tested instanceof Aggregate aggregate
                && aggregate.getAggCallList().isEmpty()
                && Proofs.isUnique(aggregate, testedKeys);
        if (distinct) {
            RelNode input = tested.getInput(0);
            tested = Plans.project(
                    input,
                    Lists.transform(((Aggregate) tested).getGroupSet().toList(), key -> Plans.column(input, key)));
        }
        return (distinct || !repeatsCount) && pays.test(new Candidate(neighbour, tested, testedKeys, distinct))
                ? semiJoin(join, returned, tested, testedSide)
                : join;
    }

    /** The one input of a tree of joins that has all of some columns, or null. */
    private static @Nullable RelNode joinInputWith(RelNode node, ImmutableBitSet columns) {
        if (!(node instanceof Join join) || columns.isEmpty()) {
            return node;
        }
        int leftWidth = Plans.width(join.getLeft());
        if (columns.length() <= leftWidth) {
            return joinInputWith(join.getLeft(), columns);
        }
        return columns.nextSetBit(0) >= leftWidth && join.getJoinType().projectsRight()
                ? joinInputWith(join.getRight(), columns.shift(-leftWidth))
                : null;
    }

    private static RelNode semiJoin(Join join, RelNode returned, RelNode tested, int testedSide) {
        int testedWidth = Plans.width(tested);
        RexNode condition = testedSide == 1
                ? join.getCondition()
                : Columns.remap(
                        join.getCondition(),
                        column -> column < testedWidth ? column + Plans.width(returned) : column - testedWidth);
        RelNode semi = Plans.rejoin(join, returned, tested, JoinRelType.SEMI, condition);
        List<RexNode> columns = Plans.columns(semi);
        RexBuilder builder = join.getCluster().getRexBuilder();
        columns.addAll(
                testedSide == 1 ? columns.size() : 0,
                Lists.transform(Plans.columns(tested), unread -> builder.makeNullLiteral(unread.getType())));
        return Plans.projectAs(semi, columns, join.getRowType());
    }
}
