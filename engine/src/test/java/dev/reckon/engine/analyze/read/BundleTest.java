package dev.reckon.engine.analyze.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckon.engine.analyze.AnalyzedFolder;
import dev.reckon.engine.catalog.DataFile;
import dev.reckon.engine.catalog.FileTable;
import dev.reckon.stats.collect.Piece;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BundleTest {
    private static final int[] ROWS = {0, 1, 5000, 0, 0, 3, 2048, 0};

    private AnalyzedFolder folder;

    @BeforeEach
    void open(@TempDir Path root) throws IOException {
        folder = new AnalyzedFolder(root);
    }

    @AfterEach
    void close() {
        folder.close();
    }

    @Test
    void eachParquetFileGetsItsOwnRows() throws IOException, SQLException {
        for (int i = 0; i < ROWS.length; i++) {
            folder.parquet(
                    "t/p=" + i + "/it's [a] *.parquet",
                    "SELECT 7 AS file_index, 'x' || i AS filename FROM range(" + ROWS[i] + ") t (i)");
        }
        assertReadAsIfAlone(ROWS.length);
    }

    @Test
    void eachCsvFileGetsItsOwnRowsAlsoWhereBlankOnesAreLeftOut() throws IOException {
        for (int i = 0; i < ROWS.length; i++) {
            folder.text("t/" + i + ".csv", "a,b,c\n" + (i + ",x,\n,,\n").repeat(ROWS[i]) + ",,\n");
        }
        assertReadAsIfAlone(ROWS.length);
    }

    @Test
    void filesThatAreWrittenInOtherWaysAreKeptApart() throws IOException {
        List<String> texts = List.of("a,b\n1,2\n", "a,b\n3,4\n", "b;a\n5;6\n", "a,b\n7,8\n", "a,b\n9,0\n");
        for (int i = 0; i < texts.size(); i++) {
            folder.text("t/" + i + ".csv", texts.get(i));
        }
        assertReadAsIfAlone(2, 1, 2);
    }

    @Test
    void aColumnMayHaveTheNameOfTheFileNumber() throws IOException {
        folder.text("t/1.csv", FileTable.FILE_NUMBER + ",b\n1,2\n");
        folder.text("t/2.csv", FileTable.FILE_NUMBER + ",b\n0,4\n");
        assertReadAsIfAlone(1, 1);
    }

    private void assertReadAsIfAlone(Integer... bundleSizes) {
        FileTable table = (FileTable) folder.table("t");
        TableReader reader = folder.statistics.reader();
        List<Integer> columns =
                IntStream.range(0, table.columns().size()).boxed().toList();
        List<Bundle> bundles = Bundle.of(table, table.files());
        assertThat(bundles).map(bundle -> bundle.files().size()).containsExactly(bundleSizes);
        bundles.stream().filter(bundle -> !bundle.isOneFile()).forEach(bundle -> {
            try (BundleReader together = reader.open(bundle)) {
                for (DataFile file : bundle.files()) {
                    try (SplitReader alone = reader.open(Split.of(table, file).getFirst())) {
                        assertThat(rows(together, columns)).isEqualTo(rows(alone, columns));
                    }
                }
            }
        });
    }

    private static List<String> rows(Piece piece, List<Integer> columns) {
        List<String> rows = new ArrayList<>();
        long count = piece.read(
                columns,
                (batch, firstRow) -> IntStream.range(0, batch.size())
                        .forEach(row -> rows.add((firstRow + row) + ": "
                                + batch.columns().stream()
                                        .map(column -> column.value(row))
                                        .toList())));
        assertThat(rows).hasSize((int) count);
        return rows;
    }
}
