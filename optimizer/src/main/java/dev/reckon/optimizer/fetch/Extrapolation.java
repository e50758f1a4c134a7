package dev.reckon.optimizer.fetch;

import com.google.common.collect.Maps;
import dev.reckon.stats.ColumnEstimates;
import dev.reckon.stats.ColumnFacts;
import dev.reckon.stats.Keys;
import dev.reckon.stats.Partition;
import dev.reckon.stats.TableEstimates;
import dev.reckon.stats.TableFacts;
import dev.reckon.stats.TableStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.stream.IntStream;

/**
 * Stands evenly spaced partitions in for very many.
 *
 * @param subset the partitions whose statistics are fetched
 */
record Extrapolation(List<Partition> all, List<Partition> subset) {
    /** With at most {@code limit} partitions, at least two, in the subset. */
    static Extrapolation of(List<Partition> all, int limit) {
        if (all.size() <= limit) {
            return new Extrapolation(all, all);
        }
        return new Extrapolation(
                all,
                IntStream.range(0, limit)
                        .mapToObj(i -> all.get((int) ((long) i * (all.size() - 1) / (limit - 1))))
                        .toList());
    }

    /** The statistics of all partitions from those of the subset, whose facts say nothing of the others. */
    TableStatistics scale(TableStatistics ofSubset) {
        if (subset.size() == all.size()) {
            return ofSubset;
        }
        TableEstimates seen = ofSubset.estimates();
        OptionalLong exactRows = exactRows();
        double factor = (double) all.size() / subset.size();
        return new TableStatistics(
                new TableFacts(exactRows, Map.of(), Keys.NONE),
                new TableEstimates(
                        exactRows.isPresent() ? (double) exactRows.getAsLong() : seen.rows() * factor,
                        seen.bytes().stream()
                                .map(bytes -> Math.round((double) bytes * factor))
                                .findFirst(),
                        Maps.asMap(seen.columns().keySet(), name -> scale(name, seen, factor)),
                        seen.declaredKeys(),
                        TableEstimates.Origin.EXTRAPOLATED));
    }

    private OptionalLong exactRows() {
        long rows = 0;
        for (Partition partition : all) {
            if (partition.facts().rows().isEmpty()) {
                return OptionalLong.empty();
            }
            rows += partition.facts().rows().getAsLong();
        }
        return OptionalLong.of(rows);
    }

    /** The more of its chances a column took to show a new value, the more it goes on doing so. */
    private ColumnEstimates scale(String name, TableEstimates seen, double factor) {
        ColumnEstimates column = seen.column(name).orElseThrow();
        double chances = isConstantInPartitions(name)
                ? subset.size()
                : seen.rows() * (1 - column.nullFraction().orElse(0));
        OptionalDouble distinct = column.distinct().stream()
                .map(count -> count * Math.pow(factor, Math.min(1, count / Math.max(1, chances))))
                .findFirst();
        return new ColumnEstimates(
                column.type(),
                column.nullFraction(),
                distinct,
                column.meanWidth(),
                column.bounds(),
                isConstantInPartitions(name) ? Optional.empty() : column.distribution(),
                Optional.empty(),
                column.ascending());
    }

    private boolean isConstantInPartitions(String column) {
        return subset.getFirst()
                .facts()
                .column(column)
                .flatMap(ColumnFacts::bounds)
                .filter(bounds -> bounds.min().equals(bounds.max()))
                .isPresent();
    }
}
