package dev.reckon.engine.analyze.show;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.reckon.engine.analyze.read.Fields;
import dev.reckon.engine.catalog.Column;
import dev.reckon.stats.ColumnEstimates;
import dev.reckon.stats.ColumnFacts;
import dev.reckon.stats.Distribution;
import dev.reckon.stats.TableStatistics;
import dev.reckon.stats.value.Bounds;
import dev.reckon.stats.value.Value;
import dev.reckon.stats.value.ValueType;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What is shown of a column. What is unknown is null.
 *
 * @param histogram the rows in each of some equally wide ranges from the minimum to the maximum
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
record ColumnFigures(
        String name,
        String type,
        @Nullable Long nulls,
        @Nullable Long nans,
        @Nullable Long distinct,
        @Nullable String min,
        @Nullable String max,
        @Nullable Double meanWidth,
        @Nullable Boolean sorted,
        List<Frequent> frequent,
        List<Long> histogram) {
    private static final int FREQUENT_VALUES = 5;
    private static final int BARS = 10;
    private static final Value NAN = Value.of(Double.NaN);

    record Frequent(String value, long rows) {}

    static ColumnFigures of(Column column, Optional<TableStatistics> table) {
        ValueType type = Fields.typeOf(column.type());
        ColumnEstimates known = table.flatMap(each -> each.estimates().column(column.name()))
                .orElse(ColumnEstimates.declared(
                        type, OptionalDouble.empty(), OptionalDouble.empty(), Optional.empty()));
        double rows = table.map(each -> each.estimates().rows()).orElse(0.0);
        double values = rows * (1 - known.nullFraction().orElse(0));
        Optional<Distribution> spread = known.distribution();
        return new ColumnFigures(
                column.name(),
                column.type().toString(),
                rounded(known.nullFraction(), rows),
                spread.filter(_ -> type.equals(ValueType.FLOAT))
                        .map(each -> Math.round(each.fractionEqual(NAN) * values))
                        .orElse(null),
                rounded(known.distinct(), 1),
                known.bounds().map(ends -> type.format(ends.min())).orElse(null),
                known.bounds().map(ends -> type.format(ends.max())).orElse(null),
                known.meanWidth().isPresent() ? Math.round(known.meanWidth().getAsDouble() * 10) / 10.0 : null,
                table.flatMap(each -> each.facts().column(column.name()))
                        .map(ColumnFacts::sorted)
                        .orElse(null),
                spread.map(each -> frequent(each, values)).orElse(List.of()),
                spread.flatMap(each -> known.bounds().map(ends -> histogram(each, ends, values)))
                        .orElse(List.of()));
    }

    private static @Nullable Long rounded(OptionalDouble figure, double factor) {
        return figure.isPresent() ? Math.round(figure.getAsDouble() * factor) : null;
    }

    /** Those that stand out, or any if each value was counted. */
    private static List<Frequent> frequent(Distribution spread, double values) {
        double ordinary = spread.fractionInGaps() == 0 ? 0 : 2 * spread.fractionInGaps() / spread.distinctInGaps();
        return IntStream.range(0, spread.size())
                .filter(point -> spread.fractionAt(point) > Math.max(ordinary, 1.5 / values))
                .mapToObj(point -> new Frequent(
                        spread.type().format(spread.point(point)), Math.round(spread.fractionAt(point) * values)))
                .sorted(Comparator.comparingLong(Frequent::rows).reversed())
                .limit(FREQUENT_VALUES)
                .toList();
    }

    private static List<Long> histogram(Distribution spread, Bounds bounds, double values) {
        double[] bars = new double[BARS];
        double previous = 0;
        for (int point = 0; point < spread.size() && !spread.point(point).equals(NAN); point++) {
            double position = BARS * spread.type().position(bounds.min(), spread.point(point), bounds.max());
            bars[Math.min((int) position, BARS - 1)] += spread.fractionAt(point);
            spreadEvenly(bars, previous, position, spread.fractionInGapBefore(point));
            previous = position;
        }
        return IntStream.range(0, BARS)
                .mapToObj(bar -> Math.round(bars[bar] * values))
                .toList();
    }

    private static void spreadEvenly(double[] bars, double from, double to, double amount) {
        if (to <= from) {
            bars[Math.min((int) to, BARS - 1)] += amount;
            return;
        }
        for (int bar = (int) from; bar < to; bar++) {
            bars[bar] += amount * (Math.min(to, bar + 1.0) - Math.max(from, bar)) / (to - from);
        }
    }
}
