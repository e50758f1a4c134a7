package dev.reckon.optimizer.rollup;

import static org.apache.calcite.sql.fun.SqlStdOperatorTable.SUM;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.SUM0;

import dev.reckon.optimizer.interpret.range.Casts;
import dev.reckon.optimizer.reaggregate.Arithmetic;
import dev.reckon.optimizer.rollup.Content.Kind;
import dev.reckon.optimizer.sketch.SketchAggregate;
import dev.reckon.optimizer.sketch.SketchFunction;
import dev.reckon.rules.expression.Conjuncts;
import dev.reckon.rules.function.ByKeyFunction;
import dev.reckon.rules.function.Repeats;
import dev.reckon.stats.sketch.SketchFamily;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** Puts aggregate calls on the source's rows in terms of {@link Partials}. */
final class Merges {
    /** One call on the partial rows. */
    record Term(SqlAggFunction function, boolean distinct, List<RexNode> operands) {
        Term(SqlAggFunction function, RexNode... operands) {
            this(function, false, List.of(operands));
        }
    }

    /**
     * How to get the result of one of the query's calls.
     *
     * @param filter which partial rows count, if not all
     * @param finish gives the result from those of the terms
     */
    record Merge(List<Term> terms, @Nullable RexNode filter, Function<List<RexNode>, RexNode> finish) {
        Merge(Term only, @Nullable RexNode filter) {
            this(List.of(only), filter, List::getFirst);
        }
    }

    private final Spine spine;
    private final Rollup rollup;
    private final Demand demand;
    private final Partials partials;
    private final RexBuilder rex;
    private final Amounts amounts;

    Merges(Spine spine, Rollup rollup, Demand demand, Partials partials) {
        this.spine = spine;
        this.rollup = rollup;
        this.demand = demand;
        this.partials = partials;
        this.rex = spine.source().getCluster().getRexBuilder();
        this.amounts = new Amounts(spine, demand, partials);
    }

    /**
     * The merge that gives a call's result.
     *
     * @throws Misfit if no rollup could
     */
    Merge of(AggregateCall call) {
        SqlAggFunction function = call.getAggregation();
        List<RexNode> operands =
                call.getArgList().stream().map(spine.outputs()::get).toList();
        RexNode written = call.hasFilter() ? spine.outputs().get(call.filterArg) : null;
        if (!call.getCollation().getKeys().isEmpty() || call.distinctKeys != null || !call.rexList.isEmpty()) {
            throw needsRows(call);
        }
        ByKeyFunction.Policy policy = ByKeyFunction.policyOf(function);
        if (policy != null && operands.size() == 2 && demand.ordersAsTime(operands.getLast())) {
            return byTime(call, policy, operands.getFirst(), written);
        }
        RexNode filter = written == null ? null : partials.constant(written);
        if (function.getKind() == SqlKind.MIN || function.getKind() == SqlKind.MAX) {
            Kind kind = function.getKind() == SqlKind.MIN ? Kind.MIN : Kind.MAX;
            return new Merge(new Term(function, amounts.extreme(kind, operands.getFirst())), filter);
        }
        if (Repeats.areIgnoredBy(call) && operands.stream().allMatch(demand::readsOnlyKeys)) {
            return asWritten(call, operands, filter);
        }
        if (function instanceof SketchAggregate sketch && !call.isDistinct()) {
            return new Merge(sketch(call, sketch, operands), filter);
        }
        if (call.isDistinct()) {
            return approximateCount(call, operands, filter).orElseGet(() -> asWritten(call, operands, filter));
        }
        return weighted(call, operands, filter);
    }

    private Merge asWritten(AggregateCall call, List<RexNode> operands, @Nullable RexNode filter) {
        List<RexNode> constants = operands.stream().map(partials::constant).toList();
        return new Merge(new Term(call.getAggregation(), call.isDistinct(), constants), filter);
    }

    private Merge weighted(AggregateCall call, List<RexNode> operands, @Nullable RexNode filter) {
        SqlAggFunction function = call.getAggregation();
        if (function.equals(SqlStdOperatorTable.COUNT) && operands.size() <= 1) {
            RexNode count = operands.isEmpty() ? amounts.rows() : amounts.count(operands.getFirst());
            return new Merge(new Term(SUM0, count), filter);
        }
        if (operands.size() != 1 || !SqlTypeUtil.isNumeric(operands.getFirst().getType())) {
            throw needsRows(call);
        }
        RexNode value = operands.getFirst();
        if (function.equals(SUM) || function.equals(SUM0)) {
            return new Merge(new Term(function, amounts.sum(value, value.getType())), filter);
        }
        // Each engine rounds an exact average in its own way.
        if (function.equals(SqlStdOperatorTable.AVG) && SqlTypeUtil.isApproximateNumeric(call.getType())) {
            return new Merge(
                    List.of(new Term(SUM, amounts.sum(value, value.getType())), new Term(SUM0, amounts.count(value))),
                    filter,
                    totals -> new Arithmetic(rex).average(totals.getFirst(), totals.getLast(), call.getType()));
        }
        throw needsRows(call);
    }

