package dev.reckon.rules.subquery;

import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import dev.reckon.rules.expression.Columns;
import dev.reckon.rules.expression.Conjuncts;
import dev.reckon.rules.expression.Disjunctions;
import dev.reckon.rules.expression.Effects;
import dev.reckon.rules.function.ByKeyFunction;
import dev.reckon.rules.function.DeclaredAggregate;
import dev.reckon.rules.plan.Plans;
import dev.reckon.rules.subquery.Lifted.Matches;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Lifts a subquery's correlation to its top, one operator at a time (Neumann and Kemper, "Unnesting Arbitrary Queries").
 * Conditions rise through filters, projections and inner joins as they are. Other operators need them as {@link Keyed
 * keys}.
 */
final class Lifter {
    private static final Set<SqlKind> ZERO_FOR_NO_ROWS = Set.of(SqlKind.COUNT, SqlKind.SUM0, SqlKind.REGR_COUNT);
    private static final Set<SqlKind> NULL_FOR_NO_ROWS = Sets.union(
            SqlKind.AVG_AGG_FUNCTIONS,
            Set.of(
                    SqlKind.SUM,
                    SqlKind.MIN,
                    SqlKind.MAX,
                    SqlKind.ANY_VALUE,
                    SqlKind.SINGLE_VALUE,
                    SqlKind.LISTAGG,
                    SqlKind.STRING_AGG));

    private final Outer outer;
    private final RexBuilder builder;

    Lifter(Outer outer, RexBuilder builder) {
        this.outer = outer;
        this.builder = builder;
    }

    Lifted lift(RelNode node) {
        if (!outer.isReadBy(node)) {
            return Lifted.uncorrelated(node);
        }
        if (node instanceof LogicalProject project) {
            Lifted input = lift(project.getInput());
            return project.containsOver()
                    ? new KeyedWindows(builder).window(project, input, outer)
                    : input.withOutputs(input.inline(project.getProjects()));
        }
        if (node instanceof LogicalFilter filter) {
            return filter(lift(filter.getInput()), filter.getCondition());
        }
        if (node instanceof LogicalAggregate aggregate) {
            return aggregate(aggregate);
        }
        if (node instanceof LogicalSort sort) {
            return sort.fetch == null && sort.offset == null
                    ? lift(sort.getInput())
                    : new KeyedWindows(builder).limit(sort, Keyed.of(lift(sort.getInput()), outer));
        }
        if (node instanceof LogicalJoin join) {
            return join.getJoinType() == JoinRelType.INNER ? innerJoin(join) : directedJoin(join);
        }
        if (node instanceof SetOp setOp) {
            List<Keyed> branches = setOp.getInputs().stream()
                    .map(input -> Keyed.byDomain(lift(input), outer))
                    .toList();
            RelNode plan = Plans.withInputs(setOp, Lists.transform(branches, Keyed::plan));
            return new Keyed(plan, Plans.width(setOp), nullSafeMatch(plan, Plans.width(setOp)), Matches.ANY).lifted();
        }
        throw new CannotDecorrelate();
    }

    /** The subquery in a form whose outputs may be evaluated on any row of its plan, matched or not. */
    private Lifted open(Lifted lifted) {
        return lifted.isPadded()
                        || (!lifted.match().isEmpty()
                                && lifted.outputs().stream().anyMatch(Effects::canFail))
                ? Keyed.byDomain(lifted, outer).lifted()
                : lifted;
    }

    private Lifted filter(Lifted lifted, RexNode condition) {
        List<RexNode> conjuncts = Disjunctions.factoredConjuncts(builder, condition);
        if (lifted.isPadded()) {
            List<RexNode> having = new ArrayList<>(lifted.having());
            having.addAll(lifted.inline(conjuncts));
            return new Lifted(lifted.plan(), lifted.match(), lifted.outputs(), Matches.PADDED, having);
        }
        Lifted input = open(lifted);
        List<RexNode> match = new ArrayList<>(input.match());
        List<RexNode> local = new ArrayList<>();
        for (RexNode conjunct : input.inline(conjuncts)) {
            (outer.isReadBy(conjunct) ? match : local).add(conjunct);
        }
        return new Lifted(Plans.filter(input.plan(), local), match, input.outputs(), input.matches());
    }

    private Lifted aggregate(Aggregate aggregate) {
        boolean keyless = aggregate.getGroupCount() == 0;
        CannotDecorrelate.unless(keyless ? aggregate.getGroupSets().size() == 1 : !aggregate.hasEmptyGroup());
        Lifted lifted = lift(aggregate.getInput());
        Lifted read = lifted.withOutputs(onlyRead(lifted.outputs(), aggregate));
        // A key that no outer row has may repeat without error.
        Keyed input = Gate.failsItself(aggregate) ? Keyed.byDomain(read, outer) : Keyed.of(read, outer);
        ImmutableBitSet keys = input.keys();
        boolean hasEmptyGroup = keyless && keys.isEmpty();
        RelNode plan = LogicalAggregate.create(
                input.plan(),
                aggregate.getHints(),
                aggregate.getGroupSet().union(keys),
                ImmutableBitSet.ORDERING.sortedCopy(Lists.transform(aggregate.getGroupSets(), keys::union)),
                Lists.transform(aggregate.getAggCallList(), call -> retyped(call, input.plan(), hasEmptyGroup)));

        List<RexNode> outputs = Plans.columns(plan);
        outputs.subList(aggregate.getGroupCount(), aggregate.getGroupCount() + keys.cardinality())
                .clear();
        List<RexNode> match = input.matchAt(aggregate.getGroupCount());
        if (keyless) {
            for (int i = 0; i < outputs.size(); i++) {
                outputs.set(
                        i,
                        orValueForNoRows(
                                (RexInputRef) outputs.get(i),
                                aggregate.getAggCallList().get(i)));
            }
            return new Lifted(plan, match, outputs, Matches.PADDED);
        }
        boolean oneGroup = Aggregate.isSimple(aggregate) && input.determines(aggregate.getGroupSet());
        return new Lifted(plan, match, outputs, oneGroup ? Matches.AT_MOST_ONE : Matches.ANY);
    }

