package dev.reckon.engine.catalog.format;

import dev.reckon.engine.catalog.Column;
import dev.reckon.engine.catalog.ColumnType;
import dev.reckon.engine.catalog.Names;
import dev.reckon.engine.embedded.DuckDbText;
import dev.reckon.engine.embedded.EmbeddedDuckDb;
import dev.reckon.engine.error.ReckonException;
import java.io.IOException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.parquet.format.SchemaElement;
import org.jspecify.annotations.Nullable;

/** Reads the footers of a table's Parquet files. Files may differ in their columns, which are matched by name. */
public final class ParquetLayouts {
    private static final Pattern DECIMAL = Pattern.compile("DECIMAL\\((\\d+), ?(\\d+)\\)");

    private record Stored(String name, String type) {}

    private final EmbeddedDuckDb duckDb;

    /** Reads through this database. */
    public ParquetLayouts(EmbeddedDuckDb duckDb) {
        this.duckDb = duckDb;
    }

    /** The layout of some files, with the declared columns or else those that they have. */
    public Layout of(List<Path> files, Optional<List<Column>> declared) {
        List<String> schemas = schemas(files);
        Map<String, Path> examples = new LinkedHashMap<>();
        for (int i = 0; i < files.size(); i++) {
            examples.putIfAbsent(schemas.get(i), files.get(i));
        }
        Map<String, List<Stored>> stored = new HashMap<>();
        examples.forEach((schema, file) -> stored.put(schema, describe(List.of(file))));
        List<Column> columns = declared.orElseGet(() -> (stored.size() == 1
                        ? stored.values().iterator().next()
                        : describe(examples.values()))
                .stream()
                        .map(column -> new Column(column.name(), typeOf(column.type()), false))
                        .toList());
        Map<String, Reading> readings = new HashMap<>();
        stored.forEach((schema, held) -> readings.put(schema, reading(held, columns, stored.size() > 1)));
        for (Column column : columns) {
            if (readings.values().stream().noneMatch(reading -> reading.values().containsKey(column.name()))) {
                throw new ReckonException(files.getFirst() + ": The file has no column '" + column.name()
                        + "', which schema.sql declares");
            }
        }
        return Layout.of(columns, schemas.stream().map(readings::get).toList(), List.of());
    }

    /** For each file, a text that is equal where they can be read alike. */
    private static List<String> schemas(List<Path> files) {
        if (files.size() == 1) {
            return List.of("");
        }
        Map<List<SchemaElement>, String> texts = new ConcurrentHashMap<>();
        return files.parallelStream()
                .map(file -> {
                    try {
                        return texts.computeIfAbsent(ParquetFooter.schemaOf(file), ParquetLayouts::text);
                    } catch (ClosedByInterruptException _) {
                        throw new CancellationException("reading was interrupted");
                    } catch (IOException _) {
                        // It stands alone, so DuckDB describes it, or says what is wrong with it.
                        return file.toString();
                    }
                })
                .toList();
    }

    /** The order within a struct shows in its text, so only a flat schema may be sorted. */
    private static String text(List<SchemaElement> schema) {
        boolean flat = schema.stream().skip(1).allMatch(element -> element.getNum_children() == 0);
        Stream<String> elements = schema.stream()
                .map(element -> Arrays.<@Nullable Object>asList(
                                DuckDbText.identifier(element.getName()),
                                element.getType(),
                                element.getNum_children(),
                                element.getConverted_type(),
                                element.getScale(),
                                element.getPrecision(),
                                element.getLogicalType())
                        .toString());
        return (flat ? elements.sorted() : elements).collect(Collectors.joining());
    }

    private List<Stored> describe(Collection<Path> files) {
        return duckDb.query(
                "DESCRIBE SELECT * FROM read_parquet(" + DuckDbText.filesToRead(files)
                        + ", union_by_name = true, hive_partitioning = false)",
                row -> new Stored(row.getString("column_name"), row.getString("column_type")));
    }

    /** DuckDB reads all files of one list in the types of the first, so where schemas differ a reading names its own. */
    private static Reading reading(List<Stored> held, List<Column> columns, boolean amongOthers) {
        Map<String, Stored> byKey = new HashMap<>();
        held.forEach(stored -> byKey.put(Names.key(stored.name()), stored));
        Map<String, String> values = new LinkedHashMap<>();
        for (Column column : columns) {
            Stored stored = byKey.get(Names.key(column.name()));
            if (stored != null) {
                String value = DuckDbText.identifier(stored.name());
                boolean sameType = stored.type().equals(column.type().toString().replace(" ", ""));
                String own = amongOthers ? "CAST(" + value + " AS " + stored.type() + ")" : value;
                values.put(column.name(), sameType ? value : "CAST(" + own + " AS " + column.type() + ")");
            }
        }
        return new Reading("read_parquet", "", values, "");
    }

    /** Lists, structs and other types that queries cannot compute with are read as text. */
    private static ColumnType typeOf(String duckDbType) {
        Matcher decimal = DECIMAL.matcher(duckDbType);
        if (decimal.matches()) {
            return ColumnType.decimal(Integer.parseInt(decimal.group(1)), Integer.parseInt(decimal.group(2)));
        }
        return switch (duckDbType) {
            case "FLOAT" -> ColumnType.of(SqlTypeName.REAL);
            case "UBIGINT", "HUGEINT" -> ColumnType.decimal(ColumnType.MAX_DECIMAL_DIGITS, 0);
            case "TIMESTAMP WITH TIME ZONE", "TIMESTAMP_NS", "TIMESTAMP_MS", "TIMESTAMP_S" ->
                ColumnType.of(SqlTypeName.TIMESTAMP);
            default -> ColumnType.named(duckDbType).orElse(ColumnType.of(SqlTypeName.VARCHAR));
        };
    }
}
