package dev.reckon.engine.catalog.folder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reckon.engine.catalog.DataFile;
import dev.reckon.engine.error.ReckonException;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class ManyFilesTest extends FolderFixture {
    @Test
    void eachParquetFileIsReadInItsOwnTypes() throws IOException, SQLException {
        writeParquet("t/1.parquet", "SELECT 1.5::DECIMAL(9, 1) AS x");
        writeParquet("t/2.parquet", "SELECT 1.25::DECIMAL(9, 2) AS x");
        writeParquet("t/3.parquet", "SELECT 1.125::DECIMAL(12, 3) AS x");
        assertThat(rows(table("t"))).containsExactlyInAnyOrder("1.500", "1.250", "1.125");
    }

    @Test
    void aFolderMayBeNamedLikeAFile() throws IOException {
        for (int i = 100; i < 200; i++) {
            write("t.csv/part.csv/" + i + ".csv", "x\n" + i + "\n");
        }
        write("t.csv/_temporary/0.csv", "x\n0\n");
        assertThat(table("t").files()).map(DataFile::name).hasSize(100).isSorted();
    }

    @Test
    void aLinkBackToTheTableIsRefused() throws IOException {
        write("t/p/1.csv", "x\n1\n");
        Files.createSymbolicLink(folder.resolve("t/p/again"), folder.resolve("t"));
        assertThatThrownBy(() -> table("t"))
                .isInstanceOf(ReckonException.class)
                .hasMessageEndingWith("again: The link leads back to a folder that holds it");
    }
}
