package dev.reckon.optimizer.estimate;

import com.google.common.base.Suppliers;
import dev.reckon.optimizer.interpret.range.Casts;
import dev.reckon.optimizer.interpret.range.Limits;
import dev.reckon.optimizer.interpret.range.Literals;
import dev.reckon.optimizer.interpret.range.Restriction;
import dev.reckon.optimizer.interpret.range.ValueSet;
import dev.reckon.optimizer.interpret.range.ValueTypes;
import dev.reckon.stats.Distribution;
import dev.reckon.stats.value.Kind;
import dev.reckon.stats.value.Value;
import dev.reckon.stats.value.ValueType;
import java.util.List;
import java.util.function.Supplier;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** The column that each form of expression makes. */
record ValueFormulas(Scope scope) {
    ColumnEstimate of(RexNode expression) {
        RelDataType type = expression.getType();
        return switch (expression) {
            case RexLiteral literal -> constant(literal);
            case RexFieldAccess access -> field(access);
            case RexOver _ -> ColumnEstimate.guess(type, RowEstimate.MAX_ROWS);
            case RexCall call when SqlTypeUtil.isBoolean(type) -> flag(new ConditionFormulas(scope).of(call));
            case RexSubQuery _ -> oneUnknownValue(type);
            case RexCall call -> ofCall(call);
            default -> oneUnknownValue(type);
        };
    }

    /** The column of a condition's outcomes. */
    static ColumnEstimate flag(Selectivity outcomes) {
        Distribution values = new DistributionBuilder(ValueType.BOOLEAN)
                .point(Value.of(0L), outcomes.falseFraction())
                .point(Value.of(1L), outcomes.trueFraction())
                .build(2);
        return new ColumnEstimate(
                new Spread(ValueType.BOOLEAN, Limits.longs(0, 1), 2, false, () -> values),
                2,
                outcomes.nullFraction(),
                1,
                null,
                List.of());
    }

    /** The share of rows in which any of some expressions is NULL. */
    static double anyNull(List<RexNode> expressions, Scope scope) {
        double none = 1;
        for (RexNode expression : expressions) {
            none *= 1 - scope.value(expression).nullFraction();
        }
        return 1 - none;
    }

    private static ColumnEstimate constant(RexLiteral literal) {
        Value value = Literals.value(literal);
        ValueSet range = literal.isNull() ? ValueSet.NONE : value == null ? ValueSet.NOT_NULL : ValueSet.of(value);
        return ColumnEstimate.of(literal.getType(), Spread.even(ValueTypes.of(literal.getType()), range, 1, false), 0);
    }

    /** A parameter, a column of an outer query or a scalar subquery. */
    private static ColumnEstimate oneUnknownValue(RelDataType type) {
        return ColumnEstimate.guess(type, 1).withNullFraction(0);
    }

    private ColumnEstimate field(RexFieldAccess access) {
        ColumnEstimate row = scope.value(access.getReferenceExpr());
        return row.fields().isEmpty()
                ? ColumnEstimate.guess(access.getType(), row.distinct()).padded(row.nullFraction())
                : row.fields().get(access.getField().getIndex()).padded(row.nullFraction());
    }

    private ColumnEstimate ofCall(RexCall call) {
        List<RexNode> operands = call.getOperands();
        return switch (call.getKind()) {
            case ROW -> row(call);
            case CASE -> choice(call);
            case COALESCE, NVL -> coalesce(call);
            case CAST -> cast(call, scope.value(operands.getFirst()));
            default -> function(call);
        };
    }

    private ColumnEstimate row(RexCall call) {
        List<ColumnEstimate> fields =
                call.getOperands().stream().map(scope::value).toList();
        double domain = fields.stream().mapToDouble(ColumnEstimate::groups).reduce(1, Chance::product);
        double width = fields.stream().mapToDouble(ColumnEstimate::width).sum();
        return new ColumnEstimate(
                Spread.even(ValueType.OPAQUE, ValueSet.NOT_NULL, domain, false), domain, 0, width, null, fields);
    }

    private ColumnEstimate choice(RexCall call) {
        List<RexNode> operands = call.getOperands();
        Mixture branches = new Mixture(call.getType());
        double left = 1;
        for (int when = 0; when < operands.size() - 1; when += 2) {
            RexNode condition = operands.get(when);
            RexNode result = operands.get(when + 1);
            double taken = left * scope.selectivity(condition).trueFraction();
            // COALESCE arrives as CASE WHEN x IS NOT NULL THEN x.
            Restriction restriction = scope.vocabulary().restrictions().of(condition);
            boolean isTested = restriction != null
                    && restriction.operand().equals(Casts.stripLossless(result))
                    && ValueTypes.of(restriction.operand().getType()).equals(ValueTypes.of(result.getType()));
            branches.add(
                    restriction != null && isTested
                            ? scope.value(result).within(restriction.whenTrue())
                            : scope.value(result),
                    taken);
            left -= taken;
        }
        return branches.add(scope.value(operands.getLast()), left).column();
    }

    private ColumnEstimate coalesce(RexCall call) {
        Mixture branches = new Mixture(call.getType());
        double left = 1;
        for (RexNode operand : call.getOperands()) {
            ColumnEstimate value = scope.value(operand);
            branches.add(value.withNullFraction(0), left * (1 - value.nullFraction()));
            left *= value.nullFraction();
        }
        return branches.column().withNullFraction(left);
    }

    private ColumnEstimate cast(RexCall call, ColumnEstimate operand) {
        boolean keepsValues = operand.values().type().equals(ValueTypes.of(call.getType()))
                && call.getType().isStruct()
                        == call.getOperands().getFirst().getType().isStruct();
        return keepsValues ? operand : function(call);
    }

    /** Bounded as the function declares, with a value for each combination of its arguments, and tried when needed. */
    private ColumnEstimate function(RexCall call) {
        List<ColumnEstimate> arguments =
                call.getOperands().stream().map(scope::value).toList();
        ValueSet range = scope.vocabulary()
                .bounds()
                .results(
                        call,
                        arguments.stream()
                                .map(argument -> argument.range().hull().withNull(argument.nullFraction() > 0))
                                .toList());
        double combinations = arguments.stream()
                .mapToDouble(argument -> Math.max(1, argument.values().domain()))
                .reduce(1, Chance::product);
        double domain = Math.min(
                call.getOperator().isDeterministic() ? combinations : RowEstimate.MAX_ROWS,
                ColumnEstimate.capacity(call.getType()));
        boolean guessed =
                arguments.stream().anyMatch(argument -> argument.values().isGuessed());
        ValueType type = ValueTypes.of(call.getType());
        Supplier<@Nullable Trial> trial = Suppliers.memoize(() -> Trial.of(call, scope));
        // Nothing bounds the results of SUBSTRING and its like, which often fold many values into few.
        Trial ofStrings = type.kind() == Kind.STRING ? trial.get() : null;
        Spread even = Spread.even(type, range, ofStrings == null ? domain : ofStrings.distinct(domain), guessed);
        Spread values = new Spread(type, range, even.domain(), guessed, () -> {
            Trial tried = trial.get();
            return tried == null ? even.distribution() : tried.distribution(even.domain());
        });
        double distinct = arguments.stream().mapToDouble(ColumnEstimate::groups).reduce(1, Chance::product);
        return ColumnEstimate.of(call.getType(), values, anyNull(call.getOperands(), scope))
                .withDistinct(call.getOperator().isDeterministic() ? distinct : domain);
    }
}
