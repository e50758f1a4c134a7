package dev.reckon.engine.analyze.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckon.engine.analyze.AnalyzedFolder;
import dev.reckon.engine.analyze.linked.LinkedSamples;
import dev.reckon.engine.analyze.linked.SampleOptions;
import dev.reckon.engine.catalog.CatalogTable;
import dev.reckon.stats.collect.Piece;
import dev.reckon.stats.linked.gather.RowCollector;
import dev.reckon.stats.value.ValueType;
import dev.reckon.stats.vector.Batch;
import dev.reckon.stats.vector.ColumnVector;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeptRowsTest {
    private static final Batch THREE = Batch.of(ColumnVector.of(ValueType.STRING, "a", null, "c"));

    @Test
    void smallFilesAreSampledWithoutBeingOpenedAgain(@TempDir Path root) throws Exception {
        try (AnalyzedFolder folder = new AnalyzedFolder(root)) {
            folder.text("shops.csv", "id,name\n1,a\n2,\n3,c\n");
            for (String shop : List.of("1", "2", "NULL")) {
                folder.parquet(
                        "sales/shop_id=" + shop + "/a.parquet", "SELECT i, 'x' || i AS s FROM range(9000) t (i)");
            }
        }
        assertSameSamples(root, SampleOptions.AS_BEFORE, true);
    }

    @Test
    void aLargeTableIsSampledFromItsShortlistsWhereTheySuffice(@TempDir Path root) throws Exception {
        try (AnalyzedFolder folder = new AnalyzedFolder(root)) {
            for (String day : List.of("1", "2")) {
                folder.parquet(
                        "t/day=" + day + "/a.parquet",
                        "SELECT i, nullif(i % 7, 0) AS n, md5(i::VARCHAR) AS s, repeat('x', 400) AS long FROM range(40000) t (i)");
            }
        }
        assertSameSamples(root, SampleOptions.ofRows(6000), false);
        assertSameSamples(root, SampleOptions.AS_BEFORE, true);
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
        boolean found = kept.replay(file, file, List.of(0), Map.of(), new RowCollector() {
            @Override
            public void add(Batch batch, String partition, long firstRow) {
                firstRows.add(firstRow);
            }

            @Override
            public byte[] encode() {
                throw new UnsupportedOperationException();
            }

            @Override
            public void merge(byte[] encoded) {
                throw new UnsupportedOperationException();
            }
        });
        assertThat(found).isEqualTo(!firstRows.isEmpty());
        return firstRows;
    }

    /** As those that are read from the files. To show that kept rows suffice, the files are taken away. */
    private static void assertSameSamples(Path root, SampleOptions options, boolean withoutFiles) throws IOException {
        try (AnalyzedFolder reading = new AnalyzedFolder(root, "reading " + withoutFiles, 2);
                AnalyzedFolder keeping = new AnalyzedFolder(root, "keeping " + withoutFiles, 2)) {
            reading.analyze();
            reading.statistics.reader().kept().clear();
            List<byte[]> expected = sample(reading, reading.tables(), options);

            keeping.analyze();
            List<CatalogTable> tables = keeping.tables();
            if (withoutFiles) {
                Files.move(keeping.data, root.resolve("elsewhere"));
            }
            assertThat(sample(keeping, tables, options)).hasSameSizeAs(tables).containsExactlyElementsOf(expected);
        }
    }

    private static List<byte[]> sample(AnalyzedFolder folder, List<CatalogTable> tables, SampleOptions options)
            throws IOException {
        List<Path> before = folder.storedFiles();
        new LinkedSamples(folder.catalog, folder.statistics, options, folder.messages::add).analyze(tables);
        List<byte[]> written = new ArrayList<>();
        for (Path file : folder.storedFiles()) {
            if (!before.contains(file)) {
                written.add(Files.readAllBytes(file));
            }
        }
        return written;
    }
}
