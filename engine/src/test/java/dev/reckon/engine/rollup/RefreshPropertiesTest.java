package dev.reckon.engine.rollup;

import static dev.reckon.engine.rollup.Metrics.level;
import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.reckon.engine.Engine;
import dev.reckon.engine.rollup.level.StoredLevel;
import dev.reckon.optimizer.interpret.range.ValueSet;
import dev.reckon.stats.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.jspecify.annotations.Nullable;

/** Files come, change and go. Levels are checked against sums and winners that are worked out here from the rows. */
class RefreshPropertiesTest {
    private static final String SPEC = """
            'timeColumn': 't', 'timeUnit': 'SECONDS', 'dimensions': ['k'], 'metrics': ['v',
              {'name': 'earliest', 'column': 'v', 'aggregationType': 'first'},
              {'name': 'latest', 'column': 'v', 'aggregationType': 'last'}],
            'fine': {'mergeType': 'rollup', 'bucketTimePeriod': '5s', 'roundBucketTimePeriod': '2s'},
            """ + level("10s", "rollup") + "," + level("14s", "rollup");

    record Row(@Nullable Integer time, int key, @Nullable Integer value) {
        String csv() {
            return (time + "," + key + "," + value).replace("null", "");
        }
    }

    /** With no rows, the file is deleted. */
    record Edit(int file, List<Row> rows) {}

    @Provide
    Arbitrary<List<Edit>> edits() {
        Arbitrary<Row> rows = Combinators.combine(
                        Arbitraries.integers().between(-25, 25).injectNull(0.05),
                        Arbitraries.integers().between(0, 1),
                        Arbitraries.integers().between(-3, 3).injectNull(0.2))
                .as(Row::new);
        return Combinators.combine(
                        Arbitraries.integers().between(0, 2), rows.list().ofMaxSize(12))
                .as(Edit::new)
                .list()
                .ofSize(5);
    }

    @Property(tries = 4, seed = "9")
    void validBucketsAreRightBeforeARefreshAndAllAfter(@ForAll("edits") List<Edit> edits, @ForAll boolean inProcess)
            throws IOException {
        Path folder = Files.createTempDirectory("rollup");
        try (Metrics metrics = new Metrics(folder, inProcess ? Engine.CALCITE : Engine.DUCKDB)) {
            metrics.declare("t BIGINT, k INT, v INT");
            metrics.build(SPEC);
            Map<Integer, List<Row>> files = new HashMap<>();
            for (Edit edit : edits) {
                files.put(edit.file(), edit.rows());
                metrics.write(
                        "" + edit.file(), edit.rows().stream().map(Row::csv).toArray(String[]::new));
                if (edit.rows().isEmpty()) {
                    Files.delete(metrics.file("" + edit.file()));
                }
                List<Row> rows =
                        files.values().stream().flatMap(Collection::stream).toList();
                check(metrics, rows);
                metrics.refresh();
                assertThat(metrics.levels()).extracting(StoredLevel::valid).containsOnly(ValueSet.ALL);
                check(metrics, rows);
            }
        } finally {
            MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
        }
    }

    private static void check(Metrics metrics, List<Row> rows) {
        for (StoredLevel level : metrics.levels()) {
            long grain = level.level().grain();
            List<String> expected = rows.stream()
                    .collect(groupingBy(row ->
                            (row.time() == null ? "NULL" : "" + Math.floorDiv(row.time(), grain) * grain) + " "
                                    + row.key()))
                    .entrySet()
                    .stream()
                    .map(group -> group.getKey() + " " + aggregates(group.getValue()))
                    .toList();
            assertThat(valid(metrics.rows("SELECT * FROM " + level.table().name()), level))
                    .isEqualTo(valid(expected, level));
        }
    }

    private static String aggregates(List<Row> rows) {
        List<Row> valued = rows.stream().filter(row -> row.value() != null).toList();
        return text(valued.stream().map(Row::value).reduce(Integer::sum)) + " "
                + winner(valued, comparing(Row::time).reversed()) + " " + winner(valued, comparing(Row::time));
    }

    private static String winner(List<Row> rows, Comparator<Row> byTime) {
        return text(rows.stream()
                .filter(row -> row.time() != null)
                .max(byTime.thenComparing(Row::value))
                .map(Row::value));
    }

    private static String text(Optional<Integer> value) {
        return value.map(String::valueOf).orElse("NULL");
    }

    private static List<String> valid(List<String> rows, StoredLevel level) {
        return rows.stream()
                .filter(row -> row.startsWith("NULL")
                        ? level.valid().hasNull()
                        : level.valid().contains(Value.of(Long.parseLong(row.substring(0, row.indexOf(' '))))))
                .sorted()
                .toList();
    }
}
