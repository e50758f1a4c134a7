package dev.reckon.optimizer.rollup;

import dev.reckon.optimizer.interpret.range.Casts;
import dev.reckon.optimizer.reaggregate.Arithmetic;
import dev.reckon.optimizer.rollup.Content.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** Aggregates of an expression's values on the source's rows that one row of {@link Partials} stands for. */
final class Amounts {
    private final Spine spine;
    private final Demand demand;
    private final Partials partials;
    private final RexBuilder rex;
    private final Arithmetic arithmetic;

    Amounts(Spine spine, Demand demand, Partials partials) {
        this.spine = spine;
        this.demand = demand;
        this.partials = partials;
        this.rex = spine.source().getCluster().getRexBuilder();
        this.arithmetic = new Arithmetic(rex);
    }

    RexNode rows() {
        return partials.measure(Content.ROWS);
    }

    /** How many of the values are not NULL. */
    RexNode count(RexNode value) {
        if (!value.getType().isNullable() && (value instanceof RexLiteral || value instanceof RexInputRef)) {
            return rows();
        }
        if (demand.readsOnlyKeys(value)) {
            return arithmetic.onlyIf(partials.constant(rex.makeCall(SqlStdOperatorTable.IS_NOT_NULL, value)), rows());
        }
        if (value.isA(SqlKind.CASE)) {
            return byBranch((RexCall) value, rows().getType(), this::count);
        }
        RexNode widened = widenedOperand(value);
        if (widened != null) {
            return count(widened);
        }
        return zeroForNull(value) != null ? rows() : partials.measure(Kind.COUNT.of(metric(value)));
    }

    /** Their sum, as the type of a sum of {@code summed}. */
    RexNode sum(RexNode value, RelDataType summed) {
        if (demand.readsOnlyKeys(value)) {
            RexNode each = arithmetic.asSum(partials.constant(value), summed);
            return arithmetic.times(nullable(each), rows());
        }
        if (value.isA(SqlKind.CASE)) {
            return byBranch((RexCall) value, arithmetic.asSum(value, summed).getType(), branch -> sum(branch, summed));
        }
        RexNode widened = widenedOperand(value);
        if (widened != null) {
            return arithmetic.asSum(sum(widened, widened.getType()), summed);
        }
        RexNode defaulted = zeroForNull(value);
        if (defaulted != null) {
            RexNode sum = sum(defaulted, summed);
            return rex.makeCall(
                    sum.getType(), SqlStdOperatorTable.COALESCE, List.of(sum, rex.makeZeroLiteral(sum.getType())));
        }
        return arithmetic.asSum(partials.measure(Kind.SUM.of(metric(value))), summed);
    }

    /** The least or the greatest of them. */
    RexNode extreme(Kind kind, RexNode value) {
        if (demand.isRoundedTime(value)) {
            return partials.measure(kind.of(metric(value)));
        }
        if (demand.readsOnlyKeys(value)) {
            return partials.constant(value);
        }
        if (value.isA(SqlKind.CASE)) {
            return byBranch((RexCall) value, value.getType(), branch -> extreme(kind, branch));
        }
        RexNode widened = widenedOperand(value);
        return widened != null ? as(value.getType(), extreme(kind, widened)) : partials.measure(kind.of(metric(value)));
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

    /** The source's column that a value is. */
    int metric(RexNode value) {
        if (value instanceof RexInputRef column && spine.isOfSource(column)) {
            return column.getIndex();
        }
        throw new Misfit(
                "levels keep aggregates of bare columns, not of expressions; compute outside the call, as in sum(x) * 8");
    }

    /** What a cast is of, if that keeps order and NULL, and loses no more than a sum of doubles does; or null. */
    static @Nullable RexNode widenedOperand(RexNode value) {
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

    /** A value as a type, but nullable. */
    RexNode as(RelDataType type, RexNode value) {
        RelDataType wanted = nullable(type);
        return wanted.equals(value.getType()) ? value : rex.makeAbstractCast(wanted, value, false);
    }

    private RexNode nullable(RexNode value) {
        return as(value.getType(), value);
    }

    private RelDataType nullable(RelDataType type) {
        return rex.getTypeFactory().createTypeWithNullability(type, true);
    }
}
