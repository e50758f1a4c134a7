package dev.reckon.engine.catalog.folder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reckon.engine.catalog.Catalog;
import dev.reckon.engine.catalog.CatalogTable;
import dev.reckon.engine.catalog.DataFile;
import dev.reckon.engine.catalog.DeclaredFigures;
import dev.reckon.engine.catalog.DeclaredFigures.ColumnFigures;
import dev.reckon.engine.catalog.FileTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FolderCatalogTest extends FolderFixture {
    @Test
    void listsTablesWithoutReadingThem() throws IOException {
        write("good.csv", "a\n1\n");
        write("broken.parquet", "not Parquet");
        write("parts/k=1/x.tsv", "a\n1\n");
        write("parts/_temporary/y.csv", "b\n2\n");
        write("notes/read.txt", "");
        write(".hidden.csv", "a\n1\n");
        write("schema.sql", "CREATE TABLE planned (a INT); CREATE TABLE Good (a INT)");

        assertThat(new FolderCatalog(folder, duckDb).tableNames())
                .containsExactly("Good", "broken", "parts", "planned");
        assertThat(rows(table("Good"))).containsExactly("1");
        assertThat(rows(table("parts"))).containsExactly("1|1");
        assertThat(rows(table("planned"))).isEmpty();
        assertThatThrownBy(() -> table("broken")).hasMessageContaining("broken.parquet");
    }

    @Test
    void givesTheSamePartitionValuesAsDuckDbReads() throws Exception {
        writeParquet("t/day=2024-01-31/city=a%2Fb+c/f.parquet", "SELECT 1 AS v");
        writeParquet("t/day=NULL/city=NULL/f.parquet", "SELECT 2 AS v");
        writeParquet("t/day=__HIVE_DEFAULT_PARTITION__/city=__HIVE_DEFAULT_PARTITION__/f.parquet", "SELECT 3 AS v");

        FileTable table = table("t");
        assertThat(columns(table)).containsExactly("v INTEGER", "day DATE", "city VARCHAR");
        assertThat(table.files().stream().map(DataFile::partitionValues))
                .containsExactly(
                        List.of(LocalDate.of(2024, 1, 31), "a/b+c"),
                        Arrays.asList(null, "NULL"),
                        Arrays.asList(null, null));
        assertThat(rows(table)).containsExactly("1|2024-01-31|a/b+c", "2|null|NULL", "3|null|null");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        t/a=1/a=2/f.csv | Two of its folders give the same column
        t/a=1/A=2/f.csv | Two of its folders give the same column
        t/a=x\\y/f.csv   | write = as %3D, ? as %3F, \\ as %5C
        t/bytes=x/f.csv | cannot give the binary column bytes
        """)
    void refusesFoldersWhoseValuesDuckDbWouldReadOtherwise(String file, String message) throws IOException {
        write("schema.sql", "CREATE TABLE t (v INT, bytes BLOB)");
        write(file, "v\n1\n");
        assertThatThrownBy(() -> table("t")).hasMessageContaining(message);
    }

    @Test
    void aStructHasOneTextWhateverFilesAreReadWithIt() throws Exception {
        writeParquet("t/1.parquet", "SELECT {'p': 1, 'q': 2} AS s");
        writeParquet("t/2.parquet", "SELECT {'q': 3, 'p': 4} AS s");

        assertThat(rows(table("t"))).containsExactlyInAnyOrder("{'p': 1, 'q': 2}", "{'q': 3, 'p': 4}");
    }

    @Test
    void readsParquetFilesWhoseColumnsDiffer() throws Exception {
        writeParquet("t/1.parquet", "SELECT 1 AS a, [1, 2] AS list");
        writeParquet("t/2.parquet", "SELECT 1.5::FLOAT AS f, 5000000000 AS A");

        FileTable table = table("t");
        assertThat(columns(table)).containsExactly("a BIGINT", "list VARCHAR", "f REAL");
        assertThat(rows(table)).containsExactly("1|[1, 2]|null", "5000000000|null|1.5");
        assertThat(duckDb.query(
                        "SELECT f FROM " + table.duckDbScan(table.files().subList(0, 1)), row -> row.getString(1)))
                .containsExactly((String) null);
    }

    @Test
    void seesChangesAtOnce() throws IOException {
        write("t.csv", "a\n1\n");
        Catalog catalog = new FolderCatalog(folder, duckDb);
        CatalogTable before = catalog.table("t").orElseThrow();
        assertThat(catalog.table("t")).containsSame(before);

        write("t.csv", "a\n1.5\n");
        write("u.csv", "b\n1\n");
        assertThat(columns((FileTable) catalog.table("t").orElseThrow())).containsExactly("a DOUBLE");
        assertThat(catalog.tableNames()).containsExactly("t", "u");
    }

    @Test
    void seesAChangeThatKeepsTheSizeAndTheModificationTime() throws Exception {
        FileTime longAgo = FileTime.from(Instant.parse("2020-01-01T00:00:00Z"));
        for (int value = 1; value <= 2; value++) {
            writeParquet("new.parquet", "SELECT " + value + " AS a");
            Files.setLastModifiedTime(
                    Files.write(folder.resolve("t.parquet"), Files.readAllBytes(folder.resolve("new.parquet"))),
                    longAgo);
            assertThat(rows(table("t"))).containsExactly("" + value);
        }
    }

    @Test
    void survivesAStaleOrDamagedLayout(@TempDir Path layouts) throws IOException {
        write("t.csv", "a\n1\n");
        assertThat(rowsWithCache(layouts)).containsExactly("1");
        assertThat(rowsWithCache(layouts)).containsExactly("1");
        write("t.csv", "a;b\nx;y\n");
        assertThat(rowsWithCache(layouts)).containsExactly("x|y");
        try (Stream<Path> stored = Files.walk(layouts)) {
            Files.writeString(stored.filter(Files::isRegularFile).findFirst().orElseThrow(), "{\"sour");
        }
        assertThat(rowsWithCache(layouts)).containsExactly("x|y");
    }

    @Test
    void readsDeclaredFigures() throws IOException {
        write("schema.sql", "CREATE TABLE t (day DATE)");
        write("statistics.json", """
                {"T": {"rows": 1e18, "columns": {"DAY": {"distinct": 9, "min": "2024-01-01"}}}}""");
        assertThat(table("t").declaredFigures())
                .contains(new DeclaredFigures(
                        1e18, Map.of("day", new ColumnFigures(9.0, null, LocalDate.of(2024, 1, 1), null))));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            statistics.json | {"t": {"rows": 1}       | statistics.json, line 1, column 18: Unexpected end
            statistics.json | {"tt": {"rows": 1}}     | Unknown table 'tt'. Did you mean 't'?
            statistics.json | {"t": {"row": 1}}       | at t: Unknown figure 'row'. Did you mean 'rows'?
            statistics.json | {"t": {"rows": -1}}     | at t.rows: Expected a number that is not negative
            schema.sql      | CREATE TABLE t (a)      | schema.sql, line 1, column 18: Expected a type
            t.csv           | a                       | are both table t
            t/y.csv         | a                       | y.csv: The file is partitioned by []
            t/k=2/y.parquet | a                       | one is CSV and one Parquet
            """)
    void namesWhatIsWrong(String file, String text, String message) throws IOException {
        write("t/k=1/x.csv", "a\n1\n");
        write(file, text);
        assertThatThrownBy(() -> table("t")).hasMessageContaining(message);
    }

    private List<String> rowsWithCache(Path layouts) {
        return rows((FileTable) new FolderCatalog(folder, duckDb, Optional.of(layouts), _ -> {})
                .table("t")
                .orElseThrow());
    }
}
