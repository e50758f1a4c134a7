package dev.reckon.engine.catalog.folder;

import com.google.common.base.CharMatcher;
import dev.reckon.engine.catalog.Column;
import dev.reckon.engine.catalog.ColumnType;
import dev.reckon.engine.catalog.Names;
import dev.reckon.engine.catalog.Values;
import dev.reckon.engine.embedded.DuckDbText;
import dev.reckon.engine.error.ReckonException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/** The columns and values that a table's {@code key=value} folders give, spelled as Hive spells them. */
public final class Partitions {
    /** The value that stands for NULL. */
    public static final String NULL = "__HIVE_DEFAULT_PARTITION__";

    private static final List<String> NULL_UNLESS_TEXT = List.of("", "NULL");
    private static final Pattern NO_ESCAPE = Pattern.compile("%(?!\\p{XDigit}{2})");

    /** DuckDB ends a folder's value at these, so its rows would not have the value that plans rely on. */
    private static final CharMatcher MISREAD = CharMatcher.anyOf("?\\\n");

    /** A folder's key as it is written, and its value. */
    private record Pair(String key, String value) {}

    private final List<Path> files;
    private final List<String> keys;
    private final List<List<String>> texts = new ArrayList<>();
    private final List<Column> columns = new ArrayList<>();

    /** Of some files under a folder, of which only the names are used. Declared columns keep their types. */
    public Partitions(Path table, List<Path> files, List<Column> declared) {
        this.files = files;
        this.keys = files.isEmpty() ? List.of() : keysOf(pairs(table.relativize(files.getFirst())));
        if (keys.stream().map(key -> Names.key(decode(key))).distinct().count() < keys.size()) {
            throw new ReckonException(files.getFirst() + ": Two of its folders give the same column");
        }
        for (Path file : files) {
            List<Pair> pairs = pairs(table.relativize(file));
            if (!keys.equals(keysOf(pairs))) {
                throw new ReckonException("%s: The file is partitioned by %s, but %s by %s"
                        .formatted(file, keysOf(pairs), files.getFirst(), keys));
            }
            texts.add(pairs.stream().map(Pair::value).toList());
        }
        for (String key : keys) {
            columns.add(declared.stream()
                    .filter(column -> column.name().equalsIgnoreCase(decode(key)))
                    .findFirst()
                    .orElseGet(() -> new Column(decode(key), inferType(keys.indexOf(key)), false)));
            if (columns.getLast().type().name() == SqlTypeName.VARBINARY) {
                throw new ReckonException(table + ": A folder's name cannot give the binary column "
                        + columns.getLast().name());
            }
        }
    }

    /** The partition columns, outermost folder first. */
    public List<Column> columns() {
        return columns;
    }

    public boolean gives(Column column) {
        return columns.stream().anyMatch(given -> given.name().equalsIgnoreCase(column.name()));
    }

    /** As {@link dev.reckon.engine.catalog.DataFile#partitionValues} has them, of the file at a position. */
    public List<@Nullable Object> values(int file) {
        List<@Nullable Object> values = new ArrayList<>();
        for (int i = 0; i < keys.size(); i++) {
            String text = texts.get(file).get(i);
            Column column = columns.get(i);
            values.add(
                    isNull(text, column.type())
                            ? null
                            : Values.parse(text, column.type())
                                    .orElseThrow(() ->
                                            new ReckonException("%s: The folder's value '%s' for %s is not of type %s"
                                                    .formatted(files.get(file), text, column.name(), column.type()))));
        }
        return Collections.unmodifiableList(values);
    }

    /** DuckDB's SQL for each partition column, by name, over a reader that gives the folders' values as text. */
    Map<String, String> duckDbValues() {
        Map<String, String> values = new LinkedHashMap<>();
        for (int i = 0; i < keys.size(); i++) {
            Column column = columns.get(i);
            String text = DuckDbText.identifier(keys.get(i));
            if (column.type().name() != SqlTypeName.VARCHAR) {
                for (String marker : NULL_UNLESS_TEXT) {
                    text = "nullif(" + text + ", '" + marker + "')";
                }
                // DuckDB takes no sign before a year of five digits.
                text = anyHasAPlus(i) ? "ltrim(" + text + ", '+')" : text;
            }
            values.put(column.name(), "CAST(" + text + " AS " + column.type() + ")");
        }
        return values;
    }

    /** DuckDB takes a value from every folder of a path, so one above the table would hide a column of its name. */
    void checkFoldersAbove(Path table, List<Column> all) {
        if (!keys.isEmpty()) {
            List<String> names = all.stream().map(Column::name).toList();
            for (String key : keysOf(pairs(table.resolve("file")))) {
                if (Names.find(key, names).isPresent()) {
                    throw new ReckonException(
                            table + ": The table has a column " + key + " and lies in a folder named " + key + "=...");
                }
            }
        }
    }

    /** Integers and dates only if they are written in the one usual way, so that 07 and 7 stay two partitions. */
    private ColumnType inferType(int key) {
        return Stream.of(SqlTypeName.BIGINT, SqlTypeName.DATE)
                .map(ColumnType::of)
                .filter(type -> {
                    List<String> given = texts.stream()
                            .map(file -> file.get(key))
                            .filter(text -> !isNull(text, type))
                            .toList();
                    return !given.isEmpty()
                            && given.stream()
                                    .allMatch(text -> Values.parse(text, type)
                                            .map(Object::toString)
                                            .equals(Optional.of(text)));
                })
                .findFirst()
                .orElse(ColumnType.of(SqlTypeName.VARCHAR));
    }

    private boolean anyHasAPlus(int key) {
        return texts.stream().anyMatch(file -> file.get(key).startsWith("+"));
    }

    private static List<String> keysOf(List<Pair> pairs) {
        return pairs.stream().map(Pair::key).toList();
    }

    private static boolean isNull(String text, ColumnType type) {
        return text.equals(NULL) || (type.name() != SqlTypeName.VARCHAR && NULL_UNLESS_TEXT.contains(text));
    }

    private static List<Pair> pairs(Path file) {
        List<Pair> pairs = new ArrayList<>();
        for (int i = 0; i < file.getNameCount() - 1; i++) {
            String folder = file.getName(i).toString();
            int equals = folder.indexOf('=');
            if (equals > 0) {
                if (MISREAD.matchesAnyOf(folder) || folder.lastIndexOf('=') > equals) {
                    throw new ReckonException(file
                            + ": In a partition's value, write = as %3D, ? as %3F, \\ as %5C and a line break as %0A");
                }
                pairs.add(new Pair(folder.substring(0, equals), decode(folder.substring(equals + 1))));
            }
        }
        return pairs;
    }

    private static String decode(String text) {
        return URLDecoder.decode(NO_ESCAPE.matcher(text).replaceAll("%25").replace("+", "%2B"), StandardCharsets.UTF_8);
    }
}
