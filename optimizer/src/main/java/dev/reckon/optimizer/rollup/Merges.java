package dev.reckon.optimizer.rollup;

import static org.apache.calcite.sql.fun.SqlStdOperatorTable.SUM;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.SUM0;

import dev.reckon.optimizer.interpret.range.Casts;
import dev.reckon.optimizer.order.build.Arithmetic;
import dev.reckon.optimizer.rollup.Content.Kind;
import dev.reckon.optimizer.sketch.SketchAggregate;
import dev.reckon.optimizer.sketch.SketchFunction;
import dev.reckon.rules.expression.Conjuncts;
import dev.reckon.rules.function.ByKeyFunction;
import dev.reckon.stats.sketch.SketchFamily;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.Optionality;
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
    private final Arithmetic arithmetic;

    Merges(Spine spine, Rollup rollup, Demand demand, Partials partials) {
        this.spine = spine;
        this.rollup = rollup;
        this.demand = demand;
        this.partials = partials;
        this.rex = spine.source().getCluster().getRexBuilder();
        this.arithmetic = new Arithmetic(rex);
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
        if (ignoresRepeats(call) && operands.stream().allMatch(demand::readsOnlyKeys)) {
            return asWritten(call, operands, filter);
        }
        if (function instanceof SketchAggregate sketch && !call.isDistinct()) {
            return new Merge(sketch(call, sketch, operands), filter);
        }
        if (call.getAggregation().getKind() == SqlKind.MIN
                || call.getAggregation().getKind() == SqlKind.MAX) {
            return new Merge(new Term(function, extreme(call, operands.getFirst())), filter);
        }
        if (call.isDistinct()) {
            return approximateCount(call, operands, filter).orElseGet(() -> asWritten(call, operands, filter));
        }
        return weighted(call, operands, filter);
    }

    private static boolean ignoresRepeats(AggregateCall call) {
        SqlAggFunction function = call.getAggregation();
        return call.isDistinct()
                || function.getDistinctOptionality() == Optionality.IGNORED
                || (ByKeyFunction.policyOf(function) != null
                        && call.getArgList().size() == 2)
                || (function instanceof SketchAggregate sketch
                        && sketch.type().family().ignoresDuplicates());
    }

    private Merge asWritten(AggregateCall call, List<RexNode> operands, @Nullable RexNode filter) {
        List<RexNode> constants = operands.stream().map(partials::constant).toList();
        return new Merge(new Term(call.getAggregation(), call.isDistinct(), constants), filter);
    }

    private Merge weighted(AggregateCall call, List<RexNode> operands, @Nullable RexNode filter) {
        SqlAggFunction function = call.getAggregation();
        if (function.equals(SqlStdOperatorTable.COUNT) && operands.size() <= 1) {
            RexNode count = operands.isEmpty() ? rows() : count(call, operands.getFirst());
            return new Merge(new Term(SUM0, count), filter);
        }
        if (operands.size() != 1 || !SqlTypeUtil.isNumeric(operands.getFirst().getType())) {
            throw needsRows(call);
        }
        RexNode value = operands.getFirst();
        if (function.equals(SUM) || function.equals(SUM0)) {
            return new Merge(new Term(function, sum(call, value, value.getType())), filter);
        }
        // Each engine rounds an exact average in its own way.
        if (function.equals(SqlStdOperatorTable.AVG) && SqlTypeUtil.isApproximateNumeric(call.getType())) {
            return new Merge(
                    List.of(new Term(SUM, sum(call, value, value.getType())), new Term(SUM0, count(call, value))),
                    filter,
                    totals -> arithmetic.average(totals.getFirst(), totals.getLast(), call.getType()));
        }
        throw needsRows(call);
    }

    private RexNode rows() {
        return partials.measure(Content.ROWS);
    }

    /** How many of the values that a partial row stands for are not NULL. */
    private RexNode count(AggregateCall call, RexNode value) {
        if (!value.getType().isNullable() && (value instanceof RexLiteral || value instanceof RexInputRef)) {
            return rows();
        }
        if (demand.readsOnlyKeys(value)) {
            return arithmetic.onlyIf(partials.constant(rex.makeCall(SqlStdOperatorTable.IS_NOT_NULL, value)), rows());
        }
        if (value.isA(SqlKind.CASE)) {
            return byBranch((RexCall) value, rows().getType(), branch -> count(call, branch));
        }
        RexNode widened = widenedOperand(value);
        if (widened != null) {
            return count(call, widened);
        }
        return zeroForNull(value) != null ? rows() : partials.measure(Kind.COUNT.of(metric(call, value)));
    }

    /** Their sum, as the type of a sum of {@code summed}. */
    private RexNode sum(AggregateCall call, RexNode value, RelDataType summed) {
        if (demand.readsOnlyKeys(value)) {
            RexNode each = arithmetic.asSum(partials.constant(value), summed);
            return arithmetic.times(nullable(each), rows());
        }
        if (value.isA(SqlKind.CASE)) {
            return byBranch(
                    (RexCall) value, arithmetic.asSum(value, summed).getType(), branch -> sum(call, branch, summed));
        }
        RexNode widened = widenedOperand(value);
        if (widened != null) {
            return arithmetic.asSum(sum(call, widened, widened.getType()), summed);
        }
        RexNode defaulted = zeroForNull(value);
        if (defaulted != null) {
            RexNode sum = sum(call, defaulted, summed);
            return rex.makeCall(
                    sum.getType(), SqlStdOperatorTable.COALESCE, List.of(sum, rex.makeZeroLiteral(sum.getType())));
        }
        return arithmetic.asSum(partials.measure(Kind.SUM.of(metric(call, value))), summed);
    }

    /** The least or the greatest of them. */
    private RexNode extreme(AggregateCall call, RexNode value) {
        if (demand.readsOnlyKeys(value)) {
            return partials.constant(value);
        }
        if (value.isA(SqlKind.CASE)) {
            return byBranch((RexCall) value, value.getType(), branch -> extreme(call, branch));
        }
        RexNode widened = widenedOperand(value);
        return widened != null
                ? as(value.getType(), extreme(call, widened))
                : partials.measure(
                        (call.getAggregation().getKind() == SqlKind.MIN ? Kind.MIN : Kind.MAX).of(metric(call, value)));
    }

    /** A CASE whose conditions are the same on all the rows that one stands for picks one branch for them all. */
    private RexNode byBranch(RexCall choice, RelDataType type, UnaryOperator<RexNode> partial) {
        List<RexNode> operands = new ArrayList<>();
        for (int i = 0; i < choice.operands.size(); i++) {
            RexNode operand = choice.operands.get(i);
            operands.add(
                    RexUtil.isCasePredicate(choice, i) ? partials.constant(operand) : as(type, partial.apply(operand)));
        }
        return rex.makeCall(nullable(type), SqlStdOperatorTable.CASE, operands);
    }

    /** A level's winner is never NULL, so a function that would let NULL win agrees only where there is none. */
    private Merge byTime(AggregateCall call, ByKeyFunction.Policy policy, RexNode value, @Nullable RexNode written) {
        RexNode inner = Objects.requireNonNullElse(widenedOperand(value), value);
        int column = metric(call, inner);
        List<RexNode> conditions = written == null ? new ArrayList<>() : Conjuncts.of(withoutIsTrue(written));
        boolean skipsNulls = conditions.removeIf(condition -> condition.isA(SqlKind.IS_NOT_NULL)
                && Casts.stripLossless(((RexCall) condition).operands.getFirst())
                        .equals(inner));
        if (policy.nullValues() == ByKeyFunction.NullValues.KEPT
                && !skipsNulls
                && inner.getType().isNullable()) {
            throw new Misfit("%s may give a NULL value, which levels skip, as first_with_time and last_with_time do"
                    .formatted(nameOf(call)));
        }
        boolean last = policy.winner() == ByKeyFunction.Winner.GREATEST;
        Term winner = new Term(
                call.getAggregation(),
                as(value.getType(), partials.measure((last ? Kind.LAST : Kind.FIRST).of(column))),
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
        RexNode widened = function.type().family() == SketchFamily.KLL ? widenedOperand(written) : null;
        int column = metric(call, widened == null ? written : widened);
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

    private int metric(AggregateCall call, RexNode value) {
        if (value instanceof RexInputRef column && spine.isOfSource(column)) {
            return column.getIndex();
        }
        throw new Misfit(
                "levels keep aggregates of bare columns, and %s is of an expression; compute outside it, as in sum(x) * 8"
                        .formatted(nameOf(call)));
    }

    /** What a cast is of, if that keeps order and NULL, and loses no more than a sum of doubles does; or null. */
    private static @Nullable RexNode widenedOperand(RexNode value) {
        if (!value.isA(SqlKind.CAST)) {
            return null;
        }
        RexNode operand = ((RexCall) value).operands.getFirst();
        boolean toDouble =
                SqlTypeUtil.isNumeric(operand.getType()) && value.getType().getSqlTypeName() == SqlTypeName.DOUBLE;
        return toDouble || Casts.isLossless(operand.getType(), value.getType()) ? operand : null;
    }

    /** The {@code x} of {@code COALESCE(x, 0)}, or null. */
    private static @Nullable RexNode zeroForNull(RexNode value) {
        return value instanceof RexCall call
                        && call.isA(SqlKind.COALESCE)
                        && call.operands.size() == 2
                        && call.operands.getLast() instanceof RexLiteral literal
                        && SqlTypeUtil.isNumeric(literal.getType())
                        && literal.getValue() instanceof Number number
                        && number.doubleValue() == 0
                ? call.operands.getFirst()
                : null;
    }

    private static RexNode withoutIsTrue(RexNode filter) {
        return filter.isA(SqlKind.IS_TRUE) ? ((RexCall) filter).operands.getFirst() : filter;
    }

    private RexNode as(RelDataType type, RexNode value) {
        RelDataType wanted = nullable(type);
        return wanted.equals(value.getType()) ? value : rex.makeAbstractCast(wanted, value, false);
    }

    private RexNode nullable(RexNode value) {
        return as(value.getType(), value);
    }

    private RelDataType nullable(RelDataType type) {
        return rex.getTypeFactory().createTypeWithNullability(type, true);
    }

    private static Misfit needsRows(AggregateCall call) {
        return new Misfit("this call of " + nameOf(call) + " needs its single rows");
    }

    private static String nameOf(AggregateCall call) {
        return call.getAggregation().getName().toLowerCase(Locale.ROOT);
    }
}
