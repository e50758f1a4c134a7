package dev.reckon.engine.layout;

import static java.util.stream.Collectors.joining;

import dev.reckon.engine.backend.Rows;
import dev.reckon.engine.catalog.Column;
import dev.reckon.engine.catalog.ColumnType;
import dev.reckon.engine.catalog.FileTable;
import dev.reckon.engine.catalog.Names;
import dev.reckon.engine.catalog.declared.SchemaFile;
import dev.reckon.engine.embedded.DuckDbErrors;
import dev.reckon.engine.embedded.DuckDbText;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.stats.store.Disk;
import dev.reckon.stats.store.Draft;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeName;

/**
 * Writes a new table into a catalog's folder, as Parquet. It is written under a hidden name and then renamed, so it is
 * there whole or not at all, and it never replaces anything.
 */
public final class TableWriter {
    private static final Pattern FOLDER_NAME = Pattern.compile("[\\p{L}\\p{N}_][\\p{L}\\p{N}_ -]*");

    private final String name;
    private final Path catalog;
    private final Path target;
    private final Map<String, List<String>> options;

    /** Fills the staged table. */
    private interface Source {
        void loadInto(Staging staging) throws SQLException;
    }

    /** A writer of one table, with the options of its WITH clause. */
    public TableWriter(Path catalog, String name, Map<String, List<String>> options) {
        if (!FOLDER_NAME.matcher(name).matches()) {
            throw new ReckonException(
                    "A new table's name may have only letters, digits, spaces, _ and -, unlike " + name);
        }
        for (String option : options.keySet()) {
            if (!Layout.OPTIONS.contains(option)) {
                throw new ReckonException(Names.unknown("option", option, Layout.OPTIONS));
            }
        }
        this.name = name;
        this.catalog = catalog;
        this.target = catalog.resolve(name);
        this.options = options;
    }

    /**
     * Writes the rows of a query, which starts only once all else is found in order, and returns their number.
     *
     * @param names those of the query's columns
     */
    public long write(List<String> names, RelDataType rowType, Supplier<Rows> query) {
        List<Column> columns = new ArrayList<>();
        for (String column : names) {
            if (Names.find(column, names.subList(0, columns.size())).isPresent()) {
                throw new ReckonException("Table %s would have two columns named %s".formatted(name, column));
            }
            RelDataType type = rowType.getFieldList().get(columns.size()).getType();
            columns.add(new Column(column, storedType(column, type), false));
        }
        return write(columns, List.of(), false, staging -> {
            try (Rows rows = query.get()) {
                staging.load(rows);
            }
        });
    }

    /** Writes the rows and the keys of another table. Rows that the layout leaves in no order are shuffled. */
    void copyShuffled(FileTable source) {
        write(source.columns(), source.declaredKeys().unique(), true, staging -> staging.load(source));
    }

    private long write(List<Column> columns, List<List<String>> keys, boolean shuffled, Source source) {
        Layout layout = Layout.of(options, columns);
        FilePlacer placer = new FilePlacer(columns, layout);
        checkAbsent();
        String draftName = target.toString();
        try (Staging staging = new Staging(columns);
                Draft draft = Draft.in(catalog)) {
            draftName = draft.path().toString();
            source.loadInto(staging);
            long rows = staging.export(layout, placer, shuffled, Files.createDirectory(draft.path()));
            Files.writeString(draft.path().resolve(SchemaFile.OWN_NAME), declaration(columns, keys));
            Disk.forceAll(draft.path());
            checkAbsent();
            // Should a table get there first even so, renaming fails, as its folder is not empty.
            draft.moveTo(target);
            Disk.force(catalog);
            return rows;
        } catch (IOException e) {
            throw ReckonException.ofFile(target, e);
        } catch (SQLException e) {
            throw new ReckonException(
                    String.valueOf(DuckDbErrors.translate(e).getMessage()).replace(draftName, target.toString()), e);
        }
    }

    private void checkAbsent() {
        if (Files.exists(target, LinkOption.NOFOLLOW_LINKS)) {
            throw new ReckonException(target + " exists already");
        }
    }

    private static ColumnType storedType(String column, RelDataType type) {
        return switch (type.getSqlTypeName()) {
            case DECIMAL -> ColumnType.decimal(type.getPrecision(), type.getScale());
            case CHAR, NULL -> ColumnType.of(SqlTypeName.VARCHAR);
            case BINARY -> ColumnType.of(SqlTypeName.VARBINARY);
            case FLOAT -> ColumnType.of(SqlTypeName.DOUBLE);
            case BOOLEAN, TINYINT, SMALLINT, INTEGER, BIGINT, REAL, DOUBLE, VARCHAR, VARBINARY, DATE, TIME, TIMESTAMP ->
                ColumnType.of(type.getSqlTypeName());
            default ->
                throw new ReckonException(
                        "Column %s is of type %s, which a table cannot hold. Cast it.".formatted(column, type));
        };
    }

    private String declaration(List<Column> columns, List<List<String>> keys) {
        List<String> lines = new ArrayList<>();
        for (Column column : columns) {
            lines.add(DuckDbText.identifier(column.name()) + " " + column.type()
                    + (column.declaredNotNull() ? " NOT NULL" : ""));
        }
        keys.forEach(
                key -> lines.add(key.stream().map(DuckDbText::identifier).collect(joining(", ", "UNIQUE (", ")"))));
        String with = options.entrySet().stream()
                .map(option -> option.getKey() + " = " + value(option.getKey(), option.getValue()))
                .collect(joining(", ", " WITH (", ")"));
        return "CREATE TABLE %s (\n  %s\n)%s;\n"
                .formatted(DuckDbText.identifier(name), String.join(",\n  ", lines), options.isEmpty() ? "" : with);
    }

    private static String value(String option, List<String> items) {
        return option.equals(Layout.BUCKET_COUNT)
                ? items.getFirst()
                : items.stream().map(DuckDbText::literal).collect(joining(", ", "ARRAY[", "]"));
    }
}
