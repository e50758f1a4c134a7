package dev.reckon.engine.catalog.folder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reckon.engine.catalog.FileTable;
import dev.reckon.engine.catalog.Fingerprint;
import dev.reckon.engine.catalog.format.Layout;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ForkJoinPool;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LayoutCacheTest extends FolderFixture {
    /** Fingerprints are made up, so that a file can be spoilt unseen, and a small one passes for large. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a,b~1,2024-01-31~NA,2024-02-01     | a,b~1.5,2024-03-01 10:00:00
            Title~~a;b;c~1.200;13/02/2024;x~;; | c;b;a~y;01/03/2024;1,5
            a,b,~1,2,~3,4,~n/k,6,~Total,12,    | a,b~7,8
            a, b~1, x                          | a,b~2,y
            """)
    void onlyTheNewFileIsSurveyed(String first, String second, @TempDir Path layouts) throws IOException {
        write("t/1.csv", first.replace('~', '\n'));
        write("t/2.csv", second.replace('~', '\n'));
        Layout expected = layout(Optional.empty(), "1.csv", "2.csv");
        Layout alone = layout(Optional.of(layouts), "1.csv");

        write("t/1.csv", "\"");

        assertThat(layout(Optional.of(layouts), "1.csv", "2.csv")).isEqualTo(expected);
        assertThat(layout(Optional.of(layouts), "1.csv"))
                .as("with the new file gone")
                .isEqualTo(alone);
    }

    @Test
    void aFileIsSurveyedAgainWhenItOrItsDeclarationChanges(@TempDir Path layouts) throws IOException {
        FolderCatalog catalog = new FolderCatalog(folder, duckDb, Optional.of(layouts), _ -> {});
        Supplier<List<String>> types =
                () -> columns((FileTable) catalog.table("t").orElseThrow());
        String many = "a\n" + "123456789\n".repeat(2_000);
        write("t/1.csv", many);
        assertThat(types.get()).containsExactly("a BIGINT");
        write("t/1.csv", many + "0.5\n");
        assertThat(types.get()).containsExactly("a DOUBLE");
        write("schema.sql", "CREATE TABLE t (a DECIMAL(12, 1));");
        assertThat(types.get()).containsExactly("a DECIMAL(12, 1)");
        write("t/2.csv", "a\n1\n");
        assertThat(rows((FileTable) catalog.table("t").orElseThrow()))
                .hasSize(2_002)
                .endsWith("0.5", "1.0");
    }

    @Test
    void anInterruptIsNotTakenForAFileOfAnotherSchema(@TempDir Path layouts) throws Exception {
        writeParquet("t/1.parquet", "SELECT 1 AS a");
        writeParquet("t/2.parquet", "SELECT 2 AS a");
        // In a pool of one, no other thread reads the files.
        try (ForkJoinPool pool = new ForkJoinPool(1)) {
            pool.submit(() -> {
                        Thread.currentThread().interrupt();
                        assertThatThrownBy(() -> layout(Optional.of(layouts), "1.parquet", "2.parquet"))
                                .isInstanceOf(CancellationException.class);
                    })
                    .get();
        }
    }

    private Layout layout(Optional<Path> layouts, String... files) {
        Path table = folder.resolve("t");
        TableReader.Source source = new TableReader.Source(
                "t",
                table,
                Stream.of(files).map(table::resolve).toList(),
                Collections.nCopies(files.length, new Fingerprint(1 << 20, 0, 0, 0)),
                Optional.empty());
        return new TableReader(folder, duckDb, layouts)
                .read(source, _ -> Optional.empty())
                .layout();
    }
}
