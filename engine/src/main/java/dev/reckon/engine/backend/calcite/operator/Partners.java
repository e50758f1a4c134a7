package dev.reckon.engine.backend.calcite.operator;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The right input of a join, as its method finds rows there. What each type of join returns is {@link JoinCursor}'s. */
interface Partners extends AutoCloseable {
    /** The right rows whose keys match those of the next left row. */
    List<Object[]> of(Object[] left);

    /**
     * One more right row that neither the next left row nor any later one can match, or null if there is none yet. In
     * the end each right row comes out here once. Only joins that pad their left side ask.
     *
     * @param left null once the left input has ended
     */
    default Object @Nullable [] retire(Object @Nullable [] left) {
        throw new UnsupportedOperationException();
    }

    /** Whether no left row can have a partner. It may read the whole input to find out. */
    default boolean isEmpty() {
        return false;
    }

    @Override
    default void close() {}
}
