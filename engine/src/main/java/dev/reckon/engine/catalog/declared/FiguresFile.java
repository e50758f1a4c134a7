package dev.reckon.engine.catalog.declared;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reckon.engine.catalog.Column;
import dev.reckon.engine.catalog.DeclaredFigures;
import dev.reckon.engine.catalog.DeclaredFigures.ColumnFigures;
import dev.reckon.engine.catalog.Names;
import dev.reckon.engine.catalog.Values;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.engine.text.JsonText;
import dev.reckon.engine.text.TextFiles;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The figures of a {@code statistics.json}: {@code {"t": {"rows": 9, "columns": {"c": {"distinct": 3}}}}}. */
public final class FiguresFile {
    /** The file's name within a catalog's folder. */
    public static final String NAME = "statistics.json";

    private final Path file;
    private final Map<String, JsonNode> tables;

    /** Reads the file, and checks that it speaks only of these tables. */
    public FiguresFile(Path file, Collection<String> tableNames) {
        this.file = file;
        this.tables =
                members(JsonText.parse(TextFiles.read(file), file.toString()), "the top level", "table", tableNames);
    }

    /** The figures of one table, if the file has any. */
    public Optional<DeclaredFigures> of(String table, List<Column> columns) {
        JsonNode declared = tables.get(table);
        if (declared == null) {
            return Optional.empty();
        }
        Map<String, JsonNode> figures = members(declared, table, "figure", List.of("rows", "columns"));
        Double rows = count(figures.get("rows"), table + ".rows");
        if (rows == null) {
            throw error(table, "\"rows\" is missing");
        }
        List<String> names = columns.stream().map(Column::name).toList();
        Map<String, ColumnFigures> byColumn = new LinkedHashMap<>();
        JsonNode nodes = figures.get("columns");
        if (nodes != null) {
            members(nodes, table + ".columns", "column", names)
                    .forEach((name, node) -> byColumn.put(
                            name, columnFigures(node, columns.get(names.indexOf(name)), table + "." + name)));
        }
        return Optional.of(new DeclaredFigures(rows, byColumn));
    }

    private ColumnFigures columnFigures(JsonNode node, Column column, String place) {
        Map<String, JsonNode> figures = members(node, place, "figure", List.of("distinct", "nulls", "min", "max"));
        return new ColumnFigures(
                count(figures.get("distinct"), place + ".distinct"),
                count(figures.get("nulls"), place + ".nulls"),
                bound(figures.get("min"), column, place + ".min"),
                bound(figures.get("max"), column, place + ".max"));
    }

    private @Nullable Double count(@Nullable JsonNode node, String place) {
        if (node == null) {
            return null;
        }
        if (!node.isNumber() || node.doubleValue() < 0 || !Double.isFinite(node.doubleValue())) {
            throw error(place, "Expected a number that is not negative but found " + node);
        }
        return node.doubleValue();
    }

    private @Nullable Object bound(@Nullable JsonNode node, Column column, String place) {
        return node == null
                ? null
                : Values.parse(node.asText(), column.type())
                        .orElseThrow(() -> error(place, node + " is not a value of type " + column.type()));
    }

    private Map<String, JsonNode> members(JsonNode node, String place, String kind, Collection<String> known) {
        if (!node.isObject()) {
            throw error(place, "Expected an object in { }");
        }
        Map<String, JsonNode> members = new LinkedHashMap<>();
        for (Map.Entry<String, JsonNode> member : node.properties()) {
            String name = Names.find(member.getKey(), known)
                    .orElseThrow(() -> error(place, Names.unknown(kind, member.getKey(), known)));
            if (!member.getValue().isNull()) {
                members.put(name, member.getValue());
            }
        }
        return members;
    }

    private ReckonException error(String place, String cause) {
        return new ReckonException(file + ", at " + place + ": " + cause);
    }
}
