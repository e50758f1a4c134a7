package dev.reckon.engine.catalog.tpch;

import static java.util.stream.Collectors.joining;

import dev.reckon.engine.catalog.declared.TableDeclaration;
import dev.reckon.engine.embedded.DuckDbErrors;
import dev.reckon.engine.embedded.DuckDbText;
import dev.reckon.engine.embedded.EmbeddedDuckDb;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;

/** One of the slices in which a table is generated, each by one thread into one file. */
record TpchPart(TableDeclaration table, double scale, int number, int parts) {
    /** Slices of about a million rows, or fewer. */
    static List<TpchPart> of(TableDeclaration table, double scale) {
        double millionsOfRows = switch (table.name()) {
            case "lineitem" -> 6 * scale;
            case "orders" -> 1.5 * scale;
            case "partsupp" -> 0.8 * scale;
            case "nation", "region" -> 1;
            default -> 0.2 * scale;
        };
        int parts = (int) Math.ceil(millionsOfRows);
        return IntStream.rangeClosed(1, parts)
                .mapToObj(number -> new TpchPart(table, scale, number, parts))
                .toList();
    }

    void write(Path folder, EmbeddedDuckDb duckDb) {
        TpchTable<?> generator = TpchTable.getTable(table.name());
        Path file = folder.resolve(table.name()).resolve(String.format(Locale.ROOT, "part-%04d.parquet", number));
        String staged = generator.getColumns().stream()
                .map(column -> column.getColumnName() + " " + stagedType(column))
                .collect(joining(", "));
        String typed = table.columns().stream()
                .map(column -> "CAST(%1$s AS %2$s) AS %1$s".formatted(column.name(), column.type()))
                .collect(joining(", "));
        try (DuckDBConnection connection = duckDb.connect();
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TEMPORARY TABLE staged (" + staged + ")");
            try (DuckDBAppender appender = connection.createAppender("temp", "main", "staged")) {
                append(generator, appender);
            }
            statement.execute("COPY (SELECT %s FROM staged) TO %s (FORMAT parquet)"
                    .formatted(typed, DuckDbText.literal(file.toString())));
        } catch (SQLException e) {
            throw DuckDbErrors.translate(e);
        }
    }

    private <E extends TpchEntity> void append(TpchTable<E> generator, DuckDBAppender appender) throws SQLException {
        for (E row : generator.createGenerator(scale, number, parts)) {
            appender.beginRow();
            for (TpchColumn<E> column : generator.getColumns()) {
                switch (column.getType().getBase()) {
                    case IDENTIFIER -> appender.append(column.getIdentifier(row));
                    case INTEGER -> appender.append(column.getInteger(row));
                    case DATE -> appender.appendEpochDays(column.getDate(row));
                    case DOUBLE -> appender.append(column.getDouble(row));
                    case VARCHAR -> appender.append(column.getString(row));
                }
            }
            appender.endRow();
        }
    }

    private static String stagedType(TpchColumn<?> column) {
        String type = column.getType().getBase().name();
        return type.equals("IDENTIFIER") ? "BIGINT" : type;
    }
}
