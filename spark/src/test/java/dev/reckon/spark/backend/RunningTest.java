package dev.reckon.spark.backend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.reckon.engine.Engine;
import dev.reckon.engine.Reckon;
import dev.reckon.engine.Settings;
import dev.reckon.engine.backend.Rows;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.engine.text.SqlText;
import dev.reckon.spark.Analyzed;
import dev.reckon.spark.ReckonSpark;
import dev.reckon.spark.TestSpark;
import dev.reckon.testing.Answer;
import dev.reckon.testing.TestCatalog;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Reading files as the other engines do, and what a running query promises. */
class RunningTest {
    private static final TestCatalog CATALOG = new TestCatalog()
            .tableAs("n", "SELECT CAST(range AS INTEGER) AS i FROM range(1000)")
            .tableAs(
                    "odd",
                    "SELECT 1 AS \"a b.c\", 'x' AS \"`,;{}=\", 5::UBIGINT AS big, [1, 2] AS list,"
                            + " TIMESTAMPTZ '2021-03-14 02:30:00+01' AS instant, '2021-03-14 02:30:00'::TIMESTAMP_NS AS nanos,"
                            + " '2021-03-14 02:30:00'::TIMESTAMP_MS AS millis, DATE '1500-01-01' AS old")
            .tableAs("floats", "SELECT unnest(['-0.0', 'NaN', '-1']::DOUBLE[]) AS x FROM range(100)")
            .file("saved.csv", "Sales by day\n\nDay;Amount;Note\n31.01.2024;1,5;\"a;b\"\n\n01.02.2024;;\"\"\n")
            .file("parts/year=2023/a:b.csv", "x\n1\n")
            .file("parts/year=2024/b.csv", "x\n2\n3\n");

    private static final CountDownLatch STARTED = new CountDownLatch(1);
    private static final CountDownLatch RELEASED = new CountDownLatch(1);

    private static Reckon reckon;

    @BeforeAll
    static void open() {
        reckon = CATALOG.open(Engine.SPARK);
    }

    @AfterAll
    static void close() {
        reckon.close();
        CATALOG.close();
    }

