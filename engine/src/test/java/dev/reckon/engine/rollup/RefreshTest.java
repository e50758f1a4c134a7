package dev.reckon.engine.rollup;

import static dev.reckon.engine.rollup.Metrics.COLUMNS;
import static dev.reckon.engine.rollup.Metrics.HEAD;
import static dev.reckon.engine.rollup.Metrics.HOURS_AND_DAYS;
import static dev.reckon.engine.rollup.Metrics.level;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reckon.engine.Client;
import dev.reckon.engine.catalog.DataFile;
import dev.reckon.engine.catalog.DeclaredFigures;
import dev.reckon.engine.embedded.DuckDbText;
import dev.reckon.engine.embedded.EmbeddedDuckDb;
import dev.reckon.engine.rollup.RollupStatus.LevelStatus;
import dev.reckon.engine.rollup.level.Buckets;
import dev.reckon.engine.rollup.level.StoredLevel;
import dev.reckon.optimizer.interpret.range.Limits;
import dev.reckon.optimizer.interpret.range.ValueSet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RefreshTest {
    private static final Duration HOUR = Duration.ofHours(1);
    private static final Duration DAY = Duration.ofDays(1);

    private Metrics metrics;

    @BeforeEach
    void writeThreeDays(@TempDir Path folder) throws IOException {
        metrics = new Metrics(folder);
        metrics.write("1", "2024-01-01 01:10:00,a,1,1", "2024-01-01 02:40:00,a,2,2");
        metrics.write("2", "2024-01-02 01:10:00,a,4,3");
        metrics.write("3", "2024-01-03 01:10:00,a,8,4");
    }

    @AfterEach
    void close() {
        metrics.close();
    }

    @Test
    void withNoChangeNothingIsReadOrWritten() {
        assertBuilt(metrics.build(HOURS_AND_DAYS), 3, 4, 3);
        List<StoredLevel> before = metrics.levels();

        assertBuilt(metrics.build(HOURS_AND_DAYS), 0, 0, 0);
        assertThat(metrics.levels())
                .isEqualTo(before)
                .extracting(StoredLevel::valid)
                .containsOnly(ValueSet.ALL);
        assertThat(metrics.warnings).isEmpty();
    }

    @Test
    void aLevelDeclaresItsRowsAndTimesForEstimates() {
        metrics.build(HOURS_AND_DAYS);

        assertThat(metrics.reckon.table("m_1d").declaredFigures())
                .contains(new DeclaredFigures(
                        3,
                        Map.of(
                                "ts",
                                new DeclaredFigures.ColumnFigures(
                                        3.0,
                                        0.0,
                                        LocalDateTime.parse("2024-01-01T00:00"),
                                        LocalDateTime.parse("2024-01-03T00:00")))));
    }

    @Test
    void lateRowsMakeOnlyTheirBucketsStaleAndKeepLastExact() throws IOException {
        metrics.build(HOURS_AND_DAYS);
        metrics.write("4", "2024-01-01 02:20:00,a,16,99", "2024-01-05 00:00:00,a,32,5");

        assertThat(staleTimes())
                .containsExactly(
                        times("2024-01-01T02", HOUR).union(times("2024-01-05T00", HOUR)),
                        times("2024-01-01T00", DAY).union(times("2024-01-05T00", DAY)));
        assertThat(metrics.reckon.rollups().list().getFirst().levels()).noneMatch(LevelStatus::current);
        assertBuilt(metrics.refresh(), 2, 2, 2);
        assertThat(metrics.rows("SELECT bytes, gauge FROM m_1d")).containsExactly("19 2.0", "32 5.0", "4 3.0", "8 4.0");
        assertThat(staleTimes()).containsOnly(ValueSet.NONE);
    }

    @Test
    void aStaleLevelThatIsQueriedByNameGivesAWarning() throws IOException {
        metrics.build(HOURS_AND_DAYS);
        Client client = metrics.reckon.connect();
        assertThat(client.query("SELECT bytes FROM m_1d").toList()).hasSize(3);
        assertThat(metrics.warnings).isEmpty();

        metrics.write("4", "2024-01-05 00:00:00,a,32,5");
        assertThat(client.query("SELECT bytes FROM m_1d").toList()).hasSize(3);
        assertThat(metrics.warnings)
                .containsExactly("m_1d is stale, as m has changed since it was built. Refresh the rollup.");

        metrics.refresh();
        assertThat(client.query("SELECT bytes FROM m_1d").toList()).hasSize(4);
        assertThat(metrics.warnings).hasSize(1);
    }

    @Test
    void aLevelCanBeQueriedAndListedThoughItsSourceCannotBeRead() throws IOException {
        metrics.build(HOURS_AND_DAYS);
        metrics.write("4", "no time,a,32,5");

        assertThat(metrics.rows("SELECT bytes FROM m_1d")).hasSize(3);
        assertThat(metrics.warnings).anyMatch(warning -> warning.contains("4.csv"));
        assertThat(metrics.reckon.rollups().list().getFirst().levels()).noneMatch(LevelStatus::current);
    }

    @Test
    void aChangedFileMakesItsOldAndNewBucketsStale() throws IOException {
        metrics.build(HOURS_AND_DAYS);
        metrics.write("2", ",a,5,3");

        assertThat(staleTimes().getLast()).isEqualTo(times("2024-01-02T00", DAY).union(ValueSet.NULL));
        assertBuilt(metrics.refresh(), 1, 2, 2);
        assertThat(metrics.rows("SELECT ts, bytes FROM m_1d"))
                .containsExactly("2024-01-01 00:00:00 3", "2024-01-03 00:00:00 8", "NULL 5");
    }

    @Test
    void aDeletedFileEmptiesItsBuckets() throws IOException {
        metrics.build(HOURS_AND_DAYS);
        Files.delete(metrics.file("1"));

        assertThat(staleTimes().getFirst()).isEqualTo(times("2024-01-01T01", HOUR.multipliedBy(2)));
        assertBuilt(metrics.refresh(), 0, 2, 1);
        assertThat(metrics.rows("SELECT bytes FROM m_1h")).containsExactly("4", "8");
    }

    @Test
    void aColumnOfAnotherTypeMakesAllStale() throws IOException {
        metrics.build(HOURS_AND_DAYS);
        metrics.declare(COLUMNS.replace("bytes INT", "bytes DECIMAL(5,1)"));

        assertThat(staleTimes()).containsOnly(ValueSet.ALL);
        assertBuilt(metrics.refresh(), 3, 4, 3);
        assertThat(metrics.rows("SELECT bytes FROM m_1d")).containsExactly("3.0", "4.0", "8.0");
    }

    @Test
    void aLostColumnStopsTheRefreshAndLeavesTheRollup() throws IOException {
        metrics.build(HOURS_AND_DAYS);
        metrics.declare("ts TIMESTAMP, host VARCHAR, bytes INT");
        for (String file : List.of("1", "2", "3")) {
            metrics.write(file);
        }

        assertThat(staleTimes()).containsOnly(ValueSet.ALL);
        assertThatThrownBy(metrics::refresh).hasMessageContaining("Unknown column 'gauge'");
        assertThat(metrics.rows("SELECT bytes FROM m_1d")).containsExactly("3", "4", "8");
    }

    @Test
    void bucketsWithinTheBufferAreLeftToTheSource() throws IOException {
        LocalDate today = LocalDate.now(ZoneOffset.UTC);
        metrics.write("4", today.minusDays(2) + " 00:00:00,a,16,", today.minusDays(20) + " 00:00:00,a,32,", ",a,64,");
        metrics.build(HOURS_AND_DAYS + ", '1h.bufferTimePeriod': '10d'");

        assertThat(metrics.rows("SELECT sum(bytes) FROM m_1d")).containsExactly("111");
        assertThat(staleTimes())
                .allMatch(stale -> stale.intersects(times(today.minusDays(2) + "T00", HOUR)))
                .noneMatch(stale -> stale.intersects(times(today.minusDays(20) + "T00", DAY)));
        assertThat(staleTimes().getLast())
                .matches(stale -> new Buckets(micros(DAY)).around(stale).equals(stale));
        assertThat(metrics.reckon.rollups().list().getFirst().levels()).allMatch(LevelStatus::current);
    }

    @Test
    void manySmallRefreshesLeaveOnePart() throws IOException {
        metrics.build(HOURS_AND_DAYS);
        for (int day = 4; day < 7; day++) {
            metrics.write("" + day, "2024-01-0" + day + " 00:00:00,a,1,1");
            assertBuilt(metrics.refresh(), 1, 1, 1);
        }

        assertThat(metrics.levels()).allMatch(level -> level.table().files().size() == 1);
    }

    @Test
    void aLargePartThatHoldsNoChangedBucketIsLeftAlone() throws IOException, SQLException {
        try (EmbeddedDuckDb duckDb = new EmbeddedDuckDb(1);
                Connection connection = duckDb.connect();
                Statement statement = connection.createStatement()) {
            statement.execute("COPY (SELECT TIMESTAMP '2023-01-01' ts, md5(i::TEXT) host, 1 bytes, 1.0 gauge"
                    + " FROM range(60000) r(i)) TO "
                    + DuckDbText.literal(metrics.file("0").toString()));
        }
        metrics.build(HEAD + "," + level("1d", "concat"));
        List<DataFile> before = metrics.levels().getFirst().table().files();
        metrics.write("4", "2024-01-04 00:00:00,a,1,1");
        metrics.refresh();

        assertThat(metrics.levels().getFirst().table().files()).hasSize(2).containsAll(before);
        assertThat(metrics.rows("SELECT count(*), sum(bytes) FROM m_1d")).containsExactly("60005 60016");
    }

    @Test
    void aRollupIsReplacedByNameAndDropped() throws IOException {
        metrics.build(HOURS_AND_DAYS);
        metrics.build("'name': 'Weeks', 'table': 'm'," + HEAD + "," + level("7d", "rollup"));
        metrics.build("'table': 'm'," + HEAD + "," + level("2d", "rollup"));

        assertThat(metrics.warnings).singleElement().asString().startsWith("Replacing the rollup m,");
        assertThat(metrics.reckon.catalog().namesOnOffer()).containsExactlyInAnyOrder("m", "m_2d", "Weeks_7d");

        metrics.reckon.rollups().drop("weeks");
        assertThat(metrics.reckon.rollups().list())
                .extracting(RollupStatus::name)
                .containsExactly("m");
        assertThatThrownBy(() -> metrics.reckon.rollups().drop("weeks"))
                .hasMessageStartingWith("Unknown rollup 'weeks'");

        Files.writeString(metrics.data.resolve("m_1d.csv"), "n\n1\n");
        assertThatThrownBy(() -> metrics.build("'table': 'm'," + HOURS_AND_DAYS))
                .hasMessageContaining("Level 1d would be the table m_1d, which exists");
    }

    @Test
    void eachOfManySmallFilesKeepsItsOwnTimes() throws IOException {
        for (int i = 0; i < 70; i++) {
            metrics.write("many" + i, LocalDate.of(1969, 12, 1).plusDays(i) + " 12:00:00,a,1,1");
        }
        metrics.write("many5-untimed", ",a,1,1");
        metrics.build(HEAD + "," + level("1d", "rollup"));

        Map<String, ValueSet> fed = metrics.levels().getFirst().fed();
        assertThat(fed).containsEntry("m/many5-untimed.csv", ValueSet.NULL);
        long day = TimeUnit.DAYS.toMicros(1);
        for (int i = 0; i < 70; i++) {
            long start = (i - 31) * day;
            assertThat(fed).containsEntry("m/many" + i + ".csv", Limits.longs(start, start + day - 1));
        }
    }

    @Test
    void refreshesBucketsThatNoLiteralCanSpell() throws IOException, SQLException {
        deleteTheCsvFiles();
        writeParquet("a", "2024-01-01");
        writeParquet("b", "12345-01-01");
        metrics.build(HEAD + "," + level("1d", "rollup"));
        writeParquet("c", "12345-01-01 10:00:00");

        assertThat(metrics.refresh().filesRead()).isEqualTo(2);
        assertThat(metrics.rows("SELECT bytes FROM m_1d")).containsExactly("1", "2");
    }

    @Test
    void refusesAnInfiniteTime() throws IOException, SQLException {
        deleteTheCsvFiles();
        writeParquet("a", "infinity");

        assertThatThrownBy(() -> metrics.build(HEAD + "," + level("1d", "rollup")))
                .hasMessageEndingWith("a.parquet: 'ts' has an infinite time, which lies in no bucket");
    }

    private void deleteTheCsvFiles() throws IOException {
        for (String file : List.of("1", "2", "3")) {
            Files.delete(metrics.file(file));
        }
    }

    private void writeParquet(String name, String time) throws SQLException {
        Path file = metrics.data.resolve("m").resolve(name + ".parquet");
        try (EmbeddedDuckDb duckDb = new EmbeddedDuckDb(1);
                Connection connection = duckDb.connect();
                Statement statement = connection.createStatement()) {
            statement.execute("COPY (SELECT '%s'::TIMESTAMP ts, 'a' host, 1 bytes, 1.0 gauge) TO %s"
                    .formatted(time, DuckDbText.literal(file.toString())));
        }
    }

    private List<ValueSet> staleTimes() {
        return metrics.levels().stream()
                .map(level -> level.valid().complement())
                .toList();
    }

    private static void assertBuilt(RollupStatus status, int filesRead, long hours, long days) {
        assertThat(status.filesRead()).isEqualTo(filesRead);
        assertThat(status.levels()).extracting(LevelStatus::bucketsBuilt).containsExactly(hours, days);
    }

    private static ValueSet times(String hour, Duration length) {
        long start = ChronoUnit.MICROS.between(Instant.EPOCH, Instant.parse(hour + ":00:00Z"));
        return Limits.longs(start, start + micros(length) - 1);
    }

    private static long micros(Duration length) {
        return length.toNanos() / 1000;
    }
}
