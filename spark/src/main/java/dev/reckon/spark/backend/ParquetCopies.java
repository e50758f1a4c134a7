package dev.reckon.spark.backend;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.reckon.engine.analyze.Versions;
import dev.reckon.engine.backend.MappedColumns;
import dev.reckon.engine.catalog.DataFile;
import dev.reckon.engine.catalog.FileTable;
import dev.reckon.engine.catalog.Fingerprints;
import dev.reckon.engine.embedded.DuckDbErrors;
import dev.reckon.engine.embedded.DuckDbText;
import dev.reckon.engine.embedded.EmbeddedDuckDb;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.stats.sketch.SketchColumn;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.spark.util.ShutdownHookManager;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;

/**
 * Parquet copies of the files that Spark would not read as the other engines do, such as all CSV. DuckDB writes them
 * from the catalog's own reading of each file, into a folder that only the user can open and that goes with this object.
 */
final class ParquetCopies implements AutoCloseable {
    /** Where the copies go. On a cluster, the executors must see it under the same path. */
    private static final String FOLDER = "spark.reckon.copies";

    private record Copy(DataFile source, String version, ImmutableBitSet columns, Path path) {}

    private final EmbeddedDuckDb duckDb = new EmbeddedDuckDb();
    private final ListMultimap<Path, Copy> bySource = ArrayListMultimap.create();
    private @Nullable Path folder;
    private boolean kept;

    /** A copy that has these columns. Others are left out, as a bad value in one must not fail the query. */
    synchronized Path of(FileTable table, DataFile file, ImmutableBitSet columns) {
        String version = Versions.of(table, file);
        List<Copy> copies = bySource.get(file.path());
        ImmutableBitSet all = columns;
        for (Copy copy : copies.reversed()) {
            if (copy.version().equals(version)) {
                if (copy.columns().contains(columns)) {
                    return copy.path();
                }
                all = all.union(copy.columns());
            }
        }
        // A query that still reads one of these cannot end well anyway, as its file has changed.
        copies.removeIf(copy -> !kept
                && !Fingerprints.isUnchanged(copy.source())
                && copy.path().toFile().delete());
        copies.add(new Copy(file, version, all, write(table, file, all)));
        return copies.getLast().path();
    }

    /** Whether some of these columns are a rollup's sketches, which lie beside its files. */
    static boolean anyMapped(FileTable table, ImmutableBitSet columns) {
        return table instanceof MappedColumns sketches && columns.anyMatch(sketches::isMapped);
    }

    /** Leaves the copies for the JVM's end to remove. */
    synchronized void keepUntilExit() {
        kept = true;
    }

    private Path write(FileTable table, DataFile file, ImmutableBitSet columns) {
        Path target = folder().resolve(UUID.randomUUID() + ".parquet");
        List<String> items = new ArrayList<>();
        StringBuilder from = new StringBuilder(table.duckDbScan(
                        List.of(file), column -> columns.get(column) && !anyMapped(table, ImmutableBitSet.of(column))))
                .append(" AS stored");
        try (DuckDBConnection connection = duckDb.connect();
                Statement statement = connection.createStatement()) {
            for (int column : columns) {
                String name = DuckDbText.identifier(table.columns().get(column).name());
                if (table instanceof MappedColumns sketches && sketches.isMapped(column)) {
                    String loaded = "sketches_" + column;
                    statement.execute("CREATE OR REPLACE TABLE " + loaded + " (sketch BLOB)");
                    load(sketches.open(file, column), connection.createAppender(loaded));
                    from.append(" POSITIONAL JOIN ").append(loaded);
                    items.add(loaded + ".sketch AS " + name);
                } else {
                    items.add("stored." + name);
                }
            }
            statement.execute("COPY (SELECT %s FROM %s) TO %s (FORMAT parquet)"
                    .formatted(
                            items.isEmpty() ? "TRUE" : String.join(", ", items),
                            from,
                            DuckDbText.literal(target.toString())));
            return target;
        } catch (SQLException e) {
            throw DuckDbErrors.translate(e);
        }
    }

    private static void load(SketchColumn sketches, DuckDBAppender appender) throws SQLException {
        try (appender) {
            for (int row = 0; row < sketches.size(); row++) {
                MemorySegment sketch = sketches.get(row);
                appender.beginRow();
                (sketch == null ? appender.appendNull() : appender.append(sketch.toArray(ValueLayout.JAVA_BYTE)))
                        .endRow();
            }
        }
    }

    private Path folder() {
        if (folder == null) {
            Path parent = Path.of(System.getProperty(FOLDER, System.getProperty("java.io.tmpdir")));
            try {
                folder = Files.createTempDirectory(parent, "reckon-copies-");
            } catch (IOException e) {
                throw ReckonException.ofFile(parent, e);
            }
            // So that a program that is interrupted leaves no copy of the user's data either.
            ShutdownHookManager.registerShutdownDeleteDir(folder.toFile());
        }
        return folder;
    }

    @Override
    public synchronized void close() {
        try (duckDb) {
            if (folder != null && !kept && Files.exists(folder)) {
                MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
            }
        } catch (IOException e) {
            throw ReckonException.ofFile(Objects.requireNonNull(folder), e);
        }
    }
}
