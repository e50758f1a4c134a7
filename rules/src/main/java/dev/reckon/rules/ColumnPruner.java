package dev.reckon.rules;

import com.google.common.collect.Lists;
import dev.reckon.rules.expression.Columns;
import dev.reckon.rules.expression.Conjuncts;
import dev.reckon.rules.expression.Expressions;
import dev.reckon.rules.plan.PlanSearch;
import dev.reckon.rules.plan.Plans;
import dev.reckon.rules.plan.SharedPlan;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelCollation;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rel.logical.LogicalUnion;
import org.apache.calcite.rel.logical.LogicalValues;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.util.ImmutableBitSet;

/** Passes the needed columns down a plan, and rebuilds it with just those on the way up. */
final class ColumnPruner {
    /** A node that has some of its original's columns, in their order. It may end in a filler that nothing reads. */
    private record Pruned(RelNode node, int[] positions) {
        static Pruned keeping(RelNode node, ImmutableBitSet kept) {
            int[] positions = new int[kept.length()];
            int next = 0;
            for (int column = kept.nextSetBit(0); column >= 0; column = kept.nextSetBit(column + 1)) {
                positions[column] = next++;
            }
            return new Pruned(node, positions);
        }

        int position(int column) {
            return positions[column];
        }

        RexNode remap(RexNode expression) {
            return Columns.remap(expression, this::position);
        }

        ImmutableBitSet remap(ImmutableBitSet columns) {
            return ImmutableBitSet.of(columns.stream().map(this::position).toArray());
        }

        RelCollation remap(RelCollation order) {
            return RelCollations.of(Lists.transform(
                    order.getFieldCollations(), key -> key.withFieldIndex(position(key.getFieldIndex()))));
        }
    }

    private final Map<Integer, ImmutableBitSet> neededByShare = new HashMap<>();
    private Set<Integer> wholeShares = Set.of();

    boolean metSharedPlans() {
        return !neededByShare.isEmpty();
    }

    void keepWhole(Set<Integer> shares) {
        wholeShares = shares;
    }

    RelNode whole(RelNode node) {
        return prune(node, all(node)).node;
    }

    private static ImmutableBitSet all(RelNode node) {
        return ImmutableBitSet.range(Plans.width(node));
    }

    /** The node with at least the needed columns. */
    private Pruned prune(RelNode node, ImmutableBitSet needed) {
        if (node instanceof LogicalProject project) {
            return pruneProject(project, needed);
        }
        if (node instanceof LogicalFilter filter && !PlanSearch.hasSubquery(filter)) {
            Pruned input = prune(filter.getInput(), needed.union(Columns.of(filter.getCondition())));
            return new Pruned(
                    Plans.refilter(filter, input.node, Conjuncts.of(input.remap(filter.getCondition()))),
                    input.positions);
        }
        if (node instanceof LogicalJoin join && join.getVariablesSet().isEmpty() && !PlanSearch.hasSubquery(join)) {
            return pruneJoin(join, needed);
        }
        if (node instanceof LogicalAggregate aggregate) {
            return pruneAggregate(aggregate, needed);
        }
        if (node instanceof LogicalSort sort) {
            Pruned input = exactly(sort.getInput(), needed.union(ImmutableBitSet.of(sort.collation.getKeys())));
            RelNode result = input.node == sort.getInput()
                    ? sort
                    : LogicalSort.create(input.node, input.remap(sort.collation), sort.offset, sort.fetch)
                            .withHints(sort.getHints());
            return new Pruned(result, input.positions);
        }
        if (node instanceof LogicalUnion union && union.all) {
            ImmutableBitSet kept = needed.isEmpty() ? ImmutableBitSet.of(0) : needed;
            return Pruned.keeping(Plans.mapInputs(union, input -> exactly(input, kept).node), kept);
        }
        if (node instanceof SharedPlan shared) {
            ImmutableBitSet byAll = neededByShare.merge(shared.share(), needed, ImmutableBitSet::union);
            Pruned input = exactly(shared.getInput(), wholeShares.contains(shared.share()) ? all(shared) : byAll);
            return new Pruned(Plans.withInputs(shared, List.of(input.node)), input.positions);
        }
        return Pruned.keeping(Plans.mapInputs(node, this::whole), all(node));
    }

    /** The node with just the needed columns, or with one column if none is needed. */
    private Pruned exactly(RelNode node, ImmutableBitSet needed) {
        Pruned pruned = prune(node, needed);
        if (Plans.width(pruned.node) <= Math.max(1, needed.cardinality())) {
            return pruned;
        }
        List<RexNode> columns = new ArrayList<>(needed.cardinality());
        needed.forEachInt(column -> columns.add(Plans.column(pruned.node, pruned.position(column))));
        return Pruned.keeping(Plans.project(pruned.node, columns.isEmpty() ? filler(node) : columns), needed);
    }

