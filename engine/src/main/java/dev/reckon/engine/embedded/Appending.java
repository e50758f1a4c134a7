package dev.reckon.engine.embedded;

import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import org.apache.calcite.sql.type.SqlTypeName;
import org.duckdb.DuckDBAppender;
import org.jspecify.annotations.Nullable;

/** Hands the values of a query's rows to DuckDB. */
public final class Appending {
    private Appending() {}

    /** Appends the next value of a row, to a column of this type. */
    public static void append(DuckDBAppender appender, @Nullable Object value, SqlTypeName type) throws SQLException {
        if (value == null) {
            appender.appendNull();
            return;
        }
        switch (type) {
            case BOOLEAN -> appender.append((Boolean) value);
            case TINYINT -> appender.append(((Integer) value).byteValue());
            case SMALLINT -> appender.append(((Integer) value).shortValue());
            case INTEGER -> appender.append((Integer) value);
            case BIGINT -> appender.append((Long) value);
            case DECIMAL -> appender.append((BigDecimal) value);
            case REAL -> appender.append((Float) value);
            case DOUBLE -> appender.append((Double) value);
            case VARBINARY -> appender.append((byte[]) value);
            case DATE -> appender.append((LocalDate) value);
            case TIME -> appender.append((LocalTime) value);
            case TIMESTAMP -> appender.append((LocalDateTime) value);
            default -> appender.append((String) value);
        }
    }
}
