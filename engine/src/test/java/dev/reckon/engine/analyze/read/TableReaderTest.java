package dev.reckon.engine.analyze.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import dev.reckon.engine.analyze.AnalyzedFolder;
import dev.reckon.engine.analyze.parquet.RowGroup;
import dev.reckon.engine.analyze.parquet.StringChunk;
import dev.reckon.engine.catalog.FileTable;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.stats.value.Value;
import dev.reckon.stats.vector.Batch;
import dev.reckon.stats.vector.ColumnVector;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableReaderTest {
    private static final String STRINGS = """
            SELECT {'inner': 'x', 'few': [1]} AS nested, i, ['', 'a', 'déjà vu, at some length', NULL][1 + i % 4] AS few,
              CASE WHEN hash(i) % 5 > 0 THEN md5(i::VARCHAR)[:(hash(i) % 33)::INTEGER] END AS many, NULL::VARCHAR AS nothing,
              CASE WHEN i < 30000 THEN 'same' ELSE 'v' || i END AS mixed, hash(i) / 3 AS padding
            FROM range(70001) t(i)""";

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
    void everyTypeArrivesWithItsValues() throws Exception {
        List<List<String>> cases =
                """
                BOOLEAN|false|true
                TINYINT|-128|127
                SMALLINT|-32768|32767
                INTEGER|-2147483648|2147483647
                BIGINT|-9223372036854775808|9223372036854775807
                UBIGINT|0|18446744073709551615
                DECIMAL(4, 1)|-999.9|0.5
                DECIMAL(9, 2)|-9999999.99|0.50
                DECIMAL(18, 3)|-999999999999999.999|0.500
                DECIMAL(38, 2)|-999999999999999999999999999999999999.99|0.50
                REAL|-0.5|Infinity
                DOUBLE|-1.0E300|NaN
                VARCHAR|twelve bytes|thirteen bytes, and 😀
                BLOB|\\x00|\\xff
                DATE|1582-10-10|2024-02-29
                TIME|00:00:00|23:59:59.999999
                TIMESTAMP|1969-12-31 23:59:59.5|2024-02-29 12:00:00
                UUID|00000000-0000-0000-0000-000000000001|ffffffff-0000-0000-0000-000000000000
                """.lines().map(line -> List.of(line.split("\\|"))).toList();
        List<String> columns = cases.stream()
                .map(each -> "CAST(['%s', NULL, '%s'][i] AS %s) AS c%d"
                        .formatted(each.get(1), each.get(2), each.get(0), cases.indexOf(each)))
                .toList();
        folder.parquet("t.parquet", "SELECT " + String.join(", ", columns) + " FROM range(1, 4) t(i)");
        List<List<String>> read = readAll();
        for (int column = 0; column < cases.size(); column++) {
            assertThat(read.get(column))
                    .containsExactly(
                            cases.get(column).get(1), null, cases.get(column).get(2));
        }
    }

    @ParameterizedTest
    @CsvSource({"snappy, V1, true", "zstd, V1, true", "uncompressed, V1, true", "gzip, V1, false", "snappy, V2, false"})
    void stringsFromPagesAreThoseThatDuckDbReads(String codec, String version, boolean fromPages) throws Exception {
        folder.parquet(
                "t.parquet", STRINGS, "COMPRESSION " + codec, "PARQUET_VERSION " + version, "ROW_GROUP_SIZE 10240");
        FileTable table = (FileTable) folder.table("t");
        try (SplitReader reader = folder.statistics.reader().open(split())) {
            assertThat(reader.isCheapAlone(table.columnNames().indexOf("many"))).isEqualTo(fromPages);
            assertThat(reader.isCheapAlone(table.columnNames().indexOf("nested")))
                    .isFalse();
        }
        List<List<String>> read = readAll();
        for (String column : List.of("few", "many", "nothing", "mixed")) {
            assertThat(read.get(table.columnNames().indexOf(column))).isEqualTo(throughDuckDb(column));
        }
    }

    @Test
    void aDamagedPageIsLeftToDuckDbWhichNamesTheFault() throws Exception {
        Path file = folder.parquet("t.parquet", STRINGS, "ROW_GROUP_SIZE 10240");
        try (RandomAccessFile bytes = new RandomAccessFile(file.toFile(), "rw")) {
            bytes.seek(RowGroup.allOf(file).get(3).strings().get("many").offset());
            bytes.write(new byte[100]);
        }
        assertThatThrownBy(folder::analyze).isInstanceOf(ReckonException.class);
    }

    @Test
    void duckDbTakesOverAtTheRowWherePagesFail() throws Exception {
        folder.parquet("t.parquet", STRINGS, "ROW_GROUP_SIZE 10240");
        Split whole = split();
        List<RowGroup> groups = new ArrayList<>(whole.rowGroups());
        groups.set(
                3,
                new RowGroup(
                        groups.get(3).rows(),
                        Maps.transformValues(
                                groups.get(3).strings(),
                                chunk -> new StringChunk(0, chunk.rows(), chunk.bytes(), true, chunk.codec()))));
        Split misleading = new Split(whole.table(), whole.file(), 0, groups, whole.bytes(), whole.scan());
        assertThat(read(misleading, List.of(whole.table().columnNames().indexOf("many")))
                        .getFirst())
                .isEqualTo(throughDuckDb("many"));
    }

    private List<String> throughDuckDb(String column) {
        return folder.duckDb.query("SELECT " + column + " FROM " + split().scan(), row -> row.getString(1));
    }

    private Split split() {
        FileTable table = (FileTable) folder.table("t");
        return Iterables.getOnlyElement(Split.of(table, table.files().getFirst()));
    }

    private List<List<String>> readAll() {
        return read(
                split(),
                IntStream.range(0, split().table().columns().size()).boxed().toList());
    }

    private List<List<String>> read(Split split, List<Integer> columns) {
        List<List<String>> texts =
                columns.stream().<List<String>>map(_ -> new ArrayList<>()).toList();
        try (SplitReader reader = folder.statistics.reader().open(split)) {
            reader.read(columns, (batch, firstRow) -> {
                assertThat(firstRow).isEqualTo(texts.getFirst().size());
                append(batch, texts);
            });
        }
        return texts;
    }

    private static void append(Batch batch, List<List<String>> texts) {
        for (int column = 0; column < texts.size(); column++) {
            ColumnVector vector = batch.column(column);
            for (int row = 0; row < batch.size(); row++) {
                Value value = vector.value(row);
                texts.get(column).add(value == null ? null : vector.type().format(value));
            }
        }
    }
}
