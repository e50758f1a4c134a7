package dev.reckon.optimizer.interpret.range;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** What each column of some rows may hold. A column is worked out when it is first asked for. Used by one thread. */
public final class RowBounds {
    private final @Nullable ValueSet[] columns;
    private final IntFunction<ValueSet> source;

    public RowBounds(int width, IntFunction<ValueSet> source) {
        this.columns = new ValueSet[width];
        this.source = source;
    }

    public int width() {
        return columns.length;
    }

    public ValueSet column(int index) {
        ValueSet values = columns[index];
        if (values == null) {
            values = source.apply(index);
            columns[index] = values;
        }
        return values;
    }

    /** These columns, and then another row's. */
    public RowBounds beside(RowBounds right) {
        return new RowBounds(width() + right.width(), i -> i < width() ? column(i) : right.column(i - width()));
    }

    /** Bounds that can be narrowed without touching these. */
    RowBounds copy() {
        return new RowBounds(width(), this::column);
    }

    /** Narrows a column, and says whether anything is left of it. */
    @CanIgnoreReturnValue
    boolean restrict(int index, ValueSet allowed) {
        ValueSet narrowed = column(index).intersect(allowed);
        columns[index] = narrowed;
        return !narrowed.isEmpty();
    }
}
