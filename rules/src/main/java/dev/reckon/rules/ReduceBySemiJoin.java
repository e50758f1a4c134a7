package dev.reckon.rules;

import dev.reckon.rules.expression.Columns;
import dev.reckon.rules.expression.JoinKeys;
import dev.reckon.rules.plan.PlanRule;
import dev.reckon.rules.plan.Plans;
import dev.reckon.rules.plan.Proofs;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.jspecify.annotations.Nullable;

/**
 * Keeps an aggregate, or a subquery with joins of its own, from working on keys that the join above it cannot match. A
 * copy of a selective part of the join's other side filters its input first.
 *
 * <pre>
 * Join(Filter(part), Aggregate(k, lineitem), part.k = k)
 *   =>  Join(Filter(part), Aggregate(k, SemiJoin(lineitem, Filter(part))), part.k = k)
 * </pre>
 */
public final class ReduceBySemiJoin extends PlanRule {
    /** One column of one node. */
    public record Key(RelNode node, int column) {}

    /**
     * A semi join that could be added.
     *
     * @param costly the operator that would have less to do
     * @param input what would be filtered: the input of an aggregate, or else {@code costly} itself
     * @param reducer what would be computed a second time, to filter it
     */
    public record Candidate(RelNode costly, Key input, Key reducer) {}

    /** A place for a semi join, and how to put a join's input together again around it. */
    private record Site(RelNode costly, Key input, UnaryOperator<RelNode> rebuild) {
        Site under(RelNode parent, int index) {
            return new Site(costly, input, reduced -> {
                List<RelNode> inputs = new ArrayList<>(parent.getInputs());
                inputs.set(index, rebuild.apply(reduced));
                return Plans.withInputs(parent, inputs);
            });
        }
    }

    private final ToDoubleFunction<Candidate> saving;

    /** A rule that adds, for each input of a join, the semi join that saves most, if that is more than zero. */
    public ReduceBySemiJoin(ToDoubleFunction<Candidate> saving) {
        this.saving = saving;
    }

    @Override
    protected RelNode rewrite(RelNode plan) {
        RelNode node = Plans.mapInputs(plan, this::rewrite);
        if (node instanceof LogicalJoin join && !join.isSemiJoinDone()) {
            JoinRelType type = join.getJoinType();
            if (Proofs.ignoresUnmatchedRight(type)) {
                node = reduce(join, 1);
            }
            // One side at most, or each would hold a copy of the other.
            if (node == join && type.canPushLeftFromWithin()) {
                node = reduce(join, 0);
            }
        }
        return node;
    }

    private RelNode reduce(Join join, int side) {
        JoinKeys keys = JoinKeys.of(join);
        RelNode best = join;
        double bestSaving = 0;
        for (int i = 0; i < keys.left().size(); i++) {
            Key key = new Key(join.getInput(side), keys.side(side).get(i));
            Site site = siteFor(key, side == 1 && join.getJoinType() != JoinRelType.INNER);
            if (site == null) {
                continue;
            }

            for (Key reducer : supersetsOf(
                    new Key(join.getInput(1 - side), keys.side(1 - side).get(i)))) {
                double saved = saving.applyAsDouble(new Candidate(site.costly, site.input, reducer));
                if (saved > bestSaving && Proofs.isRepeatable(reducer.node)) {
                    bestSaving = saved;
                    best = done(site.under(join, side).rebuild.apply(done(semiJoin(site.input, reducer))));
                }
            }
        }
        return best;
    }

    /** Finds the aggregate that groups by a key; failing that, a join that is planned apart from the one above. */
    private static @Nullable Site siteFor(Key key, boolean plannedApart) {
        RelNode node = key.node;
        Source source = sourceOf(key);
        if (source == null || (node instanceof Project project && project.containsOver())) {
            return null;
        }
        if (node instanceof Aggregate aggregate) {
            return Aggregate.isSimple(aggregate)
                    ? new Site(node, source.key, UnaryOperator.identity()).under(node, 0)
                    : null;
        }
        if (node instanceof Join join && join.getJoinType().generatesNullsOn(source.input)) {
            return null;
        }
        Site below = siteFor(source.key, plannedApart && !(node instanceof Join));
        if (below != null) {
            return below.under(node, source.input);
        }
        return plannedApart && node instanceof Join ? new Site(node, key, UnaryOperator.identity()) : null;
    }

    /** Columns that have every value of a key but NULL: those that it comes from, and those that joins equate it with. */
    private static Set<Key> supersetsOf(Key start) {
        Set<Key> found = new LinkedHashSet<>();
        Deque<Key> pending = new ArrayDeque<>(List.of(start));
        while (!pending.isEmpty()) {
            Key key = pending.remove();
            Source source = found.add(key) ? sourceOf(key) : null;
            if (source == null) {
                continue;
            }
            pending.add(source.key);
            if (key.node instanceof Join join && join.getJoinType().canPushIntoFromAbove()) {
                JoinKeys keys = JoinKeys.of(join);
                int pair = keys.side(source.input).indexOf(source.key.column);
                if (pair >= 0) {
                    pending.add(new Key(
                            join.getInput(1 - source.input),
                            keys.side(1 - source.input).get(pair)));
                }
            }
        }
        return found;
    }

    private record Source(int input, Key key) {}

    /** The input column whose values a node passes on unchanged as this one, or null. */
    private static @Nullable Source sourceOf(Key key) {
        RelNode node = key.node;
        int input = 0;
        int column = key.column;
        if (node instanceof LogicalProject project) {
            column = project.getProjects().get(column) instanceof RexInputRef source ? source.getIndex() : -1;
        } else if (node instanceof LogicalAggregate aggregate) {
            column =
                    column < aggregate.getGroupCount() ? aggregate.getGroupSet().nth(column) : -1;
        } else if (node instanceof LogicalJoin join && column >= Plans.width(join.getLeft())) {
            input = 1;
            column = join.getJoinType().projectsRight() ? column - Plans.width(join.getLeft()) : -1;
        } else if (!(node instanceof LogicalJoin || node instanceof LogicalFilter)) {
            return null;
        }
        return column < 0 ? null : new Source(input, new Key(node.getInput(input), column));
    }

    /** Marks a join, so that its sides do not go on reducing each other. */
    private static RelNode done(RelNode node) {
        Join join = (Join) node;
        return join.copy(
                join.getTraitSet(), join.getCondition(), join.getLeft(), join.getRight(), join.getJoinType(), true);
    }

    private static RelNode semiJoin(Key input, Key reducer) {
        RexNode wanted = Columns.shift(Plans.column(reducer.node, reducer.column), Plans.width(input.node));
        RexNode equality = input.node
                .getCluster()
                .getRexBuilder()
                .makeCall(SqlStdOperatorTable.EQUALS, Plans.column(input.node, input.column), wanted);
        return Plans.join(input.node, reducer.node, JoinRelType.SEMI, List.of(equality));
    }
}
