package dev.reckon.spark.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reckon.engine.error.ReckonException;
import dev.reckon.spark.Analyzed;
import dev.reckon.spark.MockFileSystem;
import dev.reckon.stats.TableEstimates;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HadoopCatalogTest {
    private final SparkSession spark = MockFileSystem.session();

    @TempDir
    Path data;

    @TempDir
    Path store;

    @Test
    void sizeAndTimeAloneGiveEstimatesAndStillPruneByFolders() throws IOException {
        write("t/k=1/a.csv", "x\n1\n2\n");
        write("t/k=2/a.csv", "x\n3\n4\n");
        try (Analyzed plain = open("plain")) {
            plain.analyze();
            assertThat(plain.of("t").estimates().rows()).isEqualTo(4);
            assertThat(plain.of("t").estimates().origin()).isEqualTo(TableEstimates.Origin.ANALYZED);
            assertThat(plain.of("t").facts().rows()).isEmpty();
            assertThat(plain.of("t").facts().columns()).containsOnlyKeys("k");
            replaceUnnoticed("t/k=2/a.csv", "x\n8\n9\n");
            assertThat(plain.summarize("t")).isEqualTo("t: 4 rows, unchanged");
            assertThat(plain.scanned(spark, "SELECT * FROM t WHERE k = 2 AND x = 9"))
                    .containsExactly("8|2", "9|2");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"tagged", "file"})
    void aFingerprintGivesFactsUntilTheFileChanges(String scheme) throws IOException {
        write("t/a.csv", "x\n1\n2\n");
        write("t/b.csv", "x\n3\n4\n");
        try (Analyzed proven = open(scheme)) {
            proven.summarize("t");
            assertThat(proven.of("t").facts().rows()).hasValue(4);
            assertThat(proven.scanned(spark, "SELECT * FROM t WHERE x = 1")).containsExactly("1", "2");
            replaceUnnoticed("t/b.csv", "x\n1\n9\n");
            assertThat(proven.of("t").facts().rows()).isEmpty();
            assertThat(proven.scanned(spark, "SELECT * FROM t WHERE x = 9")).containsExactly("1", "9");
            assertThat(proven.summarize("t")).isEqualTo("t: 4 rows, read 1 of 2 files");
        }
    }

    @Test
    void aSchemaGivesTypesKeysAndEmptyTables() throws IOException {
        write(
                "schema.sql",
                "CREATE TABLE Sales (k VARCHAR, code VARCHAR PRIMARY KEY, price DECIMAL(5, 2)); CREATE TABLE none (x INT)");
        write("sales/k=a%2Fb c/1.csv", "\uFEFFPrice;code\r\n1.5;007\r\n\r\n;\"\"\r\n2;\"a;\"\"\nb\"\r\n3;\r\n");
        write("sales/k=z/0.csv", "");
        write("sales/k=a/0.csv", "");
        write("sales/_temporary/2.csv", "junk");
        write("notes/readme.txt", "no table");
        try (Analyzed folder = open("tagged")) {
            assertThat(folder.analyze()).containsExactly("Sales: 4 rows, read 3 of 3 files", "none: 0 rows");
            assertThat(folder.table("Sales").declaredKeys().unique()).containsExactly(List.of("code"));
            assertThat(folder.scanned(spark, "SELECT * FROM sales"))
                    .containsExactly("a/b c|007|1.50", "a/b c||null", "a/b c|a;\"\nb|2.00", "a/b c|null|3.00");
            assertThat(folder.scanned(spark, "SELECT * FROM none")).isEmpty();
        }
    }

    @Test
    void sparksOwnFiltersOnPartitionColumnsApply() throws IOException {
        write("t/day=2024-01-01/n=1/a.csv", "x\n1\n");
        write("t/day=2024-01-02/n=2/a.csv", "x\n2\n");
        write("t/day=__HIVE_DEFAULT_PARTITION__/n=3/a.csv", "x\n3\n");
        Dataset<Row> rows = ((FilesTable)
                        new HadoopCatalog(spark, "plain://" + data).table("t").orElseThrow())
                .fileSet()
                .rows();
        assertThat(rows.where("n > 1 AND (DAY IS NULL OR day < '2024-01-02')").collectAsList())
                .hasToString("[[3,null,3]]");
    }

    @Test
    void badFoldersAreRefusedWithTheCause() throws IOException {
        write("mixed/a.csv", "x\n1\n");
        write("mixed/b.parquet", "");
        write("twice.csv", "x\n1\n");
        write("twice/a.csv", "x\n1\n");
        write("ragged.csv", "x,y\n1,2\n3,4,5\n");
        write("reordered/a.csv", "x,y\n1,2\n");
        write("reordered/b.csv", "y,x\n1,2\n");
        Files.writeString(data.resolve("latin.csv"), "x\ncafé au lait\n", StandardCharsets.ISO_8859_1);
        write("titled.csv", "Sales report\nx,y\n1,2\n");
        write("broken.parquet", "not Parquet at all");
        try (Analyzed folder = open("tagged")) {
            Map.of(
                            "mixed",
                            "not in one format",
                            "twice",
                            "are both table twice",
                            "ragged",
                            "ragged.csv",
                            "reordered",
                            "header",
                            "broken",
                            "broken.parquet",
                            "latin",
                            "not in UTF-8",
                            "titled",
                            "titled.csv")
                    .forEach((table, cause) -> assertThatThrownBy(() -> folder.summarize(table))
                            .as(table)
                            .isInstanceOf(ReckonException.class)
                            .hasMessageContaining(cause));
        }
        assertThatThrownBy(() -> new HadoopCatalog(spark, "plain://" + data + "/absent"))
                .hasMessageEndingWith("absent: No such file or folder");
        assertThatThrownBy(() -> new HadoopCatalog(spark, "plain://" + data + "/twice.csv"))
                .hasMessageContaining("is a file");
        assertThatThrownBy(() -> new HadoopCatalog(spark, "unheard:///data"))
                .isInstanceOf(ReckonException.class)
                .hasMessageContaining("scheme");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "plain://me:hunter2@host/data",
                "plain://me:hun/ter2@host/data",
                "plain://me:12/hunter2@host/data",
                "plain://host/data?sig=hunter2"
            })
    void aUrlWithASecretIsRefusedUnseen(String url) {
        assertThatThrownBy(() -> new HadoopCatalog(spark, url))
                .isInstanceOf(ReckonException.class)
                .hasMessageContaining("no password")
                .hasMessageNotContaining("ter2")
                .hasNoCause();
    }

    private Analyzed open(String scheme) {
        return Analyzed.onSpark(spark, new HadoopCatalog(spark, scheme + "://" + data), store);
    }

    private void write(String name, String text) throws IOException {
        Files.createDirectories(data.resolve(name).getParent());
        Files.writeString(data.resolve(name), text);
    }

    private void replaceUnnoticed(String name, String text) throws IOException {
        FileTime before = Files.getLastModifiedTime(data.resolve(name));
        write(name, text);
        Files.setLastModifiedTime(data.resolve(name), before);
    }
}
