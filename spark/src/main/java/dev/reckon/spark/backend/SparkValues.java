package dev.reckon.spark.backend;

import dev.reckon.engine.backend.sql.Intervals;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Turns the values of Spark's own rows into the classes that {@code Rows} promises. */
final class SparkValues {
    private SparkValues() {}

    static @Nullable Object of(@Nullable Object value, DataType stored, RelDataType type) {
        return switch (value) {
            case null -> null;
            case UTF8String text ->
                type.getSqlTypeName() == SqlTypeName.UUID ? UUID.fromString(text.toString()) : text.toString();
            case Decimal decimal -> number(decimal.toJavaBigDecimal(), type);
            case Number number -> number(number, type);
            case InternalRow row ->
                list(row.numFields(), i -> {
                    DataType field = ((StructType) stored).fields()[i].dataType();
                    return of(
                            row.get(i, field), field, type.getFieldList().get(i).getType());
                });
            case ArrayData array -> {
                DataType element = ((ArrayType) stored).elementType();
                RelDataType component = Objects.requireNonNull(type.getComponentType());
                yield list(array.numElements(), i -> of(array.get(i, element), element, component));
            }
            default -> value;
        };
    }

    private static Object number(Number number, RelDataType type) {
        return switch (type.getSqlTypeName()) {
            case TINYINT, SMALLINT, INTEGER -> number.intValue();
            case BIGINT -> number.longValue();
            case REAL -> number.floatValue();
            case FLOAT, DOUBLE -> number.doubleValue();
            case DECIMAL ->
                (number instanceof BigDecimal decimal ? decimal : new BigDecimal(number.toString()))
                        .setScale(type.getScale(), RoundingMode.HALF_UP);
            case DATE -> LocalDate.ofEpochDay(number.longValue());
            case TIME -> LocalTime.ofNanoOfDay(number.longValue());
            case TIMESTAMP -> LocalDateTime.ofInstant(instant(number), ZoneOffset.UTC);
            case TIMESTAMP_TZ, TIMESTAMP_WITH_LOCAL_TIME_ZONE -> instant(number);
            default -> SqlTypeUtil.isInterval(type) ? Intervals.of(number.longValue(), type) : number;
        };
    }

    private static Instant instant(Number micros) {
        return Instant.EPOCH.plus(micros.longValue(), ChronoUnit.MICROS);
    }

    private static List<@Nullable Object> list(int size, IntFunction<@Nullable Object> element) {
        return IntStream.range(0, size).mapToObj(element).toList();
    }
}
