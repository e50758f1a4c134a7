package dev.reckon.optimizer.interpret.range;

import dev.reckon.optimizer.target.Semantics;
import dev.reckon.stats.value.Value;
import dev.reckon.stats.value.ValueType;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/**
 * Proves what expressions may give on rows of which only {@link RowBounds} are known. It may say too much, but never
 * too little. Of a type whose order the engine has not declared, it tells only NULL from not NULL. Used by one thread.
 */
public final class ExpressionBounds {
    /** Narrowing by every branch of a long CASE would take quadratic time. */
    private static final int NARROWED_OPERANDS = 32;

    private final Semantics semantics;
    private final FunctionBounds functions;
    private final Restrictions restrictions;
    private final IdentityHashMap<RexNode, Restrictions.Terms> terms = new IdentityHashMap<>();
    private final IdentityHashMap<RexNode, Narrowing> narrowings = new IdentityHashMap<>();

    public ExpressionBounds(Semantics semantics, FunctionBounds functions) {
        this.semantics = semantics;
        this.functions = functions;
        this.restrictions = new Restrictions(semantics);
    }

    /** The reader of conditions that this shares its work with. */
    public Restrictions restrictions() {
        return restrictions;
    }

    /** At least every value that an expression gives on the rows. */
    public ValueSet of(RexNode expression, RowBounds row) {
        return switch (expression) {
            case RexInputRef column -> row.column(column.getIndex());
            case RexLiteral literal -> of(literal);
            case RexOver over -> ofType(over.getType(), window(over));
            case RexCall call -> ofType(call.getType(), call(call, row));
            default -> ofType(expression.getType(), ValueSet.ALL);
        };
    }

    /** What a literal holds. */
    public ValueSet of(RexLiteral literal) {
        Value value = Literals.value(literal);
        if (value == null) {
            return literal.isNull() ? ValueSet.NULL : ValueSet.NOT_NULL;
        }
        return ofType(literal.getType(), ValueSet.of(value));
    }

    /** What may be claimed of an expression of a type, given that it holds no more than some values. */
    public ValueSet ofType(RelDataType type, ValueSet values) {
        boolean hasNull = values.hasNull() && type.isNullable();
        if (type.getSqlTypeName() == SqlTypeName.BOOLEAN) {
            return values.withNull(false).intersect(Limits.of(type)).withNull(hasNull);
        }
        return (!values.hasValues() || ValueTypes.isOrdered(type, semantics) ? values : ValueSet.NOT_NULL)
                .withNull(hasNull);
    }

    /** The bounds of the rows that meet a condition, or null if none can. */
    public @Nullable RowBounds where(RexNode condition, RowBounds row) {
        return narrowing(condition).apply(row);
    }

    /** Whether a condition is true of every row. */
    public boolean isAlwaysTrue(RexNode condition, RowBounds row) {
        return ValueSet.TRUE.containsAll(of(condition, row));
    }

    /** The comparisons of one column with another among a condition's conjuncts. */
    public List<ColumnComparison> comparisons(RexNode condition) {
        return narrowing(condition).comparisons();
    }

    private Narrowing narrowing(RexNode condition) {
        return narrowings.computeIfAbsent(condition, _ -> new Narrowing(condition, this, semantics));
    }

    private static ValueSet window(RexOver over) {
        return switch (over.getKind()) {
            case ROW_NUMBER, RANK, DENSE_RANK -> counting(1, over.getType());
            case COUNT -> counting(0, over.getType());
            default -> ValueSet.ALL;
        };
    }

    private static ValueSet counting(long from, RelDataType type) {
        return NumberLine.convert(ValueSet.atLeast(Value.of(from)), ValueType.INTEGER, ValueTypes.of(type));
    }

    private ValueSet call(RexCall call, RowBounds row) {
        Restriction restriction = restrictions.of(call);
        if (restriction != null) {
            return outcomes(restriction, row).values();
        }
        List<RexNode> operands = call.operands;
        return switch (call.getKind()) {
            case AND, OR -> connective(call, row).values();
            case NOT -> outcomes(operands.getFirst(), row).not().values();
            case IS_TRUE -> outcomes(operands.getFirst(), row).isTrue().values();
            case IS_NOT_TRUE ->
                outcomes(operands.getFirst(), row).isTrue().not().values();
            case IS_FALSE -> outcomes(operands.getFirst(), row).not().isTrue().values();
            case IS_NOT_FALSE ->
                outcomes(operands.getFirst(), row).not().isTrue().not().values();
            case EQUALS, NOT_EQUALS, LESS_THAN, LESS_THAN_OR_EQUAL, GREATER_THAN, GREATER_THAN_OR_EQUAL ->
                comparison(call, row).values();
            case CASE -> choice(call, row);
            case COALESCE -> coalesce(call, row);
            default -> function(call, row);
        };
    }

