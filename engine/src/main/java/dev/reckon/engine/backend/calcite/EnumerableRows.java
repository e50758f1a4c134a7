package dev.reckon.engine.backend.calcite;

import dev.reckon.engine.backend.Rows;
import dev.reckon.engine.backend.calcite.operator.Execution;
import dev.reckon.engine.backend.calcite.operator.Input;
import dev.reckon.engine.backend.calcite.value.Datums;
import dev.reckon.engine.error.ReckonException;
import java.time.DateTimeException;
import java.util.Objects;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.rel.type.RelDataType;
import org.jspecify.annotations.Nullable;

/** The result of a compiled plan. */
final class EnumerableRows implements Rows {
    private final RelDataType rowType;
    private final Input rows;
    private final Execution execution;
    private Object @Nullable [] row;

    EnumerableRows(RelDataType rowType, Enumerable<Object[]> rows, Execution execution) {
        this.rowType = rowType;
        this.rows = new Input(rows);
        this.execution = execution;
    }

    @Override
    public RelDataType rowType() {
        return rowType;
    }

    @Override
    public boolean next() {
        row = null;
        try {
            execution.check();
            row = rows.next();
            return row != null;
        } catch (ArithmeticException | DateTimeException e) {
            throw new ReckonException("A value is out of range: " + e.getMessage(), e);
        } catch (OutOfMemoryError e) {
            throw new ReckonException("The query needs more memory than the Java heap has", e);
        } finally {
            if (row == null) {
                close();
            }
        }
    }

    @Override
    public @Nullable Object get(int column) {
        return Datums.toResult(
                Objects.requireNonNull(row, "no current row")[column],
                rowType.getFieldList().get(column).getType());
    }

    @Override
    public void cancel() {
        execution.cancel();
    }

    @Override
    public void close() {
        rows.close();
    }
}
