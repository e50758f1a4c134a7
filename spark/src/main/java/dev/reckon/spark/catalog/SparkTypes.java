package dev.reckon.spark.catalog;

import dev.reckon.engine.catalog.Column;
import dev.reckon.engine.catalog.ColumnType;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.spark.sql.catalyst.CatalystTypeConverters;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.EvalMode;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimeType;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** Reckon's column types and values in Spark's terms, and back. */
public final class SparkTypes {
    private SparkTypes() {}

    /** The type that a column has in the rows of a {@link SparkTable}. A timestamp has no time zone. */
    public static DataType of(ColumnType type) {
        return switch (type.name()) {
            case BOOLEAN -> DataTypes.BooleanType;
            case TINYINT -> DataTypes.ByteType;
            case SMALLINT -> DataTypes.ShortType;
            case INTEGER -> DataTypes.IntegerType;
            case BIGINT -> DataTypes.LongType;
            case DECIMAL -> DataTypes.createDecimalType(type.precision(), type.scale());
            case REAL -> DataTypes.FloatType;
            case DOUBLE -> DataTypes.DoubleType;
            case VARBINARY -> DataTypes.BinaryType;
            case DATE -> DataTypes.DateType;
            case TIME -> new TimeType(ColumnType.SECOND_DIGITS);
            case TIMESTAMP -> DataTypes.TimestampNTZType;
            default -> DataTypes.StringType;
        };
    }

    /** The same of several columns. */
    public static StructType of(List<Column> columns) {
        return new StructType(columns.stream()
                .map(column -> DataTypes.createStructField(column.name(), of(column.type()), true))
                .toArray(StructField[]::new));
    }

    /** A stored value as one of a column's type. Instants are seen in the given zone, and lists and structs as text. */
    public static Expression convert(Expression stored, ColumnType type, String zone) {
        return stored.dataType().equals(of(type))
                ? stored
                : new Cast(stored, of(type), Option.apply(zone), EvalMode.ANSI());
    }

    /** Whether {@link #convert} leaves every bit of a value as it is. */
    public static boolean isHeldAs(DataType stored, ColumnType type, String zone) {
        return stored.equals(of(type))
                || (stored.equals(DataTypes.TimestampType)
                        && type.name() == SqlTypeName.TIMESTAMP
                        && DateTimeUtils.getZoneId(zone).normalized().equals(ZoneOffset.UTC));
    }

    static List<Column> columnsOf(StructType schema) {
        return Arrays.stream(schema.fields())
                .map(field -> new Column(field.name(), columnType(field.dataType()), false))
                .toList();
    }

    /** What Reckon has no type for is text. */
    static ColumnType columnType(DataType type) {
        return switch (type) {
            case DecimalType decimal -> ColumnType.decimal(decimal.precision(), decimal.scale());
            case TimeType _ -> ColumnType.of(SqlTypeName.TIME);
            default ->
                ColumnType.of(
                        switch (type.typeName()) {
                            case "boolean" -> SqlTypeName.BOOLEAN;
                            case "byte" -> SqlTypeName.TINYINT;
                            case "short" -> SqlTypeName.SMALLINT;
                            case "integer" -> SqlTypeName.INTEGER;
                            case "long" -> SqlTypeName.BIGINT;
                            case "float" -> SqlTypeName.REAL;
                            case "double" -> SqlTypeName.DOUBLE;
                            case "binary" -> SqlTypeName.VARBINARY;
                            case "date" -> SqlTypeName.DATE;
                            case "timestamp", "timestamp_ntz" -> SqlTypeName.TIMESTAMP;
                            default -> SqlTypeName.VARCHAR;
                        });
        };
    }

    /** A partition's value, from the form of {@link DataFile#partitionValues} to that within Spark's rows. */
    static @Nullable Object toCatalyst(@Nullable Object value, DataType type) {
        Object exact = switch (value) {
            case Long number when type.equals(DataTypes.ByteType) -> number.byteValue();
            case Long number when type.equals(DataTypes.ShortType) -> number.shortValue();
            case Long number when type.equals(DataTypes.IntegerType) -> number.intValue();
            case Double number when type.equals(DataTypes.FloatType) -> number.floatValue();
            case null, default -> value;
        };
        return CatalystTypeConverters.convertToCatalyst(exact);
    }

    /** The inverse of {@link #toCatalyst}. */
    static @Nullable Object fromCatalyst(@Nullable Object value, DataType type) {
        return switch (value) {
            case null -> null;
            case Integer days when type.equals(DataTypes.DateType) -> LocalDate.ofEpochDay(days);
            case Byte _, Short _, Integer _ -> ((Number) value).longValue();
            case Float number -> number.doubleValue();
            default -> CatalystTypeConverters.convertToScala(value, type);
        };
    }
}
