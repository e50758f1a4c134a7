package dev.reckon.stats.summary;

import static dev.reckon.stats.RandomColumns.stored;
import static dev.reckon.stats.RandomColumns.summarize;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.google.common.collect.ImmutableMap;
import dev.reckon.stats.ColumnEstimates;
import dev.reckon.stats.ColumnFacts;
import dev.reckon.stats.Keys;
import dev.reckon.stats.TableEstimates.Origin;
import dev.reckon.stats.TableFacts;
import dev.reckon.stats.TableStatistics;
import dev.reckon.stats.value.Bounds;
import dev.reckon.stats.value.Value;
import dev.reckon.stats.value.ValueType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TableSummaryTest {
    @Test
    void longRunsOfPartitionsAddUpToTheirOwnRows() {
        Map<String, Summary> partitions = new LinkedHashMap<>();
        IntStream.range(0, 700).forEach(n -> partitions.put("p" + n, range(2 * n, 2 * n + 2)));
        List<String> ids = IntStream.range(100, 650)
                .filter(n -> n != 300)
                .mapToObj(n -> "p" + n)
                .toList();
        TableStatistics chosen = TableSummary.of(partitions).statistics(Optional.of(ids));
        assertThat(chosen.facts().rows()).hasValue(1098);
        assertThat(chosen.facts().columns().values())
                .singleElement()
                .satisfies(column -> assertThat(column.bounds()).contains(new Bounds(Value.of(200), Value.of(1299))));
        assertThat(chosen.estimates().columns().values()).singleElement().matches(ColumnEstimates::ascending);
    }

    @Test
    void chosenPartitionsGiveTheirOwnFigures() {
        TableSummary table = TableSummary.of(Map.of("a", range(0, 10), "b", range(10, 30), "c", range(30, 60)));
        TableStatistics chosen = table.statistics(Optional.of(List.of("a", "b")));
        assertThat(chosen.facts().rows()).hasValue(30);
        assertThat(chosen.facts().column("c").flatMap(ColumnFacts::bounds))
                .contains(new Bounds(Value.of(0L), Value.of(29L)));
        assertThat(chosen.estimates().column("c").orElseThrow().distinct()).hasValue(30);
        assertThat(table.statistics(Optional.of(List.of())).estimates().rows()).isZero();
    }

    @Test
    void aColumnAscendsOnlyIfItDoesSoAcrossPartitions() {
        TableSummary table = TableSummary.of(ImmutableMap.of("a", range(0, 10), "b", range(10, 30), "c", range(5, 8)));
        assertThat(Stream.of(List.of("a", "b"), List.of("a", "b", "c"))
                        .map(ids -> table.statistics(Optional.of(ids)).estimates())
                        .map(estimates -> estimates.column("c").orElseThrow().ascending()))
                .containsExactly(true, false);
    }

    @Test
    void aChangedPartitionKeepsItsEstimatesAndLosesItsFacts() {
        List<TableSummary.Part> parts = List.of(
                TableSummary.Part.of("same", range(0, 10), TableSummary.State.PROVEN),
                TableSummary.Part.of("changed", range(10, 40), TableSummary.State.STALE),
                new TableSummary.Part("new", 1, Optional.empty(), Optional::empty, TableSummary.State.STALE, Map.of()));
        TableSummary table = new TableSummary(range(0, 40), false, parts, Keys.NONE);
        assertThat(table.partitions().get(0).facts().rows()).hasValue(10);
        assertThat(table.partitions().get(1).facts()).isEqualTo(TableFacts.NONE);
        TableStatistics whole = table.statistics(Optional.empty());
        assertThat(whole.facts()).isEqualTo(TableFacts.NONE);
        assertThat(whole.facts().column("c")).isEmpty();
        assertThat(whole.estimates().rows()).isEqualTo(60);
        assertThat(whole.estimates().origin()).isEqualTo(Origin.STALE);
        assertThat(table.statistics(Optional.of(List.of("same"))).facts().rows())
                .hasValue(10);
    }

    @Test
    void distinctCountsOfManyPartitionsAreExtrapolated() {
        assertThat(distinctOfSixty(2000)).isCloseTo(120_000, withinPercentage(10));
        assertThat(distinctOfSixty(0)).isCloseTo(2000, withinPercentage(10));
    }

    /** Each partition has 2,000 values, shifted from those of the one before. */
    private static double distinctOfSixty(int shift) {
        Map<String, Summary> partitions = new LinkedHashMap<>();
        IntStream.range(0, 61).forEach(i -> partitions.put("p" + i, range(i * shift, i * shift + 2000)));
        List<String> ids = List.copyOf(partitions.keySet()).subList(0, 60);
        TableStatistics chosen = TableSummary.of(partitions).statistics(Optional.of(ids));
        assertThat(chosen.estimates().origin()).isEqualTo(Origin.EXTRAPOLATED);
        assertThat(chosen.estimates().rows()).isEqualTo(120_000);
        return chosen.estimates().column("c").orElseThrow().distinct().orElseThrow();
    }

    private static Summary range(int from, int to) {
        return stored(summarize(
                ValueType.INTEGER,
                LongStream.range(from, to).<Value>mapToObj(Value::of).toList(),
                2048));
    }
}
