package dev.reckon.testing.tpc;

import static java.util.stream.Collectors.joining;

import dev.reckon.engine.embedded.DuckDbErrors;
import dev.reckon.engine.embedded.DuckDbText;
import dev.reckon.engine.embedded.EmbeddedDuckDb;
import io.trino.tpcds.Results;
import io.trino.tpcds.Session;
import io.trino.tpcds.Table;
import io.trino.tpcds.column.ColumnType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;

/** The TPC-DS tables, as a folder of Parquet files with no declared keys. */
public final class TpcdsData {
    private TpcdsData() {}

    /** A {@code schema.sql} that declares every table. */
    public static String schema() {
        return tables().stream()
                .map(table -> "CREATE TABLE %s (%s);\n".formatted(table.getName(), columns(table, TpcdsData::type)))
                .collect(joining());
    }

    /** The folder under {@code parent} that holds the tables at this scale, generated now if it is not there. */
    public static Path folder(Path parent, double scale) throws IOException {
        Path folder = parent.resolve("tpcds-" + Double.toString(scale).replaceFirst("\\.0$", ""));
        if (!Files.isDirectory(folder)) {
            Path draft = Files.createTempDirectory(Files.createDirectories(parent), ".tpcds");
            Session session = Session.getDefaultSession().withScale(scale);
            try (EmbeddedDuckDb duckDb = new EmbeddedDuckDb()) {
                tables().parallelStream()
                        .filter(table -> !table.isChild())
                        .forEach(table -> generate(table, session, draft, duckDb));
            }
            Files.move(draft, folder, StandardCopyOption.ATOMIC_MOVE);
        }
        return folder;
    }

    private static List<Table> tables() {
        return Table.getBaseTables().stream()
                .filter(table -> table != Table.DBGEN_VERSION)
                .toList();
    }

    /** A table of sales comes together with its returns. */
    private static void generate(Table parent, Session session, Path folder, EmbeddedDuckDb duckDb) {
        List<Table> family = parent.hasChild() ? List.of(parent, parent.getChild()) : List.of(parent);
        try (DuckDBConnection connection = duckDb.connect();
                Statement statement = connection.createStatement()) {
            for (Table table : family) {
                statement.execute("CREATE TABLE %s (%s)".formatted(table.getName(), columns(table, TpcdsData::type)));
            }
            try (DuckDBAppender parents = textAppender(connection, parent);
                    DuckDBAppender children = parent.hasChild() ? textAppender(connection, parent.getChild()) : null) {
                for (List<List<String>> rows : Results.constructResults(parent, session)) {
                    append(parents, rows.getFirst());
                    if (children != null && rows.size() > 1) {
                        append(children, rows.get(1));
                    }
                }
            }
            for (Table table : family) {
                Path file = folder.resolve(table.getName() + ".parquet");
                statement.execute(
                        "INSERT INTO %1$s FROM %1$s_text; COPY %1$s TO %2$s; DROP TABLE %1$s; DROP TABLE %1$s_text"
                                .formatted(table.getName(), DuckDbText.literal(file.toString())));
            }
        } catch (SQLException e) {
            throw DuckDbErrors.translate(e);
        }
    }

    private static DuckDBAppender textAppender(DuckDBConnection connection, Table table) throws SQLException {
        String name = table.getName() + "_text";
        try (Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE %s (%s)".formatted(name, columns(table, _ -> "VARCHAR")));
        }
        return connection.createAppender(name);
    }

    private static void append(DuckDBAppender appender, List<String> row) throws SQLException {
        appender.beginRow();
        for (String value : row) {
            appender.append(value);
        }
        appender.endRow();
    }

    private static String columns(Table table, Function<ColumnType, String> types) {
        return Arrays.stream(table.getColumns())
                .map(column -> column.getName() + " " + types.apply(column.getType()))
                .collect(joining(", "));
    }

    private static String type(ColumnType type) {
        return switch (type.getBase()) {
            case IDENTIFIER -> "BIGINT";
            case CHAR, VARCHAR -> "VARCHAR";
            case DECIMAL ->
                "DECIMAL(%d, %d)"
                        .formatted(
                                type.getPrecision().orElseThrow(),
                                type.getScale().orElseThrow());
            case INTEGER, DATE, TIME -> type.getBase().name();
        };
    }
}