    private Outcomes outcomes(RexNode condition, RowBounds row) {
        return Outcomes.of(of(condition, row));
    }

    private Outcomes outcomes(Restriction restriction, RowBounds row) {
        ValueSet values = of(restriction.operand(), row);
        return new Outcomes(
                values.intersects(restriction.whenTrue()),
                values.intersects(restriction.whenFalse()),
                restriction.isNullFor(values));
    }

    private Outcomes connective(RexCall call, RowBounds row) {
        boolean and = call.isA(SqlKind.AND);
        Restrictions.Terms sorted = terms.computeIfAbsent(
                call, _ -> and ? restrictions.and(call.operands) : restrictions.or(call.operands));
        List<Outcomes> parts = new ArrayList<>();
        sorted.restrictions().forEach(restriction -> parts.add(outcomes(restriction, row)));
        sorted.others().forEach(other -> parts.add(outcomes(other, row)));
        return parts.stream().reduce(and ? Outcomes::and : Outcomes::or).orElseThrow();
    }

    private Outcomes comparison(RexCall call, RowBounds row) {
        RexNode left = call.operands.get(0);
        RexNode right = call.operands.get(1);
        if (!ColumnComparison.isExact(left.getType(), right.getType())
                || ValueTypes.of(left.getType()).equals(ValueType.OPAQUE)) {
            return Outcomes.ANY; // a comparison of rows or arrays can be NULL when neither is
        }
        ValueSet leftValues = of(left, row);
        ValueSet rightValues = of(right, row);
        ValueType from = ValueTypes.of(right.getType());
        ValueType to = ValueTypes.of(left.getType());
        return new Outcomes(
                leftValues.intersects(ColumnComparison.matching(call.getKind(), rightValues, from, to)),
                leftValues.intersects(
                        ColumnComparison.matching(call.getKind().negateNullSafe(), rightValues, from, to)),
                leftValues.hasNull() || rightValues.hasNull());
    }

    /** A branch sees only the values that its condition lets in, and that those before it let through. */
    private ValueSet choice(RexCall call, RowBounds row) {
        List<ValueSet> results = new ArrayList<>();
        RowBounds rest = row.copy();
        for (int i = 0; i + 1 < call.operands.size(); i += 2) {
            Outcomes condition = outcomes(call.operands.get(i), rest);
            if (!condition.mayBeTrue()) {
                continue;
            }
            RowBounds taken = rest;
            Restriction restriction = restrictions.of(call.operands.get(i));
            if (i < NARROWED_OPERANDS && restriction != null && restriction.operand() instanceof RexInputRef column) {
                taken = rest.copy();
                taken.restrict(column.getIndex(), restriction.whenTrue());
                rest.restrict(column.getIndex(), restriction.whenTrue().complement());
            }
            results.add(as(call.getType(), call.operands.get(i + 1), taken));
            if (!condition.mayBeFalse() && !condition.mayBeNull()) {
                return ValueSet.union(results);
            }
        }
        results.add(as(call.getType(), call.operands.getLast(), rest));
        return ValueSet.union(results);
    }

    private ValueSet coalesce(RexCall call, RowBounds row) {
        List<ValueSet> results = new ArrayList<>();
        for (RexNode operand : call.operands) {
            results.add(as(call.getType(), operand, row));
            if (!results.getLast().hasNull()) {
                return ValueSet.union(results).withNull(false);
            }
        }
        return ValueSet.union(results);
    }

    private ValueSet as(RelDataType type, RexNode expression, RowBounds row) {
        return Casts.coerce(expression.getType(), type, of(expression, row));
    }

    private ValueSet function(RexCall call, RowBounds row) {
        if (!functions.knows(call.op)) {
            return ValueSet.ALL;
        }
        List<ValueSet> arguments = new ArrayList<>(call.operands.size());
        for (RexNode operand : call.operands) {
            arguments.add(of(operand, row));
            // A NaN is above every number, and comes through any arithmetic.
            if (!semantics.decimalsAreFinite()
                    && SqlTypeUtil.isDecimal(operand.getType())
                    && arguments.getLast().high() == null) {
                return ValueSet.ALL;
            }
        }
        return functions.results(call, arguments);
    }
}
