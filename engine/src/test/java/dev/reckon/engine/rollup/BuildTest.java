package dev.reckon.engine.rollup;

import static dev.reckon.engine.rollup.Metrics.HOURS_AND_DAYS;
import static dev.reckon.engine.rollup.Metrics.level;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reckon.engine.Engine;
import dev.reckon.engine.SmallCatalog;
import dev.reckon.engine.rollup.level.StoredLevel;
import dev.reckon.engine.sql.CalciteTable;
import dev.reckon.engine.text.SqlText;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(names = {"DUCKDB", "CALCITE"})
class BuildTest {
    private static final String FIRST_AND_LAST = """
            'timeColumn': 'ts', 'dimensions': [], 'metrics': [
              {'name': 'earliest', 'column': 'gauge', 'aggregationType': 'firstWithTime'},
              {'name': 'latest', 'column': 'gauge', 'aggregationType': 'lastWithTime'}],
            """;

    private final Engine engine;
    private Metrics metrics;

    BuildTest(Engine engine) {
        this.engine = engine;
    }

    @BeforeEach
    void open(@TempDir Path folder) throws IOException {
        metrics = new Metrics(folder, engine);
    }

    @AfterEach
    void close() {
        metrics.close();
    }

    @Test
    void keepsCountsAndTheWinnersTimeInColumnsThatQueriesDoNotSee() throws IOException {
        metrics.write(
                "a", "2024-01-01 00:10:00,a,1,1.5", "2024-01-01 07:20:00,a,,2.5", "2024-01-01 09:00:00,a,4,", ",a,8,9");
        metrics.build(HOURS_AND_DAYS);

        assertThat(SmallCatalog.answer(metrics.reckon.connect(), "SELECT * FROM M_1D ORDER BY ts"))
                .isEqualTo("2024-01-01 00:00:00 a 5 2.5; NULL a 8 NULL");
        assertThat(withHiddenColumns(metrics.levels().getLast()))
                .containsExactly("2024-01-01 00:00:00 a 5 2.5 3 2 2 2024-01-01 07:20:00", "NULL a 8 NULL 1 1 1 NULL");
    }

    @Test
    void aUsersColumnMayHaveTheNameOfAHiddenOne() throws IOException {
        metrics.declare("ts TIMESTAMP, \"$rows\" INT, \"$$ROWS\" INT, \"$$ROWS count\" INT, \"it's\" INT");
        metrics.write("a", "2024-01-01 00:10:00,7,10,20,1", "2024-01-01 00:20:00,7,1,2,1");
        metrics.build(
                "'timeColumn': 'ts', 'dimensions': ['$rows'], " + level("1h", "rollup") + "," + level("1d", "rollup"));

        assertThat(metrics.reckon.table("m_1d").columnNames())
                .containsExactly("ts", "$rows", "$$ROWS", "$$ROWS count", "it's");
        assertThat(withHiddenColumns(metrics.levels().getLast()))
                .containsExactly("2024-01-01 00:00:00 7 11 22 2 2 2 2 2");
    }

    @Test
    void amongEqualTimesTheGreatestValueWins() throws IOException {
        metrics.write(
                "a",
                "2024-01-01 01:00:00,a,0,2",
                "2024-01-01 01:00:00,b,0,3",
                "2024-01-01 01:00:00,c,0,-1",
                "2024-01-01 02:00:00,a,0,99",
                "2024-01-01 03:00:00.000001,a,0,-7",
                "2024-01-01 03:00:00.000001,b,0,-5",
                "2024-01-01 03:00:00.000001,c,0,-6",
                "2024-01-01 03:00:00,a,0,99");
        metrics.build(FIRST_AND_LAST + level("1h", "rollup") + "," + level("1d", "rollup"));

        assertThat(metrics.rows("SELECT earliest, latest FROM m_1d")).containsExactly("3.0 -5.0");
    }

