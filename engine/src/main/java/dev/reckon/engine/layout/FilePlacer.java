package dev.reckon.engine.layout;

import static dev.reckon.engine.catalog.folder.Partitions.NULL;

import dev.reckon.engine.backend.calcite.value.Casts;
import dev.reckon.engine.catalog.Column;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.engine.sql.ReckonTypeFactory;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/** Decides which file each row of a new table goes to: there is one for each bucket of each partition that has rows. */
final class FilePlacer {
    private static final int MAX_FILES = 100_000;

    private static final Set<SqlTypeName> UNFIT_FOR_FOLDERS =
            Set.of(SqlTypeName.REAL, SqlTypeName.DOUBLE, SqlTypeName.VARBINARY);

    private final List<Column> partitionColumns;
    private final List<Integer> keys;
    private final ToIntFunction<Object[]> bucketOf;
    private final RelDataTypeFactory types = new ReckonTypeFactory();
    private final Map<List<?>, Integer> numbers = new HashMap<>();
    private final List<String> files = new ArrayList<>();

    FilePlacer(List<Column> columns, Layout layout) {
        this.partitionColumns =
                layout.partitionedBy().stream().map(columns::get).toList();
        this.keys = Stream.concat(layout.partitionedBy().stream(), layout.bucketedBy().stream())
                .toList();
        this.bucketOf = layout.bucketOf(keys);
        if (partitionColumns.size() == columns.size()) {
            throw new ReckonException("A table needs a column that is not in " + Layout.PARTITIONED_BY);
        }
        for (Column column : partitionColumns) {
            if (UNFIT_FOR_FOLDERS.contains(column.type().name())) {
                throw new ReckonException(
                        "A table cannot be partitioned by %s, of type %s".formatted(column.name(), column.type()));
            }
        }
    }

    /** The columns that decide a row's file. */
    List<Integer> keys() {
        return keys;
    }

    /** The number of the file for a row of the {@link #keys}. */
    int fileOf(Object[] row) {
        Object[] place = Arrays.copyOf(row, partitionColumns.size() + 1);
        place[partitionColumns.size()] = bucketOf.applyAsInt(row);
        return numbers.computeIfAbsent(Arrays.asList(place), _ -> newFile(place));
    }

    /** The path of each file within the table, by number. Even a table with no rows has one. */
    List<String> files() {
        if (files.isEmpty()) {
            fileOf(new Object[keys.size()]);
        }
        return files;
    }

    private int newFile(Object[] place) {
        if (files.size() == MAX_FILES) {
            throw new ReckonException("The table would have more than " + MAX_FILES + " files. Use fewer partitions.");
        }
        StringBuilder path = new StringBuilder();
        for (int i = 0; i < partitionColumns.size(); i++) {
            Column column = partitionColumns.get(i);
            // A folder whose name starts with a dot is hidden.
            path.append(escape(column.name()).replaceFirst("^\\.", "%2E"))
                    .append('=')
                    .append(folderValue(place[i], column))
                    .append('/');
        }
        // Spark takes the digits after the last _ for the bucket.
        files.add(path + String.format(Locale.ROOT, "part_%05d.parquet", (Integer) place[partitionColumns.size()]));
        return files.size() - 1;
    }

    private String folderValue(@Nullable Object datum, Column column) {
        if (NULL.equals(datum)) {
            throw new ReckonException(
                    "%s cannot be a value of %s, as it stands for NULL".formatted(NULL, column.name()));
        }
        return datum == null ? NULL : escape(Casts.text(datum, column.type().toRelDataType(types)));
    }

    private static String escape(String text) {
        return URLEncoder.encode(text, StandardCharsets.UTF_8)
                .replace("+", "%20")
                .replace("*", "%2A");
    }
}