    private static Rows run(String sql, Object... parameters) {
        return reckon.backend().run(reckon.convert(SqlText.of(sql)).rel(), Arrays.asList(parameters));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT * FROM saved",
                "SELECT * FROM odd",
                "SELECT \"a b.c\", \"`,;{}=\", instant, millis, \"old\" FROM odd",
                "SELECT count(*) FROM parts",
                "SELECT * FROM parts WHERE \"year\" = 2024",
                "SELECT count(*) FROM floats WHERE x = 0",
                "SELECT count(*) FROM floats WHERE x > 5"
            })
    void readsAsDuckDbDoes(String sql) {
        Answer.of(reckon.connect().query(sql)).assertSameRowsAs(CATALOG.asWritten(sql));
    }

    @Test
    void matchesColumnsInAnyLetterCaseWhateverTheSessionSays(@TempDir Path root) throws Exception {
        Analyzed.parquet(root.resolve("data/t/a.parquet"), "SELECT 1 AS x");
        Analyzed.parquet(root.resolve("data/t/b.parquet"), "SELECT 2 AS X");
        SparkSession strict = TestSpark.session().newSession();
        strict.conf().set("spark.sql.caseSensitive", true);
        try (Reckon folder = Reckon.open(root.resolve("data").toString(), new Settings().cacheFolder(root));
                SparkBackend backend = new SparkBackend(() -> strict)) {
            assertThat(Answer.of(backend.run(folder.convert(SqlText.of("SELECT x FROM t"))
                                    .rel()))
                            .lines())
                    .containsExactlyInAnyOrder("1", "2");
        }
    }

    @Test
    void givesTheRowsOfManyPartitionsInOrder() {
        List<List<Object>> rows =
                run("SELECT i FROM (SELECT i FROM n UNION ALL SELECT i + 1000 FROM n) ORDER BY i DESC")
                        .toList();

        assertThat(rows)
                .map(row -> (Integer) row.getFirst())
                .hasSize(2000)
                .isSortedAccordingTo(Comparator.reverseOrder());
    }

    @Test
    @Timeout(120)
    void stopsWhenCancelledFromAnotherThread() {
        SparkSession spark = TestSpark.session().newSession();
        spark.udf().register("stuck", (UDF1<Long, Long>) RunningTest::stuck, DataTypes.LongType);
        spark.range(1).selectExpr("stuck(id) AS id").createOrReplaceTempView("slow");
        try (ReckonSpark session = ReckonSpark.open(
                        spark, new Settings().cacheFolder(CATALOG.folder().resolve(".cache")));
                Rows rows = session.reckon()
                        .backend()
                        .run(session.reckon()
                                .convert(SqlText.of("SELECT sum(id) FROM slow"))
                                .rel())) {
            Thread.ofPlatform().daemon().start(() -> {
                Uninterruptibles.awaitUninterruptibly(STARTED);
                rows.cancel();
            });
            assertThatThrownBy(rows::next).isInstanceOf(CancellationException.class);
        } finally {
            RELEASED.countDown();
        }
    }

    private static long stuck(long id) throws InterruptedException {
        STARTED.countDown();
        RELEASED.await();
        return id;
    }

    @Test
    void keepsParametersAsValues() {
        List<Object> values = Arrays.asList(
                "x'); -- \\' ${env:HOME} \0",
                Long.MIN_VALUE,
                LocalDateTime.of(2024, 2, 29, 0, 0),
                LocalTime.NOON,
                null);
        String sql =
                "SELECT CAST(? AS VARCHAR), CAST(? AS BIGINT), CAST(? AS TIMESTAMP), CAST(? AS TIME), CAST(? AS DATE)";

        assertThat(run(sql, values.toArray()).toList()).containsExactly(values);
        assertThat(Answer.of(run("SELECT i FROM n WHERE i > ? ORDER BY i LIMIT ?", 7, 2))
                        .lines())
                .containsExactly("8", "9");
    }

    @Test
    void runsThroughJdbc(@TempDir Path statistics) throws SQLException {
        String url = "jdbc:reckon:%s;engine=spark;stats=%s".formatted(CATALOG.folder(), statistics);
        try (Connection connection = DriverManager.getConnection(url);
                PreparedStatement query = connection.prepareStatement("SELECT i, now() FROM n WHERE i = ?")) {
            for (int wanted : List.of(7, 8)) {
                query.setInt(1, wanted);
                try (ResultSet rows = query.executeQuery()) {
                    assertThat(rows.next()).isTrue();
                    assertThat(rows.getInt("i")).isEqualTo(wanted);
                    assertThat(rows.getObject(2, LocalDateTime.class)).isAfter(LocalDateTime.of(2020, 1, 1, 0, 0));
                    assertThat(rows.next()).isFalse();
                }
            }
        }
    }

    @Test
    void saysInOneLineWhatWentWrong() {
        assertThatThrownBy(run("SELECT 1 / (i - 999) FROM n")::toList)
                .isInstanceOf(ReckonException.class)
                .hasMessage("Division by zero");
        assertThatThrownBy(run("SELECT LN(i) FROM n")::toList)
                .hasMessage("Cannot take the logarithm of zero or a negative number");
        assertThatThrownBy(run("SELECT CAST(x AS DECIMAL(5, 2)) FROM floats")::toList)
                .hasMessage("A value is out of range for DECIMAL(5, 2)");
        assertThatThrownBy(run("SELECT SOUNDEX(list) FROM odd")::toList)
                .hasMessage("The Spark back end does not support the function SOUNDEX");
    }

    @Test
    void shufflesWhereNoOtherUserCanRead() throws IOException {
        for (String folder : TestSpark.session()
                .sparkContext()
                .env()
                .blockManager()
                .diskBlockManager()
                .localDirsString()) {
            assertThat(Files.getPosixFilePermissions(Path.of(folder).getParent()))
                    .isEqualTo(PosixFilePermissions.fromString("rwx------"));
        }
    }

    @Test
    void listensOnLoopbackOnlyAndHasNoUi() {
        SparkContext context = TestSpark.session().sparkContext();

        assertThat(context.uiWebUrl().isEmpty()).isTrue();
        assertThat(context.env().rpcEnv().address().host())
                .isEqualTo(InetAddress.getLoopbackAddress().getHostAddress());
    }
}
