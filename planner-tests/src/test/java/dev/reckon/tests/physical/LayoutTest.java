package dev.reckon.tests.physical;

import static dev.reckon.tests.physical.InProcess.nodes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reckon.engine.error.ReckonException;
import dev.reckon.optimizer.rel.JoinMethod;
import dev.reckon.optimizer.rel.PhysicalJoin;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Writing tables with a layout, and what it takes for a layout to count. */
class LayoutTest {
    private static final String SORTED = "bucketed_by = 'k', bucket_count = 2, sorted_by = 'k'";
    private static InProcess engine;

    @BeforeAll
    static void open() {
        engine = new InProcess();
        engine.tables.tableAs("numbers", "SELECT range::INT AS k, range % 3 AS n FROM range(500)");
    }

    @AfterAll
    static void close() {
        engine.close();
    }

    @Test
    void everyTypeAndValueSurvivesAsAKeyAndAsAPartition() {
        engine.tables.table(
                "typed",
                "\".b\" BOOLEAN, t TINYINT, d DECIMAL(5, 2), \"the day\" DATE, \"at\" TIMESTAMP, s VARCHAR,"
                        + " r REAL, f DOUBLE, w DECIMAL(30, 1), tm TIME, x BLOB, \"file\" SMALLINT",
                """
                (true, -3, -1.50, '1969-12-31', '2024-02-29 01:02:03.000004', 'a/b=c %20+?*''"', 0.1, 'NaN', 1e25, '23:59:59.999999', '\\x00\\xFF', 1),
                (false, 7, 0.00, '2024-01-01', '1900-01-01 00:00:00', '', -0.0, -0.0, -1.5, '00:00:00', '', 2),
                (false, 7, 0.00, '12024-01-01', '12024-01-01 00:00:00', '007', 1, 1, 1, '00:00:01', 'a', 3),
                (false, 7, 0.00, '2024-01-01', '1900-01-01 00:00:00', 'NULL', 1, 1, 1, '00:00:01', 'a', 3),
                (false, 7, 0.00, '2024-01-01', '1900-01-01 00:00:00', '..', 1, 1, 1, '00:00:01', 'a', 3),
                (NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL)
                """);
        String early = "ARRAY['.b', 't', 'd', 'the day', 'at', 's']";
        String late = "ARRAY['r', 'f', 'w', 'tm', 'x', 'file']";
        for (String options : List.of(
                "partitioned_by = %s, bucketed_by = %s, bucket_count = 3, sorted_by = %s".formatted(early, late, late),
                "bucketed_by = %s, bucket_count = 3, sorted_by = %s".formatted(early, early))) {
            String name = "copy" + options.length();
            engine.execute("CREATE TABLE %s WITH (%s) AS SELECT * FROM typed".formatted(name, options));
            assertThat(engine.reckon.table(name).columns())
                    .isEqualTo(engine.reckon.table("typed").columns());
            engine.asWritten("SELECT * FROM " + name).assertSameRowsAs(engine.tables.asWritten("SELECT * FROM typed"));
            assertThat(analyze(name)).contains("layout: holds");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            NUMBERS AS SELECT 1 AS k                                              | exists already
            "../out" AS SELECT 1 AS k                                             | may have only letters
            t WITH (bucket_by = 'k') AS SELECT 1 AS k                             | Did you mean 'bucketed_by'?
            t WITH (bucketed_by = 'k') AS SELECT 1 AS k                           | Give both
            t WITH (bucketed_by = 'k', bucket_count = 0) AS SELECT 1 AS k         | from 1 to 1024
            t WITH (sorted_by = 'kk DESC') AS SELECT 1 AS k                       | Unknown column 'kk'
            t WITH (partitioned_by = 'k', sorted_by = 'k') AS SELECT 1 AS k, 2 AS n | only once
            t WITH (partitioned_by = 'k') AS SELECT 1 AS k                        | needs a column
            t WITH (partitioned_by = 'k') AS SELECT 1e0 AS k, 2 AS n              | cannot be partitioned by k
            t AS SELECT 1 AS k, 2 AS K                                            | two columns
            t AS SELECT ARRAY[1] AS k                                             | cannot hold
            t AS SELECT 1 / (k - 400) AS k FROM numbers                           | Division by zero
            """)
    void refusalLeavesNothingBehind(String statement, String message) throws IOException {
        List<Path> before = entries();
        assertThatThrownBy(() -> engine.execute("CREATE TABLE " + statement))
                .isInstanceOf(ReckonException.class)
                .hasMessageContaining(message);
        assertThat(entries()).isEqualTo(before);
    }

    @Test
    void folderThatIsNoTableIsNotReplaced() throws IOException {
        engine.tables.file("notes/readme.txt", "mine");
        assertThatThrownBy(() -> engine.execute("CREATE TABLE notes AS SELECT 1 AS k"))
                .hasMessageContaining("exists already");
        assertThat(Files.readString(engine.tables.folder().resolve("notes/readme.txt")))
                .isEqualTo("mine");
    }

    @Test
    void layoutStopsCountingOnceAFileChanges() {
        engine.execute("CREATE TABLE edited WITH (" + SORTED + ") AS SELECT * FROM numbers");
        assertThat(selfJoinOf("edited")).isEqualTo(JoinMethod.MERGE);
        engine.reopen();
        assertThat(selfJoinOf("edited")).isEqualTo(JoinMethod.MERGE);

        engine.tables.tableAs("edited/part_00001", "SELECT (499 - range)::INT AS k, 0::BIGINT AS n FROM range(500)");
        assertThat(selfJoinOf("edited")).isEqualTo(JoinMethod.HASH);
        assertThat(engine.warnings).anyMatch(warning -> warning.contains("edited/part_00001.parquet has rows of more"));
    }

    /** The buckets are Spark's: it puts the INT keys 1 and 3 in bucket 1 of 2, and 2 and 4 in bucket 0. */
    @Test
    void layoutThatOthersWroteCountsOnlyAsFarAsItIsTrue() {
        String columns = " (k INTEGER, n INTEGER) WITH (" + SORTED + ");";
        engine.tables
                .file(
                        "schema.sql",
                        Stream.of("good", "backwards", "split")
                                .map(table -> "CREATE TABLE " + table + columns)
                                .reduce("", String::concat))
                .file("good/x.csv", "k,n\n1,0\n1,0\n3,0\n")
                .file("good/y.csv", "k,n\n2,0\n4,0\n4,0\n")
                .file("backwards/x.csv", "k,n\n3,0\n1,0\n1,0\n")
                .file("split/x.csv", "k,n\n1,0\n3,0\n")
                .file("split/y.csv", "k,n\n1,0\n3,0\n");
        assertThat(analyze("good")).contains("layout: holds");
        assertThat(analyze("backwards")).contains("backwards/x.csv is not in the order of sorted_by");
        assertThat(analyze("split")).contains("two sorted runs of one bucket");
        assertThat(selfJoinOf("good")).isEqualTo(JoinMethod.MERGE);
        assertThat(selfJoinOf("backwards")).isEqualTo(JoinMethod.HASH);
        assertThat(selfJoinOf("split")).isEqualTo(JoinMethod.HASH);
    }

    private static String analyze(String table) {
        return engine.reckon.analyze(List.of(table), false).getFirst().describe();
    }

    private static JoinMethod selfJoinOf(String table) {
        String sql = "SELECT * FROM %s a JOIN %s b ON a.k = b.k".formatted(table, table);
        return nodes(engine.assertRight(sql, ""), PhysicalJoin.class).getFirst().method();
    }

    private static List<Path> entries() throws IOException {
        try (Stream<Path> entries = Files.list(engine.tables.folder())) {
            return entries.sorted().toList();
        }
    }
}
