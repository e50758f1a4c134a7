package dev.reckon.optimizer.estimate;

import dev.reckon.optimizer.interpret.range.NumberLine;
import dev.reckon.optimizer.interpret.range.ValueSet;
import dev.reckon.stats.Distribution;
import dev.reckon.stats.value.Value;
import dev.reckon.stats.value.ValueType;
import org.apache.calcite.sql.SqlKind;

/** Comparisons of one column with another, or with a value that is not known yet. */
final class Comparisons {
    private static final int STEPS = 64;
    /** Keeps an outcome that none of the steps met from seeming impossible. */
    private static final double UNSEEN = 0.01;

    private static final double FEW_TIES = 0.001;

    private Comparisons() {}

    /** One of the six comparisons, or IS [NOT] DISTINCT FROM, of independent columns. */
    static Selectivity of(SqlKind kind, ColumnEstimate left, ColumnEstimate right) {
        double known = EqualValues.notNull(left) * EqualValues.notNull(right);
        boolean isOrdering = kind.belongsTo(SqlKind.ORDER_COMPARISON);
        double roughlyEqual =
                known * Math.min(left.values().shareOfOneValue(), right.values().shareOfOneValue());
        // Between columns of many values, ties hardly move an inequality.
        double equal = isOrdering && roughlyEqual < FEW_TIES
                ? 0
                : Math.min(known, isGuesswork(left, right) ? roughlyEqual : EqualValues.chance(left, right));
        return switch (kind) {
            case EQUALS -> new Selectivity(equal, 1 - known);
            case NOT_EQUALS -> new Selectivity(known - equal, 1 - known);
            case IS_NOT_DISTINCT_FROM ->
                new Selectivity(equal + (1 - EqualValues.notNull(left)) * (1 - EqualValues.notNull(right)), 0);
            case IS_DISTINCT_FROM ->
                of(SqlKind.IS_NOT_DISTINCT_FROM, left, right).not();
            case LESS_THAN ->
                new Selectivity((known - equal) * lessOfUnequal(left.values(), right.values()), 1 - known);
            case GREATER_THAN -> of(SqlKind.LESS_THAN, right, left);
            case LESS_THAN_OR_EQUAL, GREATER_THAN_OR_EQUAL ->
                of(kind.negateNullSafe(), left, right).not();
            default -> throw new IllegalArgumentException("not a comparison: " + kind);
        };
    }

    private static boolean isGuesswork(ColumnEstimate left, ColumnEstimate right) {
        return isOneUnknownValue(left) || isOneUnknownValue(right) || isOfOneTable(left, right);
    }

    private static boolean isOneUnknownValue(ColumnEstimate column) {
        return column.values().domain() <= 1 && column.range().hasAllValues();
    }

    /** Without statistics: neither of two columns of one row is likely to be a key for the other. */
    private static boolean isOfOneTable(ColumnEstimate left, ColumnEstimate right) {
        Origin one = left.origin();
        Origin other = right.origin();
        return left.values().isGuessed() && one != null && other != null && one.scan() == other.scan();
    }

    /** Among pairs of different values, the share in which the left one is less: an integral over the right. */
    private static double lessOfUnequal(Spread left, Spread right) {
        Distribution lefts = left.distribution();
        Distribution rights = right.distribution();
        boolean sameType = left.type().equals(right.type());
        if (lefts == null || rights == null || !NumberLine.isShared(left.type(), right.type())) {
            return 0.5;
        }
        double less = UNSEEN;
        double greater = UNSEEN;
        for (Value step : Distributions.quantiles(rights, STEPS)) {
            less += sameType ? lefts.fractionBelow(step, false) : fraction(lefts, ValueSet.below(step), right.type());
            greater += sameType
                    ? 1 - lefts.fractionBelow(step, true)
                    : fraction(lefts, ValueSet.above(step), right.type());
        }
        return less / (less + greater);
    }

    private static double fraction(Distribution values, ValueSet halfLine, ValueType from) {
        return Distributions.fraction(
                values, NumberLine.convert(halfLine, from, values.type()).ranges());
    }
}