    /** SQL has no empty select list. */
    private static List<RexNode> filler(RelNode node) {
        return List.of(node.getCluster().getRexBuilder().makeExactLiteral(BigDecimal.ZERO));
    }

    private Pruned pruneProject(LogicalProject project, ImmutableBitSet needed) {
        List<RexNode> expressions = new ArrayList<>(needed.cardinality());
        needed.forEachInt(column -> expressions.add(project.getProjects().get(column)));
        boolean readsAll = Expressions.any(expressions, RexSubQuery.class::isInstance);
        Pruned input = prune(project.getInput(), readsAll ? all(project.getInput()) : Columns.of(expressions));
        expressions.replaceAll(input::remap);
        List<RexNode> kept = expressions.isEmpty() ? filler(project) : expressions;
        if (input.node == project.getInput() && kept.equals(project.getProjects())) {
            return Pruned.keeping(project, needed);
        }
        if (expressions.isEmpty()) {
            return Pruned.keeping(Plans.project(input.node, kept), needed);
        }
        RelDataType type = project.getRowType();
        if (kept.size() < type.getFieldCount()) {
            List<RelDataTypeField> fields = Lists.transform(needed.toList(), type.getFieldList()::get);
            type = project.getCluster().getTypeFactory().createStructType(fields);
        }
        return Pruned.keeping(Plans.reproject(project, input.node, kept, type), needed);
    }

    private Pruned pruneJoin(LogicalJoin join, ImmutableBitSet needed) {
        int leftWidth = Plans.width(join.getLeft());
        ImmutableBitSet leftColumns = ImmutableBitSet.range(leftWidth);
        boolean marks = join.getJoinType() == JoinRelType.LEFT_MARK;
        if (marks && !needed.get(leftWidth)) {
            return prune(join.getLeft(), needed);
        }
        ImmutableBitSet read = (marks ? needed.clear(leftWidth) : needed).union(Columns.of(join.getCondition()));
        Pruned left = joinInput(join.getLeft(), read.intersect(leftColumns));
        Pruned right = joinInput(join.getRight(), read.except(leftColumns).shift(-leftWidth));
        int newLeftWidth = Plans.width(left.node);
        int[] positions = Arrays.copyOf(left.positions, leftWidth + Math.max(1, right.positions.length));
        for (int i = 0; i < right.positions.length; i++) {
            positions[leftWidth + i] = newLeftWidth + right.positions[i];
        }
        RexNode condition = Columns.remap(join.getCondition(), column -> positions[column]);
        if (marks) {
            positions[leftWidth] = newLeftWidth;
        }
        return new Pruned(Plans.rejoin(join, left.node, right.node, join.getJoinType(), condition), positions);
    }

    private Pruned joinInput(RelNode input, ImmutableBitSet needed) {
        return input instanceof Join ? prune(input, needed) : exactly(input, needed);
    }

    private Pruned pruneAggregate(LogicalAggregate aggregate, ImmutableBitSet needed) {
        int keyCount = aggregate.getGroupCount();
        ImmutableBitSet kept = needed.union(ImmutableBitSet.range(keyCount));
        if (kept.isEmpty() && aggregate.getGroupSets().size() == 1) {
            return Pruned.keeping(LogicalValues.createOneRow(aggregate.getCluster()), kept);
        }
        List<AggregateCall> calls = new ArrayList<>();
        ImmutableBitSet.Builder read = aggregate.getGroupSet().rebuild();
        for (int column = kept.nextSetBit(keyCount); column >= 0; column = kept.nextSetBit(column + 1)) {
            AggregateCall call = aggregate.getAggCallList().get(column - keyCount);
            calls.add(call);
            read.addAll(RelOptUtil.getAllFields2(ImmutableBitSet.of(), List.of(call)));
        }
        Pruned input = prune(aggregate.getInput(), read.build());
        if (input.node == aggregate.getInput()
                && calls.size() == aggregate.getAggCallList().size()) {
            return Pruned.keeping(aggregate, kept);
        }
        calls.replaceAll(call -> remap(call, input));
        List<ImmutableBitSet> sets = Lists.transform(aggregate.getGroupSets(), input::remap);
        return Pruned.keeping(
                LogicalAggregate.create(
                        input.node, aggregate.getHints(), input.remap(aggregate.getGroupSet()), sets, calls),
                kept);
    }

    private static AggregateCall remap(AggregateCall call, Pruned input) {
        return call.withArgList(Lists.transform(call.getArgList(), input::position))
                .withFilter(call.hasFilter() ? input.position(call.filterArg) : -1)
                .withDistinctKeys(call.distinctKeys == null ? null : input.remap(call.distinctKeys))
                .withCollation(call.hasCollation() ? input.remap(call.collation) : call.collation);
    }
}
