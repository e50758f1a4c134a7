package dev.reckon.testing.postgres;

import static dev.reckon.engine.embedded.DuckDbText.identifier;
import static java.util.stream.Collectors.joining;

import dev.reckon.engine.catalog.Catalog;
import dev.reckon.engine.catalog.ColumnType;
import dev.reckon.engine.catalog.FileTable;
import dev.reckon.engine.catalog.folder.FolderCatalog;
import dev.reckon.engine.embedded.DuckDbText;
import dev.reckon.engine.embedded.EmbeddedDuckDb;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.postgresql.PGConnection;

/** Copies a folder's tables into PostgreSQL. */
public final class PostgresLoader {
    private PostgresLoader() {}

    /** Loads and analyzes every table. Unique keys become constraints; foreign keys, which data may break, indexes. */
    public static void load(Path folder, String url) throws IOException, SQLException {
        Path csv = Files.createTempFile("reckon-load", ".csv");
        try (EmbeddedDuckDb duckDb = new EmbeddedDuckDb();
                Catalog catalog = new FolderCatalog(folder, duckDb);
                Connection source = duckDb.connect();
                Statement export = source.createStatement();
                Connection target = DriverManager.getConnection(url)) {
            for (String name : catalog.tableNames()) {
                FileTable table = (FileTable) catalog.table(name).orElseThrow();
                export.execute("COPY %s TO %s (HEADER false)"
                        .formatted(table.duckDbScan(table.files()), DuckDbText.literal(csv.toString())));
                load(table, csv, target);
            }
        } finally {
            Files.delete(csv);
        }
    }

    private static void load(FileTable table, Path csv, Connection target) throws IOException, SQLException {
        String name = identifier(table.name());
        String columns = table.columns().stream()
                .map(column -> identifier(column.name()) + " " + type(column.type()))
                .collect(joining(", "));
        try (Statement statement = target.createStatement();
                InputStream rows = Files.newInputStream(csv)) {
            statement.execute("CREATE TABLE " + name + " (" + columns + ")");
            target.unwrap(PGConnection.class).getCopyAPI().copyIn("COPY " + name + " FROM STDIN (FORMAT csv)", rows);
            for (List<String> key : table.declaredKeys().unique()) {
                statement.execute("ALTER TABLE " + name + " ADD UNIQUE " + list(key));
            }
            for (var key : table.declaredKeys().foreign()) {
                statement.execute("CREATE INDEX ON " + name + " " + list(key.columns()));
            }
            statement.execute("VACUUM ANALYZE " + name);
        }
    }

    private static String list(List<String> columns) {
        return columns.stream().map(DuckDbText::identifier).collect(joining(", ", "(", ")"));
    }

    private static String type(ColumnType type) {
        return switch (type.name()) {
            case TINYINT -> "SMALLINT";
            case DOUBLE -> "DOUBLE PRECISION";
            case VARBINARY -> "BYTEA";
            default -> type.toString();
        };
    }
}
