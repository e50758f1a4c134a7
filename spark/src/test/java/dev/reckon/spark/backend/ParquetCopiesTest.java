package dev.reckon.spark.backend;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckon.engine.catalog.FileTable;
import dev.reckon.engine.catalog.folder.FolderCatalog;
import dev.reckon.engine.embedded.EmbeddedDuckDb;
import dev.reckon.spark.TestSpark;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.calcite.util.ImmutableBitSet;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParquetCopiesTest {
    /** Whatever first touches Spark decides how it logs. */
    @BeforeAll
    static void startQuietly() {
        var _ = TestSpark.session();
    }

    @Test
    void aCopyStaysUntilItsFileChanges(@TempDir Path folder) throws IOException {
        try (EmbeddedDuckDb duckDb = new EmbeddedDuckDb(1);
                ParquetCopies copies = new ParquetCopies()) {
            FolderCatalog catalog = new FolderCatalog(folder, duckDb);
            Files.writeString(folder.resolve("t.csv"), "a,b\n1,2\n");
            Path narrow = copy(copies, catalog, 0);
            Path wide = copy(copies, catalog, 1);
            assertThat(copy(copies, catalog, 0, 1)).isEqualTo(wide);
            assertThat(narrow).exists();

            Files.writeString(folder.resolve("t.csv"), "a,b\n1,2\n3,4\n");
            assertThat(copy(copies, catalog, 0)).exists();
            assertThat(narrow).doesNotExist();
            assertThat(wide).doesNotExist();
        }
    }

    private static Path copy(ParquetCopies copies, FolderCatalog catalog, int... columns) {
        FileTable table = (FileTable) catalog.table("t").orElseThrow();
        return copies.of(table, table.files().getFirst(), ImmutableBitSet.of(columns));
    }
}