    @Test
    void firstAndLastStayExactAboveLevelsThatOnlyRound() throws IOException {
        metrics.write("a", "2024-01-01 01:50:00,a,0,1", "2024-01-01 01:30:00,a,0,9", "2024-01-01 01:10:00,a,0,1");
        metrics.build(
                FIRST_AND_LAST + level("1h", "concat") + "," + level("2h", "dedup") + "," + level("1d", "rollup"));

        assertThat(metrics.rows("SELECT ts, latest FROM m_1h"))
                .containsExactly("2024-01-01 01:00:00 1.0", "2024-01-01 01:00:00 1.0", "2024-01-01 01:00:00 9.0");
        assertThat(metrics.rows("SELECT ts, latest FROM m_2h"))
                .containsExactly("2024-01-01 00:00:00 1.0", "2024-01-01 00:00:00 9.0");
        assertThat(metrics.rows("SELECT earliest, latest FROM m_1d")).containsExactly("1.0 1.0");
        assertThat(metrics.levels())
                .extracting(stored -> stored.level().deduplicated())
                .containsExactly(false, true, true);
    }

    @Test
    void sumsWiden() throws IOException {
        metrics.declare("ts TIMESTAMP, tiny TINYINT, whole INT, big BIGINT, exact DECIMAL(4,2), single REAL");
        String row = ",127,2147483647,9223372036854775807,99.99,16777216";
        metrics.write(
                "a", "2024-01-01 00:00:00" + row, "2024-01-01 00:30:00" + row, "2024-01-01 05:00:00,1,1,1,0.01,1");
        metrics.build("'timeColumn': 'ts', 'dimensions': [], " + level("1h", "rollup") + "," + level("1d", "rollup"));

        assertThat(metrics.rows("SELECT tiny, whole, big, exact, single FROM m_1d"))
                .containsExactly("255 4294967295 18446744073709551615 199.99 33554433.0");
    }

    @Test
    void timesBefore1970RoundDown() throws IOException {
        metrics.declare("ts TIMESTAMP, born DATE, secs INT, millis BIGINT, n INT");
        metrics.write(
                "a",
                "1969-12-31 23:59:59.999999,1969-12-31,-1,-1,1",
                "1969-12-25 00:00:00,1969-12-25,-604800,-604800000,2",
                "1970-01-01 00:00:00,1970-01-01,0,0,4");

        assertThat(weeksBy("'ts'")).containsExactly("1969-12-25 00:00:00 3", "1970-01-01 00:00:00 4");
        assertThat(weeksBy("'born'")).containsExactly("1969-12-25 3", "1970-01-01 4");
        assertThat(weeksBy("'secs', 'timeUnit': 'SECONDS'")).containsExactly("-604800 3", "0 4");
        assertThat(weeksBy("'millis', 'timeUnit': 'MILLISECONDS'")).containsExactly("-604800000 3", "0 4");
    }

    @Test
    void saysWhichUnitItTookNumbersFor() throws IOException {
        metrics.declare("sent BIGINT, n INT");
        metrics.write("a", "1704326400001,1", "1704326400002,2");

        assertThat(weeksBy("'sent'")).containsExactly("1704326400000 3");
        assertThat(metrics.warnings).singleElement().asString().startsWith("Taking 'sent' for milliseconds");
    }

    @Test
    void anErasedDimensionIsNullFromItsLevelUp() throws IOException {
        metrics.write("a", "2024-01-01 00:10:00,a,1,1", "2024-01-01 00:20:00,b,2,2");
        metrics.build(HOURS_AND_DAYS + ", '1d.eraseDimensionValues': 'host', " + level("2d", "concat"));

        assertThat(metrics.rows("SELECT host, bytes FROM m_1h")).containsExactly("a 1", "b 2");
        assertThat(metrics.rows("SELECT host, bytes, gauge FROM m_2d")).containsExactly("NULL 3 2.0");
        assertThat(metrics.levels())
                .extracting(stored -> stored.level().dimensions().size())
                .containsExactly(1, 0, 0);
    }

    @Test
    void aTableWithNoTimeIsOneBucket() throws IOException {
        metrics.write("a");
        metrics.build("'dimensions': [], 'metrics': ['bytes'], 'mergeType': 'rollup'");
        assertThat(metrics.rows("SELECT * FROM m_rollup")).isEmpty();

        metrics.write("b", ",a,1,", ",b,2,");
        metrics.refresh();
        assertThat(withHiddenColumns(metrics.levels().getFirst())).containsExactly("3 2 2");
    }

