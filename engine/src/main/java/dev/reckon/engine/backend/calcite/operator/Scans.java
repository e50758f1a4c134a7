package dev.reckon.engine.backend.calcite.operator;

import dev.reckon.engine.analyze.read.BatchCursor;
import dev.reckon.engine.backend.calcite.value.Batches;
import dev.reckon.engine.catalog.Column;
import dev.reckon.engine.embedded.EmbeddedDuckDb;
import dev.reckon.stats.vector.Batch;
import java.util.List;
import org.apache.calcite.linq4j.Enumerable;
import org.jspecify.annotations.Nullable;

/** Reads files through DuckDB, which does nothing else in this engine. */
public final class Scans {
    private Scans() {}

    /** Some columns of a DuckDB relation, in its order. */
    public static Enumerable<Object[]> of(
            EmbeddedDuckDb duckDb, String relation, List<Column> columns, Execution execution) {
        return RowCursor.enumerable(() -> new RowCursor() {
            private final BatchCursor batches = new BatchCursor(duckDb, relation, columns);
            private Object[][] rows = {};
            private int next;
            private boolean done;

            @Override
            Object @Nullable [] fetch() {
                if (next == rows.length && !done) {
                    execution.check();
                    Batch batch = batches.next();
                    done = batch == null;
                    rows = batch == null ? new Object[0][] : Batches.rows(batch);
                    next = 0;
                }
                return done ? null : rows[next++];
            }

            @Override
            public void close() {
                batches.close();
            }
        });
    }
}
