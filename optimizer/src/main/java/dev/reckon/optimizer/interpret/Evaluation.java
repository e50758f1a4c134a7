package dev.reckon.optimizer.interpret;

import dev.reckon.optimizer.interpret.range.Dates;
import dev.reckon.optimizer.interpret.range.LikePattern;
import dev.reckon.optimizer.interpret.range.Literals;
import dev.reckon.optimizer.interpret.range.NumberLine;
import dev.reckon.optimizer.interpret.range.Restriction;
import dev.reckon.optimizer.interpret.range.Restrictions;
import dev.reckon.optimizer.interpret.range.ValueSet;
import dev.reckon.optimizer.interpret.range.ValueTypes;
import dev.reckon.optimizer.target.Semantics;
import dev.reckon.rules.expression.Effects;
import dev.reckon.stats.value.Kind;
import dev.reckon.stats.value.Value;
import dev.reckon.stats.value.ValueType;
import dev.reckon.stats.vector.BytesVector;
import dev.reckon.stats.vector.ColumnVector;
import dev.reckon.stats.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.LongUnaryOperator;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/** One run of the {@link Interpreter} over some rows: it sends each part of an expression to the code for its kind. */
final class Evaluation {
    private final Semantics semantics;
    private final @Nullable CalciteFunctions fallback;
    private final boolean proven;
    private final int rows;
    private final IntFunction<@Nullable ColumnVector> columns;
    private final Restrictions restrictions;

    Evaluation(
            Semantics semantics,
            @Nullable CalciteFunctions fallback,
            int rows,
            IntFunction<@Nullable ColumnVector> columns) {
        this.semantics = semantics;
        this.fallback = fallback;
        this.proven = fallback == null;
        this.rows = rows;
        this.columns = columns;
        this.restrictions = new Restrictions(semantics);
    }

    Truth test(RexNode condition) {
        Truth truth = condition instanceof RexCall call ? predicate(call) : null;
        if (truth != null) {
            return truth;
        }
        Evaluated flags = condition instanceof RexCall call ? function(call) : evaluate(condition);
        return flags.where(
                flags.vector().type().equals(ValueType.BOOLEAN)
                        ? Membership.rowsIn(flags.vector(), ValueSet.TRUE)
                        : Masks.none(rows)); // a NULL with no type
    }

    Evaluated evaluate(RexNode expression) {
        ValueType type = ValueTypes.of(expression.getType());
        return switch (expression) {
            case RexInputRef column -> column(columns.apply(column.getIndex()), column.getType());
            case RexLiteral literal when literal.isNull() -> Evaluated.allNull(type, rows);
            case RexLiteral literal -> {
                Value value = Literals.value(literal);
                yield value == null ? Evaluated.failed(type, rows) : Evaluated.constant(type, rows, value);
            }
            case RexCall call -> {
                Truth truth = type.equals(ValueType.BOOLEAN) ? predicate(call) : null;
                yield truth == null ? function(call) : truth.toValues();
            }
            default -> Evaluated.failed(type, rows);
        };
    }

    private Evaluated column(@Nullable ColumnVector vector, RelDataType sqlType) {
        ValueType type = ValueTypes.of(sqlType);
        if (vector == null) {
            return Evaluated.failed(type, rows);
        }
        return vector.type().equals(type) ? Evaluated.of(vector) : convert(Evaluated.of(vector), sqlType);
    }

    /** The outcome of a comparison or a logical operator; null for any other call. */
    private @Nullable Truth predicate(RexCall call) {
        Restriction restriction = restrictions.of(call);
        if (restriction != null) {
            return test(restriction);
        }
        List<RexNode> operands = call.operands;
        return switch (call.getKind()) {
            case AND ->
                each(restrictions.and(operands)).stream().reduce(Truth::and).orElseThrow();
            case OR ->
                each(restrictions.or(operands)).stream().reduce(Truth::or).orElseThrow();
            case NOT -> test(operands.getFirst()).not();
            case IS_TRUE -> test(operands.getFirst()).nullAsFalse();
            case IS_NOT_TRUE -> test(operands.getFirst()).nullAsFalse().not();
            case IS_FALSE -> test(operands.getFirst()).not().nullAsFalse();
            case IS_NOT_FALSE -> test(operands.getFirst()).not().nullAsFalse().not();
            case EQUALS, NOT_EQUALS, LESS_THAN, LESS_THAN_OR_EQUAL, GREATER_THAN, GREATER_THAN_OR_EQUAL ->
                compare(call.getKind(), operands.get(0), operands.get(1));
            case IS_NOT_DISTINCT_FROM -> notDistinct(operands.get(0), operands.get(1));
            case IS_DISTINCT_FROM ->
                notDistinct(operands.get(0), operands.get(1)).not();
            case LIKE -> like(call);
            default -> null;
        };
    }

    private List<Truth> each(Restrictions.Terms terms) {
        List<Truth> truths = new ArrayList<>();
        terms.restrictions().forEach(restriction -> truths.add(test(restriction)));
        terms.others().forEach(other -> truths.add(test(other)));
        return truths;
    }

    private Truth test(Restriction restriction) {
        Evaluated operand = evaluate(restriction.operand());
        long[] trues = rowsIn(operand.vector(), restriction.whenTrue());
        long[] nulls = rowsIn(operand.vector(), restriction.whenNull());
        return Truth.of(rows, trues, nulls, operand.failures());
    }

    private static long[] rowsIn(ColumnVector vector, ValueSet set) {
        long[] matches = Membership.rowsIn(vector, set);
        return set.hasNull() ? Masks.or(matches, vector.nulls()) : Masks.minus(matches, vector.nulls());
    }

