package dev.reckon.engine.analyze;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reckon.engine.catalog.CatalogTable;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.stats.ColumnFacts;
import dev.reckon.stats.Keys;
import dev.reckon.stats.Partition;
import dev.reckon.stats.StatisticsRequest;
import dev.reckon.stats.TableEstimates.Origin;
import dev.reckon.stats.TableFacts;
import dev.reckon.stats.TableName;
import dev.reckon.stats.value.Bounds;
import dev.reckon.stats.value.Value;
import dev.reckon.stats.value.ValueType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CatalogStatisticsTest {
    private static final String KEYS = """
            CREATE TABLE parent (id INTEGER PRIMARY KEY, code INTEGER UNIQUE, twin INTEGER UNIQUE);
            CREATE TABLE child (good INTEGER REFERENCES parent (id), bad INTEGER REFERENCES parent (id));
            """;

    @TempDir
    Path root;

    private AnalyzedFolder folder;

    @BeforeEach
    void open() throws IOException {
        folder = new AnalyzedFolder(root);
    }

    @AfterEach
    void close() {
        folder.close();
    }

    @Test
    void partitionColumnsComeFromFolderNames() throws IOException {
        folder.text("t/city=a%2Fb%20c/1.csv", "x\n1\n2\n");
        folder.text("t/city=__HIVE_DEFAULT_PARTITION__/1.csv", "x\n3\n");
        List<ColumnFacts> expected = List.of(
                ColumnFacts.constant(ValueType.STRING, null),
                ColumnFacts.constant(ValueType.STRING, Value.of("a/b c")));
        assertThat(partitions()).map(each -> each.facts().columns().get("city")).isEqualTo(expected);
        folder.analyze();
        assertThat(partitions()).map(each -> each.facts().columns().get("city")).isEqualTo(expected);
        assertThat(folder.of("t").estimates().column("city").orElseThrow().nullFraction())
                .hasValue(1.0 / 3);
    }

    @Test
    void aSecondRunReadsOnlyWhatChangedAndStoresWhatAFreshOneWould() throws IOException {
        for (int day = 0; day < 40; day++) {
            folder.text("t/day=" + day + "/1.csv", numbers(day * 100, 1500));
        }
        assertThat(folder.analyze().getFirst().filesRead()).isEqualTo(40);
        assertThat(folder.analyze().getFirst().describe()).isEqualTo("t: 60,000 rows, unchanged");
        folder.text("t/day=40/1.csv", numbers(0, 10));
        folder.text("t/day=7/1.csv", numbers(0, 20));
        Files.delete(folder.data.resolve("t/day=8/1.csv"));
        assertThat(folder.analyze().getFirst().describe()).isEqualTo("t: 57,030 rows, read 2 of 40 files");
        try (AnalyzedFolder fresh = new AnalyzedFolder(root, "fresh", 1)) {
            fresh.analyze();
            assertThat(fresh.storedFiles().getFirst())
                    .hasSameBinaryContentAs(folder.storedFiles().getFirst());
        }
    }

    @Test
    void aLargeFileGivesTheSameStoreOnAnyNumberOfThreads() throws Exception {
        folder.parquet(
                "t.parquet",
                "SELECT i, hash(i) % 50000 / 8 AS real, 'k' || hash(i) % 9000 AS key, i % 7 AS small, i // 3 AS third,"
                        + " 0 AS a, 0 AS b, 0 AS c, 0 AS d, 0 AS e, 0 AS f, 0 AS g FROM range(1600000) t(i)");
        List<Long> progress = new ArrayList<>();
        folder.statistics.analyze(folder.tables(), false, (_, done, total) -> progress.add(100 * done / total));
        assertThat(progress).hasSizeGreaterThan(2).isSorted().startsWith(0L).endsWith(100L);
        assertThat(folder.of("t").facts().columns().get("third").sorted()).isTrue();
        assertThat(folder.of("t").estimates().columns().get("i").distinct()).hasValue(1_600_000);
        try (AnalyzedFolder single = new AnalyzedFolder(root, "single", 1)) {
            single.analyze();
            assertThat(single.storedFiles().getFirst())
                    .hasSameBinaryContentAs(folder.storedFiles().getFirst());
        }
    }

    @Test
    void aChangedFileProvesNothingEvenWithItsSizeAndTimePutBack() throws IOException {
        folder.text("t/day=1/1.csv", "x\n1\n");
        Path file = folder.text("t/day=2/1.csv", "x\n2\n");
        FileTime written = Files.getLastModifiedTime(file);
        folder.analyze();
        Files.setLastModifiedTime(folder.text("t/day=2/1.csv", "x\n9\n"), written);

        assertThat(partitions().get(0).facts().columns()).containsKey("x");
        assertThat(partitions().get(1).facts().columns()).containsOnlyKeys("day");
        assertThat(folder.of("t").facts().columns()).containsOnlyKeys("day");
        assertThat(folder.of("t").estimates().origin()).isEqualTo(Origin.STALE);

        folder.statistics.refresh(folder.tables(), Progress.NONE);
        assertThat(folder.of("t").facts().columns().get("x").bounds()).contains(new Bounds(Value.of(1L), Value.of(9L)));
    }

    @Test
    void aFileThatChangesBeforeItIsReadProvesNothingOfItsSnapshot() throws IOException {
        folder.text("t.csv", "x\n1\n");
        List<CatalogTable> snapshot = folder.tables();
        folder.text("t.csv", "x\n1\n2\n");
        folder.statistics.refresh(snapshot, Progress.NONE);
        assertThat(folder.statistics
                        .provider(snapshot)
                        .statistics(StatisticsRequest.wholeTable(TableName.of("t"), Set.of()))
                        .orElseThrow()
                        .facts())
                .isEqualTo(TableFacts.NONE);
    }

    @Test
    void aChangeOfTypeMakesTheFileBeReadAgain() throws IOException {
        folder.text("t.csv", "x\n9\n10\n");
        folder.analyze();
        folder.text("schema.sql", "CREATE TABLE t (x VARCHAR);");
        folder.statistics.refresh(folder.tables(), Progress.NONE);
        assertThat(folder.of("t").facts().columns().get("x").bounds())
                .contains(new Bounds(Value.of("10"), Value.of("9")));
    }

    @Test
    void aRemovedTableIsForgotten() throws IOException {
        folder.text("kept.csv", "x\n1\n");
        Path gone = folder.text("gone.csv", "x\n1\n");
        folder.analyze();
        Files.delete(gone);
        folder.analyze();
        assertThat(folder.storedFiles()).singleElement().asString().contains("kept");
    }

    @Test
    void declaredFiguresStandInForMissingRowsAndProveNothing() throws IOException {
        folder.text("schema.sql", "CREATE TABLE absent (x INTEGER PRIMARY KEY); CREATE TABLE empty (x INTEGER);");
        folder.text("empty.csv", "x\n");
        folder.text("statistics.json", "{\"absent\": {\"rows\": 2500000}, \"empty\": {\"rows\": 7}}");
        folder.analyze();
        assertThat(folder.of("absent").estimates().rows()).isEqualTo(2_500_000);
        assertThat(folder.of("absent").estimates().declaredKeys().unique()).containsExactly(List.of("x"));
        assertThat(folder.of("absent").facts()).isEqualTo(TableFacts.NONE);
        assertThat(folder.of("empty").estimates().rows()).isEqualTo(7);
    }

    @Test
    void keysThatHoldBecomeFactsAndLapseWhenAFileChanges() throws IOException {
        folder.text("schema.sql", KEYS);
        folder.text("parent.csv", "id,code,twin\n1,,5\n2,,5\n3,7,6\n");
        folder.text("child.csv", "good,bad\n1,1\n,4\n3,4\n");
        folder.analyze();
        assertThat(folder.of("parent").facts().keys()).isEqualTo(Keys.NONE);

        assertThat(folder.statistics.analyze(folder.tables(), true, Progress.NONE))
                .map(AnalyzedTable::describe)
                .containsExactly("""
                        child: 3 rows, unchanged
                          FOREIGN KEY (good) REFERENCES parent (id): holds
                          FOREIGN KEY (bad) REFERENCES parent (id): broken by 2 orphaned rows""", """
                        parent: 3 rows, unchanged
                          UNIQUE (id): holds
                          UNIQUE (code): holds
                          UNIQUE (twin): broken by 1 repeated value""");
        assertThat(folder.of("parent").facts().keys().unique()).containsExactly(List.of("id"), List.of("code"));
        assertThat(folder.of("child").facts().keys().foreign())
                .containsExactly(new Keys.Foreign(List.of("good"), TableName.of("parent"), List.of("id")));

        folder.text("parent.csv", "id,code,twin\n2,1,1\n2,2,2\n");
        folder.analyze();
        assertThat(folder.of("parent").facts().keys()).isEqualTo(Keys.NONE);
        assertThat(folder.of("child").facts().keys()).isEqualTo(Keys.NONE);
    }

    @Test
    void aBadRowFarIntoAFileIsAnErrorAndNoShortTable() throws IOException {
        folder.text("schema.sql", "CREATE TABLE bad (x INTEGER);");
        folder.text("bad.csv", numbers(0, 1));
        folder.text("good.csv", "x\n1\n");
        // The catalog would refuse the row itself, so it arrives after the snapshot.
        List<CatalogTable> tables = folder.tables();
        folder.text("bad.csv", numbers(0, 2_000_000) + "oops\n");
        assertThatThrownBy(() -> folder.statistics.analyze(tables, false, Progress.NONE))
                .isInstanceOf(ReckonException.class)
                .hasMessageContaining("bad.csv");
        assertThat(folder.statistics
                        .provider(tables)
                        .statistics(StatisticsRequest.wholeTable(TableName.of("good"), Set.of())))
                .hasValueSatisfying(good -> assertThat(good.facts().rows()).hasValue(1));

        folder.statistics.refresh(tables, Progress.NONE);
        folder.statistics.refresh(tables, Progress.NONE);
        assertThat(folder.messages).singleElement().asString().startsWith("Planning without fresh statistics of bad");
        assertThat(folder.storedFiles()).hasSize(1);
    }

    @Test
    void aStoreThatCannotBeWrittenIsNamed() throws IOException {
        folder.text("t.csv", "x\n1\n");
        Files.createFile(folder.store);
        assertThatThrownBy(folder::analyze)
                .isInstanceOf(ReckonException.class)
                .hasMessageStartingWith("cannot write statistics to " + folder.store);
    }

    private List<Partition> partitions() {
        return folder.provider().partitions(TableName.of("t"), Set.of());
    }

    private static String numbers(int first, int count) {
        StringBuilder text = new StringBuilder("x\n");
        for (int i = 0; i < count; i++) {
            text.append(first + i).append('\n');
        }
        return text.toString();
    }
}
