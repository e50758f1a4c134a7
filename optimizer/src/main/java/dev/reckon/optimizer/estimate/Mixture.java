package dev.reckon.optimizer.estimate;

import dev.reckon.optimizer.interpret.range.ValueSet;
import dev.reckon.optimizer.interpret.range.ValueTypes;
import dev.reckon.stats.Distribution;
import dev.reckon.stats.value.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.rel.type.RelDataType;
import org.jspecify.annotations.Nullable;

/** A column whose rows come from several others: the inputs of a UNION, or the branches of a CASE. */
final class Mixture {
    private final RelDataType sqlType;
    private final ValueType type;
    private final List<ColumnEstimate> parts = new ArrayList<>();
    private final List<Double> weights = new ArrayList<>();
    private double total;
    private double nulls;
    private double bytes;

    Mixture(RelDataType sqlType) {
        this.sqlType = sqlType;
        this.type = ValueTypes.of(sqlType);
    }

    /** Adds a column that gives so many rows, in any unit. */
    Mixture add(ColumnEstimate part, double rows) {
        total += rows;
        nulls += rows * part.nullFraction();
        bytes += rows * part.width();
        if (rows * (1 - part.nullFraction()) > 0) {
            parts.add(part);
            weights.add(rows * (1 - part.nullFraction()));
        }
        return this;
    }

    ColumnEstimate column() {
        if (parts.isEmpty()) {
            return ColumnEstimate.of(sqlType, Spread.even(type, ValueSet.NONE, 0, false), 1);
        }
        Spread unshaped = Spread.even(type, ValueSet.NOT_NULL, 1, false);
        ValueSet range = ValueSet.union(parts.stream()
                .map(part -> Objects.requireNonNullElse(
                        unshaped.fromOther(part.range(), part.values().type()), ValueSet.NOT_NULL))
                .toList());
        double domain = Math.min(SharedValues.inAny(parts), Numbers.room(range));
        double missing = parts.stream()
                .mapToDouble(part -> Math.max(0, 1 - part.distinct() / domain))
                .reduce(1, (a, b) -> a * b);
        double separate =
                parts.stream().mapToDouble(part -> part.values().domain()).sum();
        double distinct = domain >= separate
                ? parts.stream().mapToDouble(ColumnEstimate::distinct).sum()
                : domain * Math.max(1 - missing, presentShare());
        boolean guessed = parts.stream().anyMatch(part -> part.values().isGuessed());
        Spread values = new Spread(type, range, domain, guessed, () -> distribution(range, domain));
        return ColumnEstimate.of(sqlType, values, nulls / total)
                .withDistinct(distinct)
                .withWidth(bytes / total);
    }

    /** The share of its values that every part holds, at least. */
    private double presentShare() {
        return parts.stream()
                .mapToDouble(part -> part.distinct() / Math.max(1, part.values().domain()))
                .min()
                .orElse(1);
    }

    private @Nullable Distribution distribution(ValueSet range, double domain) {
        List<Distribution> known = new ArrayList<>();
        for (ColumnEstimate part : parts) {
            Distribution values = part.values().distribution();
            if (values == null || !values.type().equals(type)) {
                return DistributionBuilder.uniform(type, range, domain);
            }
            known.add(values);
        }
        return DistributionBuilder.mixture(known, weights, domain);
    }
}
