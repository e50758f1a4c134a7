package dev.reckon.optimizer.estimate;

import dev.reckon.optimizer.interpret.range.ValueSet;
import dev.reckon.stats.ColumnEstimates;
import dev.reckon.stats.Distribution;
import dev.reckon.stats.TableStatistics;
import dev.reckon.stats.value.Bounds;
import dev.reckon.stats.value.Kind;
import dev.reckon.stats.value.ValueType;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.util.ImmutableBitSet;

/** A scan: the table's statistics, with guesses for whatever they leave out. */
record ScanFormula(TableScan scan, TableStatistics statistics) implements Formula {
    /** Distinct counts come from sketches, so one this close to the rows is taken for all of them. */
    static final double NEARLY_ALL = 0.97;

    @Override
    public RowEstimate rows() {
        OptionalLong proven = statistics.facts().rows();
        return proven.isPresent()
                ? new RowEstimate((double) proven.getAsLong(), RowEstimate.Source.FACT)
                : RowEstimate.formula(statistics.estimates().rows());
    }

    @Override
    public ColumnEstimate column(int index, double rows) {
        RelDataTypeField field = scan.getRowType().getFieldList().get(index);
        ColumnEstimate guess = ColumnEstimate.guess(field.getType(), rows);
        boolean isKey = declaredKeys().anyMatch(List.of(field.getName())::equals);
        ColumnEstimates known = statistics
                .estimates()
                .column(field.getName())
                .orElseGet(() -> ColumnEstimates.declared(
                        guess.values().type(), OptionalDouble.empty(), OptionalDouble.empty(), Optional.empty()));
        double nulls = known.nullFraction().orElse(isKey ? 0 : guess.nullFraction());
        Spread values = values(known, guess.values(), isKey, rows * (1 - nulls));

        Origin origin = new Origin(
                scan,
                index,
                rows,
                Math.max(1, values.domain()),
                known.ascending(),
                known.keySketch().orElse(null));
        return new ColumnEstimate(
                values, values.domain(), nulls, known.meanWidth().orElse(guess.width()), origin, List.of());
    }

    private static Spread values(ColumnEstimates known, Spread guess, boolean isKey, double notNull) {
        ValueType type = guess.type();
        double distinct = known.distinct().orElse(isKey ? notNull : guess.domain());
        double domain = Math.max(1, distinct >= NEARLY_ALL * notNull && isKey ? notNull : Math.min(distinct, notNull));
        boolean guessed = known.distinct().isEmpty() && !isKey;
        ValueSet range = known.bounds()
                .map(bounds -> ValueSet.between(bounds.min(), bounds.max()))
                .map(bounds -> guess.fromOther(bounds, known.type()))
                .orElse(guess.range());
        Distribution distribution = known.distribution()
                .filter(values -> values.type().equals(type))
                .orElse(null);
        if (distribution == null) {
            // A range that reaches both limits of a long has no ends to spread between.
            Bounds bounds = known.type().equals(type) ? known.bounds().orElse(null) : null;
            return bounds != null && range.hasAllValues()
                    ? new Spread(type, range, domain, guessed, () -> DistributionBuilder.uniform(type, bounds, domain))
                    : Spread.even(type, range, domain, guessed);
        }
        // Bounds leave out NaN.
        ValueSet withNaN = type.kind() == Kind.FLOAT
                ? range.union(ValueSet.of(distribution.point(distribution.size() - 1)))
                : range;
        // A sample could only blur a key that counts up with no holes.
        boolean countsUp = domain >= NEARLY_ALL * notNull
                && Numbers.room(range) == Math.rint(notNull)
                && distribution.fractionInGaps() > 0.5;
        return countsUp
                ? Spread.even(type, range, notNull, false)
                : new Spread(type, withNaN, domain, false, () -> distribution);
    }

    @Override
    public List<Key> keys() {
        List<String> names = scan.getRowType().getFieldNames();
        double rows = rows().rows();
        Stream<List<String>> apparent = names.stream()
                .filter(name -> statistics
                        .estimates()
                        .column(name)
                        .filter(column -> column.distinct().orElse(-1) >= NEARLY_ALL * rows)
                        .isPresent())
                .map(List::of);
        return Stream.concat(declaredKeys(), apparent)
                .filter(names::containsAll)
                .map(key -> ImmutableBitSet.of(key.stream().map(names::indexOf).toList()))
                .distinct()
                .sorted()
                .map(fields -> new Key(fields, true))
                .toList();
    }

    private Stream<List<String>> declaredKeys() {
        return Stream.concat(
                statistics.facts().keys().unique().stream(), statistics.estimates().declaredKeys().unique().stream());
    }
}
