package dev.reckon.engine.analyze;

import dev.reckon.engine.analyze.read.Fields;
import dev.reckon.engine.catalog.CatalogTable;
import dev.reckon.engine.catalog.FileTable;
import dev.reckon.stats.value.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Rows that are summarized, and go out of date, as one: a file, or a whole table that has no files.
 *
 * @param name stays the same when the rows change
 * @param version changes with them, as surely as the evidence says
 * @param partitionValues as {@link DataFile#partitionValues} has them
 */
public record Source(
        String name, String version, Evidence evidence, long bytes, List<@Nullable Object> partitionValues) {
    /** What an unchanged version says of the rows. */
    public enum Evidence {
        /** They are the same: it covers a size, modification and change times and an inode, or an ETag. */
        FINGERPRINT,
        /** They are most likely the same, so they are not read again, but give no facts. */
        SIZE_AND_TIME,
        /** They have not changed much. ANALYZE reads them again. */
        HINT
    }

    /** All of a table's, in order. */
    static List<Source> of(CatalogTable table) {
        return switch (table) {
            case FileTable files ->
                files.files().parallelStream()
                        .map(file -> new Source(
                                file.name(),
                                Versions.of(files, file),
                                Evidence.FINGERPRINT,
                                file.fingerprint().size(),
                                file.partitionValues()))
                        .toList();
            case RemoteTable remote -> remote.sources();
            case StreamedTable streamed -> List.of(whole(table.name(), Versions.of(streamed)));
            default -> List.of();
        };
    }

    /** All the rows of a table that has no files. */
    public static Source whole(String table, String version) {
        return new Source(table, version, Evidence.HINT, 0, List.of());
    }

    /** Whether these are the sources of a table that has no files. */
    public static boolean isWhole(List<Source> sources) {
        return sources.size() == 1 && sources.getFirst().evidence == Evidence.HINT;
    }

    static List<Integer> partitionColumnsOf(CatalogTable table) {
        return switch (table) {
            case FileTable files -> files.partitionColumns();
            case RemoteTable remote -> remote.partitionColumns();
            default -> List.of();
        };
    }

    /** The value of each partition column, by its position among the table's columns. */
    public Map<Integer, @Nullable Value> constantsIn(CatalogTable table) {
        Map<Integer, @Nullable Value> constants = new HashMap<>();
        partitionColumnsOf(table).forEach(column -> constants.put(column, constant(table, column)));
        return constants;
    }

    @Nullable
    Value constant(CatalogTable table, int column) {
        Object value = partitionValues.get(partitionColumnsOf(table).indexOf(column));
        return value == null
                ? null
                : Fields.typeOf(table.columns().get(column).type())
                        .fromJava(value)
                        .orElseThrow();
    }
}
