package dev.reckon.engine.analyze.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckon.engine.analyze.AnalyzedFolder;
import dev.reckon.engine.analyze.linked.LinkedSamples;
import dev.reckon.engine.analyze.linked.SampleOptions;
import dev.reckon.engine.catalog.CatalogTable;
import dev.reckon.stats.collect.Piece;
import dev.reckon.stats.value.ValueType;
import dev.reckon.stats.vector.Batch;
import dev.reckon.stats.vector.ColumnVector;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeptRowsTest {
    private static final Batch THREE = Batch.of(ColumnVector.of(ValueType.STRING, "a", null, "c"));

    @Test
    void samplesAreDrawnWithoutOpeningTheFilesAgainAndAreTheSame(@TempDir Path root) throws Exception {
        try (AnalyzedFolder reading = new AnalyzedFolder(root, "reading", 2);
                AnalyzedFolder keeping = new AnalyzedFolder(root, "keeping", 2)) {
            reading.text("shops.csv", "id,name\n1,a\n2,\n3,c\n");
            for (String shop : List.of("1", "2", "NULL")) {
                reading.parquet(
                        "sales/shop_id=" + shop + "/a.parquet", "SELECT i, 'x' || i AS s FROM range(9000) t (i)");
            }
            reading.analyze();
            reading.statistics.reader().kept().clear();
            List<byte[]> expected = sample(reading, reading.tables());

            keeping.analyze();
            List<CatalogTable> tables = keeping.tables();
            Files.move(keeping.data, root.resolve("elsewhere"));
            assertThat(sample(keeping, tables)).hasSize(2).containsExactlyElementsOf(expected);
        }
    }

    @Test
    void aFileIsKeptWholeOrNotAtAll() {
        KeptRows kept = new KeptRows(500);
        for (String file : List.of("fits", "fits in part")) {
            Piece twoBatches = (_, sink) -> {
                sink.accept(THREE, 0);
                sink.accept(THREE, 3);
                return 6;
            };
            assertThat(kept.keeping(file, 0, twoBatches).read(List.of(0), (_, _) -> {}))
                    .isEqualTo(6);
        }
        assertThat(firstRows(kept, "fits")).containsExactly(0L, 3L);
        assertThat(firstRows(kept, "fits in part")).isEmpty();
    }

    private static List<Long> firstRows(KeptRows kept, String file) {
        List<Long> firstRows = new ArrayList<>();
        boolean found = kept.replay(file, List.of(0), _ -> THREE.column(0), (_, first) -> firstRows.add(first));
        assertThat(found).isEqualTo(!firstRows.isEmpty());
        return firstRows;
    }

    private static List<byte[]> sample(AnalyzedFolder folder, List<CatalogTable> tables) throws IOException {
        List<Path> before = folder.storedFiles();
        new LinkedSamples(folder.catalog, folder.statistics, SampleOptions.AS_BEFORE, folder.messages::add)
                .analyze(tables);
        List<byte[]> written = new ArrayList<>();
        for (Path file : folder.storedFiles()) {
            if (!before.contains(file)) {
                written.add(Files.readAllBytes(file));
            }
        }
        return written;
    }
}
