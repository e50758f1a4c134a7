package dev.reckon.engine;

import dev.reckon.engine.backend.Rows;
import dev.reckon.engine.backend.TextBuffer;
import org.apache.calcite.rel.type.RelDataType;
import org.jspecify.annotations.Nullable;

/** A query that has run as far as its first row, so that most failures come before anything is shown of it. */
final class StartedRows implements Rows {
    private final Rows rows;
    private final boolean any;
    private final Runnable atEnd;
    private boolean beforeFirst = true;

    StartedRows(Rows rows, Runnable atEnd) {
        this.atEnd = atEnd;
        this.rows = rows;
        try {
            this.any = rows.next();
        } catch (RuntimeException e) {
            rows.close();
            throw e;
        }
    }

    @Override
    public RelDataType rowType() {
        return rows.rowType();
    }

    @Override
    public boolean next() {
        if (beforeFirst) {
            beforeFirst = false;
            return any;
        }
        if (!any) {
            return false;
        }
        boolean more = rows.next();
        if (!more) {
            atEnd.run();
        }
        return more;
    }

    @Override
    public @Nullable Object get(int column) {
        return rows.get(column);
    }

    @Override
    public boolean tryAppend(int column, TextBuffer text) {
        return rows.tryAppend(column, text);
    }

    @Override
    public void cancel() {
        rows.cancel();
    }

    @Override
    public void close() {
        rows.close();
    }
}
