package dev.reckon.engine.backend.calcite.operator;

import java.util.Objects;
import java.util.function.Supplier;
import org.apache.calcite.linq4j.AbstractEnumerable;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.Enumerator;
import org.apache.calcite.linq4j.Linq4j;
import org.jspecify.annotations.Nullable;

/** An enumerator that only has to say what its next row is. */
abstract class RowCursor implements Enumerator<Object[]> {
    private Object @Nullable [] current;

    /** The next row, or null at the end and ever after. */
    abstract Object @Nullable [] fetch();

    static Enumerable<Object[]> enumerable(Supplier<? extends Enumerator<Object[]>> open) {
        return new AbstractEnumerable<>() {
            @Override
            public Enumerator<Object[]> enumerator() {
                return open.get();
            }
        };
    }

    /** Rows that are computed all at once, when they are enumerated. */
    static Enumerable<Object[]> deferred(Supplier<? extends Iterable<Object[]>> rows) {
        return enumerable(() -> Linq4j.iterableEnumerator(rows.get()));
    }

    @Override
    public final boolean moveNext() {
        current = fetch();
        return current != null;
    }

    @Override
    public final Object[] current() {
        return Objects.requireNonNull(current);
    }

    @Override
    public final void reset() {
        throw new UnsupportedOperationException();
    }
}
