package dev.reckon.engine.backend;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.jspecify.annotations.Nullable;

/**
 * A cursor over a running query. Only {@link #cancel()} may be called from another thread.
 *
 * <p>A value's class depends on its column's type alone, whichever engine made it:
 *
 * <ul>
 *   <li>BOOLEAN: {@code Boolean}
 *   <li>TINYINT, SMALLINT, INTEGER: {@code Integer}; BIGINT: {@code Long}
 *   <li>DECIMAL: {@code BigDecimal}, at the type's scale
 *   <li>REAL: {@code Float}; FLOAT, DOUBLE: {@code Double}
 *   <li>CHAR, VARCHAR: {@code String}; BINARY, VARBINARY: {@code byte[]}; UUID: {@code UUID}
 *   <li>DATE, TIME, TIMESTAMP: {@code LocalDate}, {@code LocalTime}, {@code LocalDateTime}; with a time zone: {@code
 *       Instant}
 *   <li>intervals of years and months: {@code Period}; of days and less: {@code Duration}
 *   <li>ROW, ARRAY, MULTISET: {@code List}; MAP: {@code Map}
 * </ul>
 */
public interface Rows extends AutoCloseable {
    /** The columns' names and types. */
    RelDataType rowType();

    /**
     * Moves to the next row, and says whether there is one.
     *
     * @throws java.util.concurrent.CancellationException once the query is cancelled
     */
    boolean next();

    /** A value of the current row, counting columns from 0. */
    @Nullable
    Object get(int column);

    /**
     * Appends the text of a value of the current row, if that is quicker than to {@link #get} it, and says whether it did.
     * For NULL it never does.
     */
    default boolean tryAppend(int column, TextBuffer text) {
        return false;
    }

    /** Stops the query soon, whether or not it has started. */
    void cancel();

    /** Releases what the query holds, stopping it if it still runs. */
    @Override
    void close();

    /** Reads the remaining rows into memory, and closes the cursor. */
    default List<List<@Nullable Object>> toList() {
        try {
            int width = rowType().getFieldCount();
            List<List<@Nullable Object>> rows = new ArrayList<>();
            while (next()) {
                @Nullable Object[] row = new Object[width];
                Arrays.setAll(row, this::get);
                rows.add(Arrays.asList(row));
            }
            return rows;
        } finally {
            close();
        }
    }
}