    private Truth compare(SqlKind kind, RexNode left, RexNode right) {
        ValueType leftType = ValueTypes.of(left.getType());
        ValueType rightType = ValueTypes.of(right.getType());
        if (!isOrdered(left) || !isOrdered(right) || !NumberLine.isShared(leftType, rightType)) {
            return Truth.failed(rows);
        }
        if (leftType.equals(rightType) || (leftType.kind() != Kind.FLOAT && rightType.kind() != Kind.FLOAT)) {
            return Comparison.of(kind, evaluate(left), evaluate(right));
        }
        RelDataType floats = leftType.kind() == Kind.FLOAT ? left.getType() : right.getType();
        return proven && ValueTypes.isSinglePrecision(floats)
                ? Truth.failed(rows)
                : Comparison.of(kind, cast(left, floats), cast(right, floats));
    }

    private Truth notDistinct(RexNode left, RexNode right) {
        Truth bothNull = evaluate(left).isNull().and(evaluate(right).isNull());
        return compare(SqlKind.EQUALS, left, right).nullAsFalse().or(bothNull);
    }

    private @Nullable Truth like(RexCall call) {
        LikePattern pattern = LikePattern.of(call);
        if (pattern == null || !isOrdered(call.operands.getFirst())) {
            return null;
        }
        Evaluated text = evaluate(call.operands.getFirst());
        return text.where(Membership.rowsLike((BytesVector) text.vector(), pattern));
    }

    private boolean isOrdered(RexNode expression) {
        return ValueTypes.isOrdered(expression.getType(), semantics);
    }

    private Evaluated function(RexCall call) {
        ValueType type = ValueTypes.of(call.getType());
        if (type.kind() == Kind.OPAQUE || call instanceof RexOver || call instanceof RexSubQuery) {
            return Evaluated.failed(type, rows);
        }
        Evaluated result = switch (call.getKind()) {
            case CAST -> call.operands.size() == 1 ? cast(call.operands.getFirst(), call.getType()) : null;
            case CASE -> choose(call);
            case COALESCE -> coalesce(call);
            default -> scalar(call, type);
        };
        if (result != null) {
            return result;
        }
        return fallback == null || !call.op.isDeterministic()
                ? Evaluated.failed(type, rows)
                : fallback.evaluate(call, rows, this::evaluate);
    }

    private @Nullable Evaluated scalar(RexCall call, ValueType type) {
        Dates.Function onDates = Dates.of(call);
        if (onDates != null) {
            LongUnaryOperator onValue = onDates.onValue();
            Scalar scalar = arguments -> Value.of(onValue.applyAsLong(((Value.OfLong) arguments[0]).value()));
            return scalar.onRows(List.of(evaluate(call.operands.get(onDates.operand()))), type);
        }
        Scalar scalar = Arithmetic.of(call, proven);
        if (scalar == null && semantics.stringsByCodePoint()) {
            scalar = StringFunctions.of(call, proven);
        }
        return scalar == null
                ? null
                : scalar.onRows(call.operands.stream().map(this::evaluate).toList(), type);
    }

    private Evaluated cast(RexNode operand, RelDataType to) {
        Evaluated values = evaluate(operand);
        boolean unchanged =
                values.vector().type().equals(ValueTypes.of(to)) && Effects.isLossless(operand.getType(), to);
        return unchanged ? values : convert(values, to);
    }

    private Evaluated convert(Evaluated values, RelDataType to) {
        ValueType from = values.vector().type();
        ValueType type = ValueTypes.of(to);
        if (from.kind() != Kind.OPAQUE && type.kind() != Kind.OPAQUE) {
            return new Conversion(from, to, semantics, proven).onRows(List.of(values), type);
        }
        long[] known = values.isNull().trues();
        return new Evaluated(Evaluated.allNull(type, rows).vector(), Masks.minus(Masks.all(rows), known));
    }

    private Evaluated choose(RexCall call) {
        List<Truth> conditions = new ArrayList<>();
        List<Evaluated> results = new ArrayList<>();
        for (int i = 0; i + 1 < call.operands.size(); i += 2) {
            conditions.add(test(call.operands.get(i)));
            results.add(cast(call.operands.get(i + 1), call.getType()));
        }
        results.add(cast(call.operands.getLast(), call.getType()));
        return firstMatch(conditions, results);
    }

    private Evaluated coalesce(RexCall call) {
        List<Evaluated> results = call.operands.stream()
                .map(operand -> cast(operand, call.getType()))
                .toList();
        List<Truth> conditions = results.subList(0, results.size() - 1).stream()
                .map(result -> result.isNull().not())
                .toList();
        return firstMatch(conditions, results);
    }

    /** For each row, the result of the first condition that is true, or else the last result. */
    private Evaluated firstMatch(List<Truth> conditions, List<Evaluated> results) {
        VectorBuilder chosen = new VectorBuilder(results.getFirst().vector().type());
        long[] failures = Masks.none(rows);
        for (int row = 0; row < rows; row++) {
            int branch = 0;
            while (branch < conditions.size()
                    && !conditions.get(branch).isTrue(row)
                    && !conditions.get(branch).hasFailed(row)) {
                branch++;
            }
            if ((branch < conditions.size() && conditions.get(branch).hasFailed(row))
                    || results.get(branch).hasFailed(row)) {
                Masks.add(failures, row);
                chosen.addNull();
            } else {
                chosen.add(results.get(branch).vector(), row);
            }
        }
        return new Evaluated(chosen.build(), failures);
    }
}
