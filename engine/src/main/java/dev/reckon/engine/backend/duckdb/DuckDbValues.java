package dev.reckon.engine.backend.duckdb;

import dev.reckon.engine.backend.sql.Intervals;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.Array;
import java.sql.Blob;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Struct;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** Turns what DuckDB's driver gives into the classes that {@code Rows} promises. */
final class DuckDbValues {
    private DuckDbValues() {}

    /**
     * The value of a column, counting from 1. Times are asked for by class, so that no time zone shifts them. Dates are
     * not, as they would then pass through the Julian calendar.
     */
    static @Nullable Object read(ResultSet result, int column, RelDataType type) throws SQLException {
        Object value = switch (type.getSqlTypeName()) {
            case CHAR, VARCHAR -> result.getString(column);

            case TIME -> result.getObject(column, LocalTime.class);
            case TIMESTAMP -> result.getObject(column, LocalDateTime.class);
            case TIMESTAMP_TZ, TIMESTAMP_WITH_LOCAL_TIME_ZONE -> result.getObject(column, OffsetDateTime.class);
            default -> result.getObject(column);
        };
        return convert(value, type);
    }

    private static @Nullable Object convert(@Nullable Object value, RelDataType type) throws SQLException {
        return switch (value) {
            case null -> null;
            case String text -> text;
            case Number number -> number(number, type);
            case OffsetDateTime moment -> moment.toInstant();
            case Timestamp timestamp -> timestamp.toLocalDateTime();
            case java.sql.Date date -> date.toLocalDate();
            case Time time -> time.toLocalTime();
            case Blob blob -> blob.getBytes(1, Math.toIntExact(blob.length()));
            case Struct row ->
                list(row.getAttributes(), i -> type.getFieldList().get(i).getType());
            case Array array -> list((Object[]) array.getArray(), _ -> Objects.requireNonNull(type.getComponentType()));
            default -> value;
        };
    }

    static Object number(Number number, RelDataType type) {
        return switch (type.getSqlTypeName()) {
            case TINYINT, SMALLINT, INTEGER -> number instanceof Integer ? number : (Object) number.intValue();
            case BIGINT -> number instanceof Long ? number : (Object) number.longValue();
            case REAL -> number.floatValue();
            case FLOAT, DOUBLE -> number instanceof Double ? number : (Object) number.doubleValue();
            case DECIMAL ->
                (number instanceof BigDecimal decimal ? decimal : new BigDecimal(number.toString()))
                        .setScale(type.getScale(), RoundingMode.HALF_UP);
            default -> SqlTypeUtil.isInterval(type) ? Intervals.of(number.longValue(), type) : number;
        };
    }

    private static List<@Nullable Object> list(Object[] values, IntFunction<RelDataType> types) throws SQLException {
        List<@Nullable Object> list = new ArrayList<>(values.length);
        for (Object value : values) {
            list.add(convert(value, types.apply(list.size())));
        }
        return list;
    }
}
