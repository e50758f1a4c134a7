package dev.reckon.engine;

import dev.reckon.engine.backend.Rows;
import dev.reckon.optimizer.explain.ExplainFormat;
import java.util.List;

/** What a statement gives. */
public sealed interface Result {
    /** Rows, which the caller closes, and the names of their columns. */
    record Table(List<String> columnNames, Rows rows) implements Result {}

    /** A plan, written out. */
    record Explained(String text, ExplainFormat format) implements Result {}

    /** A sentence on what was done, and the number of rows that were written. */
    record Done(String message, long rowsWritten) implements Result {}
}
