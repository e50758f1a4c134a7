package dev.reckon.engine.backend.calcite.operator;

import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.Enumerator;
import org.jspecify.annotations.Nullable;

/** An operator's input. It is open only from its first row to its last, so a failure leaves no file or thread behind. */
public final class Input implements AutoCloseable {
    private final Enumerable<Object[]> rows;
    private @Nullable Enumerator<Object[]> cursor;
    private boolean done;

    /** Opens nothing yet. */
    public Input(Enumerable<Object[]> rows) {
        this.rows = rows;
    }

    void open() {
        if (cursor == null && !done) {
            cursor = rows.enumerator();
        }
    }

    /** The next row, or null at the end and ever after. */
    public Object @Nullable [] next() {
        open();
        if (cursor != null && cursor.moveNext()) {
            return cursor.current();
        }
        close();
        return null;
    }

    @Override
    public void close() {
        Enumerator<Object[]> closing = cursor;
        cursor = null;
        done = true;
        if (closing != null) {
            closing.close();
        }
    }
}