    @Test
    void sketchesAreBuiltMergedAndCopied() throws IOException {
        metrics.write(
                "a",
                IntStream.range(0, 96)
                        .mapToObj(i -> "2024-01-0%d %02d:00:00,h%d,%d,".formatted(1 + i / 48, i % 24, i % 30, i))
                        .toArray(String[]::new));
        metrics.build("""
                'timeColumn': 'ts', 'dimensions': [], 'metrics': [
                  {'name': 'theta', 'column': 'host', 'aggregationType': 'distinctCountThetaSketch'},
                  {'name': 'hll', 'column': 'host', 'aggregationType': 'distinctCountHLL'},
                  {'name': 'cpc', 'column': 'host', 'aggregationType': 'distinctCountCPCSketch'},
                  {'name': 'tuple', 'column': 'host', 'aggregationType': 'distinctCountTupleSketch'},
                  {'name': 'kll', 'column': 'bytes', 'aggregationType': 'percentileKLL'},
                  {'name': 'nothing', 'column': 'gauge', 'aggregationType': 'percentileKLL'}],
                """ + level("1h", "rollup") + "," + level("1d", "rollup"));
        metrics.write("b", "2024-01-02 03:00:00,new,1000,", ",timeless,7,");
        metrics.refresh();

        assertThat(metrics.rows("""
                        SELECT ts, theta_estimate(theta), hll_estimate(hll),
                          cpc_estimate(cpc), tuple_estimate(tuple), kll_quantile(kll, 1), nothing
                        FROM m_1d"""))
                .containsExactly(
                        "2024-01-01 00:00:00 30 30 30 30 47.0 NULL",
                        "2024-01-02 00:00:00 31 31 31 31 1000.0 NULL",
                        "NULL 1 1 1 1 7.0 NULL");
    }

    @Test
    void eachGroupGetsItsOwnSketchWhateverItsKeysAre() throws IOException {
        metrics.declare("ts TIMESTAMP, flag BOOLEAN, tiny TINYINT, exact DECIMAL(4,2), wide DECIMAL(30,3), single REAL,"
                + " twice DOUBLE, word VARCHAR, raw BLOB, born DATE, woke TIME, seen TIMESTAMP, gone INT, n INT");
        String first = "2024-01-01 00:10:00,true,-128,1.50,123456789012345678901234567.891,0.1,";
        String rest = ",\u00e9\ud83d\ude00,ab,0001-01-01,23:59:59.999999,1582-10-10 00:00:00.000001,";
        metrics.write(
                "a",
                first + "0.0" + rest + "1,1",
                first + "-0.0" + rest + "2,2",
                first + "NaN" + rest + "1,4",
                first + "NaN" + rest + "1,8",
                "1969-12-31 23:59:59,false,0,0,-0.001,NaN,-Infinity,a,b,9999-12-31,00:00:00,9999-12-31 23:59:59,1,16",
                ",,,,,,,,,,,,,32",
                ",,,,,,,,,,,,,64");
        metrics.build("""
                'timeColumn': 'ts', '1d.eraseDimensionValues': 'gone', 'metrics': [
                  'n', {'name': 'top', 'column': 'n', 'aggregationType': 'percentileKLL'}],
                """ + level("1h", "rollup") + "," + level("1d", "rollup"));

        assertThat(metrics.rows("SELECT n, kll_quantile(top, 1) FROM m_1h"))
                .containsExactlyInAnyOrder("1 1.0", "2 2.0", "12 8.0", "16 16.0", "96 64.0");
        assertThat(metrics.rows("SELECT n, kll_quantile(top, 1) FROM m_1d"))
                .containsExactlyInAnyOrder("3 2.0", "12 8.0", "16 16.0", "96 64.0");
    }

    @Test
    void noRowsMakeNoSketch() throws IOException {
        metrics.write("a");
        metrics.build("'dimensions': [], 'metrics': ['host'], 'host.aggregationType': 'distinctCountHLL',"
                + " 'mergeType': 'rollup'");
        assertThat(metrics.rows("SELECT * FROM m_rollup")).isEmpty();

        metrics.write("b", ",a,1,", ",b,2,");
        metrics.refresh();
        assertThat(metrics.rows("SELECT hll_estimate(host) FROM m_rollup")).containsExactly("2");
    }

    private List<String> weeksBy(String timeColumn) {
        metrics.build("'timeColumn': " + timeColumn + ", 'dimensions': [], 'metrics': ['n'], " + level("7d", "rollup"));
        return metrics.rows("SELECT * FROM m_7d");
    }

    private List<String> withHiddenColumns(StoredLevel level) {
        return metrics.rows(CalciteTable.scan(
                metrics.reckon.convert(SqlText.of("SELECT 1")).rel().getCluster(), level.table()));
    }
}
