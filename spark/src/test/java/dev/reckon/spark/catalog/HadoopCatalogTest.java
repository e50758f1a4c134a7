package dev.reckon.spark.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reckon.engine.error.ReckonException;
import dev.reckon.spark.Analyzed;
import dev.reckon.spark.MockFileSystem;
import dev.reckon.stats.TableEstimates;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.util.Utils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HadoopCatalogTest {
    private final SparkSession spark = MockFileSystem.session();
    private final List<String> warnings = new ArrayList<>();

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
    void csvIsReadAsInALocalFolder() throws IOException {
        spark.conf().set("spark.sql.timeType.enabled", true);
        write(
                "t/a.csv",
                "Sales report\n\ncode;day;amount;at\n007;31.01.2024;1.234,5;10:30:00\n;;;\n012;01.02.2024;NA;\n");
        write("t/~$a.csv", "a spreadsheet's lock");
        try (OutputStream packed = new GZIPOutputStream(Files.newOutputStream(data.resolve("t/b.csv.gz")))) {
            packed.write("Day|Code\n03.02.2024|Total\n".getBytes(StandardCharsets.UTF_8));
        }
        try (Analyzed folder = open("tagged")) {
            assertThat(folder.summarize("t")).isEqualTo("t: 3 rows, read 2 of 2 files");
            assertThat(folder.scanned(spark, "SELECT * FROM t"))
                    .containsExactlyInAnyOrder(
                            "007|2024-01-31|1234.5|10:30", "012|2024-02-01|null|null", "Total|2024-02-03|null|null");
        }
        try (Stream<Path> scratch =
                Files.list(Path.of(Utils.getLocalDir(spark.sparkContext().conf())))) {
            assertThat(scratch).noneMatch(entry -> entry.toString().contains("reckon-csv-"));
        }
    }

    @Test
    void aFileIsReadAgainWhenAnotherSettlesItsDecimalMark() throws IOException {
        write("t/a.csv", "n;x\n1;1.200\n");
        try (Analyzed folder = open("tagged")) {
            folder.summarize("t");
            assertThat(warnings).singleElement().asString().contains(data + "/t/a.csv, row 2", "decimal point");
            write("t/b.csv", "n;x\n2;0,5\n");
            assertThat(folder.summarize("t")).isEqualTo("t: 2 rows, read 2 of 2 files");
            assertThat(folder.scanned(spark, "SELECT * FROM t")).containsExactlyInAnyOrder("1|1200.0", "2|0.5");
            assertThat(((FilesTable) folder.table("t")).fileSet().rows().count())
                    .isEqualTo(2);
        }
    }

    @Test
    void sparksOwnFiltersOnPartitionColumnsApply() throws IOException {
        write("t/day=2024-01-01/n=1/a.csv", "x\n1\n");
        write("t/day=2024-01-02/n=2/a.csv", "x\n2\n");
        write("t/day=__HIVE_DEFAULT_PARTITION__/n=3/a.csv", "x\n3\n");
        Dataset<Row> rows = ((FilesTable) new HadoopCatalog(spark, "plain://" + data, warnings::add)
                        .table("t")
                        .orElseThrow())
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
        write("ambiguous.csv", "day\n01/02/2024\n");
        Files.writeString(data.resolve("latin.csv"), "x\ncafé au lait\n", StandardCharsets.ISO_8859_1);
        write("broken.parquet", "not Parquet at all");
        try (Analyzed folder = open("tagged")) {
            Map.of(
                            "mixed",
                            "not in one format",
                            "twice",
                            "are both table twice",
                            "ragged",
                            data + "/ragged.csv, row 3",
                            "ambiguous",
                            data + "/ambiguous.csv, row 2",
                            "broken",
                            "broken.parquet",
                            "latin",
                            data + "/latin.csv")
                    .forEach((table, cause) -> assertThatThrownBy(() -> folder.summarize(table))
                            .as(table)
                            .isInstanceOf(ReckonException.class)
                            .hasMessageContaining(cause));
        }
        assertThatThrownBy(() -> new HadoopCatalog(spark, "plain://" + data + "/absent", warnings::add))
                .hasMessageEndingWith("absent: No such file or folder");
        assertThatThrownBy(() -> new HadoopCatalog(spark, "plain://" + data + "/twice.csv", warnings::add))
                .hasMessageContaining("is a file");
        assertThatThrownBy(() -> new HadoopCatalog(spark, "unheard:///data", warnings::add))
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
        assertThatThrownBy(() -> new HadoopCatalog(spark, url, warnings::add))
                .isInstanceOf(ReckonException.class)
                .hasMessageContaining("no password")
                .hasMessageNotContaining("ter2")
                .hasNoCause();
    }

    private Analyzed open(String scheme) {
        return Analyzed.onSpark(spark, new HadoopCatalog(spark, scheme + "://" + data, warnings::add), store);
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
