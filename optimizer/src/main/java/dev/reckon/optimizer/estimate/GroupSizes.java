package dev.reckon.optimizer.estimate;

import dev.reckon.optimizer.estimate.Distributions.Moments;
import dev.reckon.optimizer.interpret.range.NumberLine;
import dev.reckon.optimizer.interpret.range.ValueSet;
import dev.reckon.optimizer.interpret.range.ValueTypes;
import dev.reckon.stats.Distribution;
import dev.reckon.stats.value.Kind;
import dev.reckon.stats.value.Value;
import dev.reckon.stats.value.ValueType;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/**
 * How many groups there are and how their sizes vary, from which follow the results of aggregate functions: a sum or a
 * mean of several rows is about normal, whatever the rows hold. That is what HAVING is estimated from.
 */
record GroupSizes(double groups, double mean, double variance) {
    /** Groups of at least one row, over which the other rows fall at random. */
    static GroupSizes byChance(double groups, double mean) {
        return new GroupSizes(groups, mean, groups <= 1 ? 0 : Math.max(0, mean - 1));
    }

    /** Groups on one key, as uneven as its frequent values show. */
    static GroupSizes byKey(double groups, double mean, Spread key) {
        Distribution values = key.distribution();
        double skew = values == null ? 0 : Math.max(0, Distributions.collisions(values) * key.domain() - 1);
        return new GroupSizes(groups, mean, byChance(groups, mean).variance() + skew * mean * mean);
    }

    /** The same groups when each row counts only with some chance. */
    GroupSizes filtered(double kept) {
        return new GroupSizes(groups, mean * kept, variance * kept * kept + mean * kept * (1 - kept));
    }

    /** The results of a function, given its first argument if it has one. */
    ColumnEstimate aggregate(SqlKind function, @Nullable ColumnEstimate argument, RelDataType type) {
        GroupSizes counted = argument == null ? this : filtered(1 - argument.nullFraction());
        if (function == SqlKind.COUNT) {
            return counted.bell(
                    type, new Moments(counted.mean, counted.variance), counted.equals(this) && mean >= 1 ? 1 : 0);
        }
        if (argument == null) {
            return ColumnEstimate.guess(type, groups);
        }
        double nulls = Math.pow(argument.nullFraction(), Math.max(1, mean));
        if (function == SqlKind.SUM || function == SqlKind.SUM0 || function == SqlKind.AVG) {
            return counted.total(function == SqlKind.AVG, argument.values(), type)
                    .withNullFraction(nulls);
        }
        return picksOneValue(function) && argument.values().type().equals(ValueTypes.of(type))
                ? argument.withDistinct(Chance.valuesDrawn(argument.distinct(), groups))
                        .withNullFraction(nulls)
                : ColumnEstimate.guess(type, groups);
    }

    private static boolean picksOneValue(SqlKind function) {
        return switch (function) {
            case MIN,
                    MAX,
                    ANY_VALUE,
                    SINGLE_VALUE,
                    ARG_MAX,
                    ARG_MIN,
                    MODE,
                    FIRST_VALUE,
                    LAST_VALUE,
                    NTH_VALUE,
                    LEAD,
                    LAG -> true;
            default -> false;
        };
    }

    private ColumnEstimate total(boolean averaged, Spread argument, RelDataType sqlType) {
        ValueType type = ValueTypes.of(sqlType);
        if (!Numbers.isNumeric(type) || !Numbers.isNumeric(argument.type())) {
            return ColumnEstimate.guess(sqlType, groups);
        }
        Distribution wholeNumbers =
                !averaged && argument.type().kind() == Kind.INTEGER ? argument.distribution() : null;
        Value low = argument.range().low();
        double least = low != null && Numbers.toDouble(argument.type(), low) >= 0 ? 0 : Double.NEGATIVE_INFINITY;
        if (wholeNumbers != null) {
            return bell(sqlType, momentsOfTotal(false, Distributions.moments(wholeNumbers)), least);
        }
        ValueSet range = averaged && NumberLine.isShared(argument.type(), type)
                ? NumberLine.convert(argument.range().hull(), argument.type(), type)
                : from(type, least);
        Spread values = new Spread(type, range.hasValues() ? range : ValueSet.NOT_NULL, groups, false, () -> {
            Distribution terms = argument.distribution();
            return terms == null
                    ? null
                    : DistributionBuilder.bell(
                            type, momentsOfTotal(averaged, Distributions.moments(terms)), least, groups);
        });
        return ColumnEstimate.of(sqlType, values, 0);
    }

    private Moments momentsOfTotal(boolean averaged, Moments term) {
        double terms = Math.max(1, mean);
        return averaged
                ? new Moments(term.mean(), term.variance() / terms)
                : new Moments(
                        terms * term.mean(),
                        Math.min(Double.MAX_VALUE, terms * term.variance() + variance * term.mean() * term.mean()));
    }

    /** Whole numbers, of which only so many lie near the mean. */
    private ColumnEstimate bell(RelDataType sqlType, Moments moments, double least) {
        ValueType type = ValueTypes.of(sqlType);
        // Nearly all lie within three deviations of the mean.
        double domain = Math.min(groups, 1 + 6 * Math.sqrt(moments.variance()));
        return ColumnEstimate.of(
                sqlType,
                new Spread(
                        type,
                        from(type, least),
                        domain,
                        false,
                        () -> DistributionBuilder.bell(type, moments, least, domain)),
                0);
    }

    private static ValueSet from(ValueType type, double least) {
        return Double.isFinite(least) ? ValueSet.atLeast(Numbers.toValue(type, least)) : ValueSet.NOT_NULL;
    }
}
