package dev.reckon.engine.rollup.build;

import static java.util.stream.Collectors.joining;

import dev.reckon.engine.backend.Rows;
import dev.reckon.engine.embedded.Appending;
import dev.reckon.engine.embedded.DuckDbErrors;
import dev.reckon.engine.embedded.DuckDbText;
import dev.reckon.engine.embedded.EmbeddedDuckDb;
import dev.reckon.engine.rollup.level.Level;
import dev.reckon.engine.rollup.store.LevelTable;
import dev.reckon.engine.rollup.store.Part;
import dev.reckon.stats.sketch.SketchColumn;
import dev.reckon.stats.store.SectionWriter;
import dev.reckon.stats.store.Store;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;

/** Writes parts from a cursor: for levels with sketches, and for back ends that cannot write Parquet themselves. */
final class RowWriter {
    private static final long SKETCH_BYTES_OF_A_PART = 128 << 20;
    private static final String STAGED = "part";

    private final EmbeddedDuckDb duckDb;
    private final Level level;
    private final List<Integer> scalars;
    private final List<Integer> sketches;

    RowWriter(EmbeddedDuckDb duckDb, Level level) {
        this.duckDb = duckDb;
        this.level = level;
        List<Integer> all = IntStream.range(0, level.columns().size()).boxed().toList();
        this.scalars =
                all.stream().filter(column -> !level.holdsSketches(column)).toList();
        this.sketches = all.stream().filter(level::holdsSketches).toList();
    }

    /** Fills an empty folder with a part's worth of rows, from the current one on, and says whether more are left. */
    boolean write(Rows rows, Path folder) throws IOException {
        try (DuckDBConnection connection = duckDb.connect();
                Statement statement = connection.createStatement()) {
            statement.execute(scalars.stream()
                    .map(level.columns()::get)
                    .map(column -> DuckDbText.identifier(column.name()) + " " + column.type())
                    .collect(joining(", ", "CREATE TEMPORARY TABLE " + STAGED + " (", ")")));
            boolean more;
            try (DuckDBAppender appender = connection.createAppender("temp", "main", STAGED)) {
                more = sketches.isEmpty() ? copy(rows, appender, Map.of()) : copyWithSketches(rows, appender, folder);
            }
            // One thread's appends keep their order, so each row lands beside its sketches.
            statement.execute("COPY %s TO %s (FORMAT parquet)"
                    .formatted(
                            STAGED, DuckDbText.literal(folder.resolve(Part.ROWS).toString())));
            return more;
        } catch (SQLException e) {
            throw DuckDbErrors.translate(e);
        }
    }

    private boolean copyWithSketches(Rows rows, DuckDBAppender appender, Path folder) throws IOException, SQLException {
        try (SectionWriter file = new Store(folder).writer(Part.SKETCHES)) {
            Map<Integer, SketchColumn.Writer> columns = new TreeMap<>();
            sketches.forEach(
                    column -> columns.put(column, new SketchColumn.Writer(file, LevelTable.sketchSection(column))));
            boolean more = copy(rows, appender, columns);
            for (SketchColumn.Writer column : columns.values()) {
                column.finish();
            }
            file.commit();
            return more;
        }
    }

    private boolean copy(Rows rows, DuckDBAppender appender, Map<Integer, SketchColumn.Writer> sketchColumns)
            throws IOException, SQLException {
        long bytes = 0;
        for (int row = 0; row < PartWriter.ROWS_OF_A_PART && bytes < SKETCH_BYTES_OF_A_PART; row++) {
            appender.beginRow();
            for (int column : scalars) {
                Appending.append(
                        appender,
                        rows.get(column),
                        level.columns().get(column).type().name());
            }
            appender.endRow();
            for (Map.Entry<Integer, SketchColumn.Writer> column : sketchColumns.entrySet()) {
                byte[] sketch = (byte[]) rows.get(column.getKey());
                column.getValue().add(sketch);
                bytes += sketch == null ? 0 : sketch.length;
            }
            if (!rows.next()) {
                return false;
            }
        }
        return true;
    }
}
