package dev.reckon.engine.backend.calcite.operator;

import dev.reckon.engine.analyze.read.BatchCursor;
import dev.reckon.engine.backend.Rows;
import dev.reckon.engine.backend.calcite.value.Batches;
import dev.reckon.engine.backend.calcite.value.Datums;
import dev.reckon.engine.catalog.Column;
import dev.reckon.engine.embedded.EmbeddedDuckDb;
import dev.reckon.stats.vector.Batch;
import java.util.List;
import java.util.function.Supplier;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.type.RelDataType;
import org.jspecify.annotations.Nullable;

/** Where rows come from: files, which DuckDB reads, or the part of the plan that another back end runs. */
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

    /** The rows of a query that another back end starts each time they are read. */
    public static Enumerable<Object[]> of(Supplier<Rows> query, Execution execution) {
        return RowCursor.enumerable(() -> new RowCursor() {
            private final Rows rows = query.get();
            private final List<RelDataType> types = RelOptUtil.getFieldTypeList(rows.rowType());
            private final Execution.Watch watch = execution.watch(rows::cancel);
            private boolean done;

            @Override
            Object @Nullable [] fetch() {
                done = done || !rows.next();
                if (done) {
                    return null;
                }
                Object[] row = new Object[types.size()];
                for (int field = 0; field < row.length; field++) {
                    row[field] = Datums.of(rows.get(field), types.get(field));
                }
                return row;
            }

            @Override
            public void close() {
                watch.close();
                rows.close();
            }
        });
    }
}