    /** The outputs, with a constant for each that the aggregate does not read. */
    private List<RexNode> onlyRead(List<RexNode> outputs, Aggregate aggregate) {
        Set<Integer> read = RelOptUtil.getAllFields(aggregate);
        return IntStream.range(0, outputs.size())
                .mapToObj(column -> read.contains(column) ? outputs.get(column) : builder.makeLiteral(true))
                .toList();
    }

    private static AggregateCall retyped(AggregateCall call, RelNode input, boolean hasEmptyGroup) {
        return AggregateCall.create(
                call.getAggregation(),
                call.isDistinct(),
                call.isApproximate(),
                call.ignoreNulls(),
                call.rexList,
                call.getArgList(),
                call.filterArg,
                call.distinctKeys,
                call.collation,
                hasEmptyGroup,
                input,
                null,
                call.name);
    }

    private RexNode orValueForNoRows(RexInputRef result, AggregateCall call) {
        RelDataType padded = builder.getTypeFactory().createTypeWithNullability(result.getType(), true);
        RexNode column = new RexInputRef(result.getIndex(), padded);
        SqlAggFunction function = call.getAggregation();
        if (ZERO_FOR_NO_ROWS.contains(function.kind)) {
            return builder.makeCall(
                    call.type, SqlStdOperatorTable.COALESCE, List.of(column, builder.makeZeroLiteral(call.type)));
        }
        CannotDecorrelate.unless(NULL_FOR_NO_ROWS.contains(function.kind)
                || ByKeyFunction.policyOf(function) != null
                || function instanceof DeclaredAggregate);
        return column;
    }

    private Lifted innerJoin(Join join) {
        Lifted left = open(lift(join.getLeft()));
        Lifted right = open(lift(join.getRight()));
        int offset = Plans.width(left.plan());
        RelNode product = Plans.rejoin(join, left.plan(), right.plan(), JoinRelType.INNER, builder.makeLiteral(true));
        Lifted both = new Lifted(
                product,
                concat(left.match(), right.match(), offset),
                concat(left.outputs(), right.outputs(), offset),
                Matches.ANY);
        return filter(both, join.getCondition());
    }

    /** A join whose left input alone decides which outer rows a row belongs to. */
    private Lifted directedJoin(Join join) {
        CannotDecorrelate.unless(!join.getJoinType().generatesNullsOnLeft());
        Lifted left = open(lift(join.getLeft()));
        Lifted right = lift(join.getRight());
        boolean rightIsCorrelated = right.plan() != join.getRight();
        List<RexNode> on = new ArrayList<>();
        if (rightIsCorrelated || outer.isReadBy(condition(join, left, right))) {
            left = Keyed.byDomain(left, outer).lifted();
        }
        int offset = Plans.width(left.plan());
        if (rightIsCorrelated) {
            right = Keyed.byDomain(right, outer).lifted();
            nullSafeMatch(right.plan(), right.outputs().size()).forEach(match -> on.add(Columns.shift(match, offset)));
        }
        on.add(condition(join, left, right));
        RexNode condition = outer.overDomain(
                Conjuncts.and(builder, on), left.plan(), left.outputs().size());
        RelNode plan = Plans.rejoin(join, left.plan(), right.plan(), join.getJoinType(), condition);
        List<RexNode> outputs = new ArrayList<>(left.outputs());
        outputs.addAll(Plans.columns(plan).subList(offset, offset + Plans.width(join) - outputs.size()));
        return new Lifted(plan, left.match(), outputs, Matches.ANY);
    }

    private static RexNode condition(Join join, Lifted left, Lifted right) {
        return left.withOutputs(concat(left.outputs(), right.outputs(), Plans.width(left.plan())))
                .inline(join.getCondition());
    }

    /** Matches the outer row with a plan that holds the domain's columns from some position on. */
    private List<RexNode> nullSafeMatch(RelNode plan, int firstKey) {
        List<RexNode> match = new ArrayList<>();
        for (RexNode reference : outer.references()) {
            match.add(builder.makeCall(
                    SqlStdOperatorTable.IS_NOT_DISTINCT_FROM, reference, Plans.column(plan, firstKey + match.size())));
        }
        return match;
    }

    private static List<RexNode> concat(List<RexNode> left, List<RexNode> right, int rightOffset) {
        return Stream.concat(left.stream(), right.stream().map(expression -> Columns.shift(expression, rightOffset)))
                .toList();
    }
}