    /** A level's winner is never NULL, so a function that would let NULL win agrees only where there is none. */
    private Merge byTime(AggregateCall call, ByKeyFunction.Policy policy, RexNode value, @Nullable RexNode written) {
        RexNode inner = Objects.requireNonNullElse(Amounts.widenedOperand(value), value);
        int column = amounts.metric(inner);
        List<RexNode> conditions = written == null ? new ArrayList<>() : Conjuncts.of(withoutIsTrue(written));
        boolean skipsNulls = conditions.removeIf(condition -> condition.isA(SqlKind.IS_NOT_NULL)
                && Casts.stripLossless(((RexCall) condition).operands.getFirst())
                        .equals(inner));
        if (policy.nullValues() == ByKeyFunction.NullValues.KEPT
                && !skipsNulls
                && demand.present() != column
                && inner.getType().isNullable()) {
            throw new Misfit("%s may give a NULL value, which levels skip, as first_with_time and last_with_time do"
                    .formatted(nameOf(call)));
        }
        boolean last = policy.winner() == ByKeyFunction.Winner.GREATEST;
        Term winner = new Term(
                call.getAggregation(),
                amounts.as(value.getType(), partials.measure((last ? Kind.LAST : Kind.FIRST).of(column))),
                partials.measure((last ? Kind.LAST_TIME : Kind.FIRST_TIME).of(column)));
        if (conditions.isEmpty()) {
            return new Merge(winner, null);
        }
        RexNode filter = rex.makeCall(SqlStdOperatorTable.IS_TRUE, Conjuncts.and(rex, conditions));
        return new Merge(winner, partials.constant(filter));
    }

    private Term sketch(AggregateCall call, SketchAggregate function, List<RexNode> operands) {
        if (operands.size() > 1
                && !(operands.getLast() instanceof RexLiteral summand
                        && Objects.equals(summand.getValueAs(Long.class), 1L))) {
            throw needsRows(call);
        }
        // Other sketches hash a value by its type.
        RexNode written = operands.getFirst();
        RexNode widened = function.type().family() == SketchFamily.KLL ? Amounts.widenedOperand(written) : null;
        int column = amounts.metric(widened == null ? written : widened);
        return new Term(function.getRollup(), partials.measure(Content.sketch(function, column)));
    }

    /** A count of distinct values that is allowed to be approximate takes any sketch that counts them. */
    private Optional<Merge> approximateCount(AggregateCall call, List<RexNode> operands, @Nullable RexNode filter) {
        if (!call.isApproximate() || operands.size() != 1 || !(operands.getFirst() instanceof RexInputRef column)) {
            return Optional.empty();
        }
        return rollup.levels().stream()
                .flatMap(level -> level.columns().keySet().stream())
                .filter(content -> content.source() == column.getIndex())
                .flatMap(content -> Optional.ofNullable(content.sketch()).stream())
                .filter(sketch -> !sketch.merges() && sketch.type().family() != SketchFamily.KLL)
                .min(Comparator.comparing(
                                (SketchAggregate sketch) -> sketch.type().family())
                        .thenComparing(sketch -> sketch.type().size()))
                .map(sketch -> new Merge(
                        List.of(sketch(call, sketch, operands)),
                        filter,
                        merged -> rex.makeCall(estimate(sketch.type().family()), merged)));
    }

    private static SketchFunction estimate(SketchFamily family) {
        return switch (family) {
            case THETA -> SketchFunction.THETA_ESTIMATE;
            case HLL -> SketchFunction.HLL_ESTIMATE;
            case CPC -> SketchFunction.CPC_ESTIMATE;
            case TUPLE, KLL -> SketchFunction.TUPLE_ESTIMATE;
        };
    }

    private static RexNode withoutIsTrue(RexNode filter) {
        return filter.isA(SqlKind.IS_TRUE) ? ((RexCall) filter).operands.getFirst() : filter;
    }

    private static Misfit needsRows(AggregateCall call) {
        return new Misfit("this call of " + nameOf(call) + " needs its single rows");
    }

    private static String nameOf(AggregateCall call) {
        return call.getAggregation().getName().toLowerCase(Locale.ROOT);
    }
}
