package dev.reckon.engine.catalog.folder;

import dev.reckon.engine.catalog.FileTable;
import dev.reckon.engine.embedded.DuckDbText;
import dev.reckon.engine.embedded.EmbeddedDuckDb;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.StringJoiner;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** A folder to fill with files, and its tables as DuckDB then reads them. */
abstract class FolderFixture {
    static EmbeddedDuckDb duckDb;

    @TempDir
    Path folder;

    @BeforeAll
    static void start() {
        duckDb = new EmbeddedDuckDb();
    }

    @AfterAll
    static void stop() {
        duckDb.close();
    }

    void write(String name, String text) throws IOException {
        Files.writeString(inNewFolders(name), text);
    }

    void writeParquet(String name, String query) throws IOException, SQLException {
        try (Connection connection = duckDb.connect();
                Statement statement = connection.createStatement()) {
            statement.execute("COPY (" + query + ") TO "
                    + DuckDbText.literal(inNewFolders(name).toString()));
        }
    }

    FileTable table(String name) {
        return (FileTable) new FolderCatalog(folder, duckDb).table(name).orElseThrow();
    }

    static List<String> columns(FileTable table) {
        return table.columns().stream()
                .map(column -> column.name() + " " + column.type())
                .toList();
    }

    static List<String> rows(FileTable table) {
        return duckDb.query("SELECT COLUMNS(*)::VARCHAR FROM " + table.duckDbScan(table.files()), row -> {
            StringJoiner cells = new StringJoiner("|");
            for (int i = 1; i <= table.columns().size(); i++) {
                cells.add(row.getString(i));
            }
            return cells.toString();
        });
    }

    private Path inNewFolders(String name) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return folder.resolve(name);
    }
}
