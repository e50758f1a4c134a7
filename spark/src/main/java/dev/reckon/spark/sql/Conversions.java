package dev.reckon.spark.sql;

import static dev.reckon.spark.sql.SparkDialect.SPARK;

import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** The casts that Spark lacks, or does otherwise. */
final class Conversions {
    private Conversions() {}

    /** An expression that Spark's own cast takes to the right value of another type. */
    static String prepare(String sql, RelDataType from, RelDataType to) {
        if (SqlTypeUtil.isIntType(to) && SqlTypeUtil.isApproximateNumeric(from)) {
            return "RINT(" + sql + ")";
        }
        if (SqlTypeUtil.isIntType(to) && SqlTypeUtil.isDecimal(from) && from.getScale() > 0) {
            return "ROUND(" + sql + ", 0)";
        }
        if (SqlTypeUtil.isDecimal(to) && SqlTypeUtil.isApproximateNumeric(from)) {
            // Spark makes NULL of NaN and of infinity, but fails for a number that is too large.
            return "IF(ABS(%1$s) > 1e300D, 1e300D, %1$s)".formatted(sql);
        }
        if (SqlTypeUtil.isCharacter(to) && SqlTypeUtil.isApproximateNumeric(from)) {
            return floatText(sql, from);
        }
        if (SqlTypeUtil.isInterval(from) && SqlTypeUtil.isNumeric(to)) {
            return "CAST(" + sql + " AS INTERVAL " + from.getSqlTypeName().getEndUnit() + ")";
        }
        if (SqlTypeUtil.isNumeric(from) && SqlTypeUtil.isInterval(to)) {
            return "(" + sql + " * INTERVAL '1' " + to.getSqlTypeName().getEndUnit() + ")";
        }
        if (SqlTypeUtil.isTimestamp(from) && to.getSqlTypeName() == SqlTypeName.TIME) {
            return timeOf(sql);
        }
        return from.getSqlTypeName() == SqlTypeName.TIME && SqlTypeUtil.isTimestamp(to) ? timestamp(sql, from) : sql;
    }

    /** A date, time or timestamp as a timestamp. */
    static String timestamp(String sql, RelDataType type) {
        return switch (type.getSqlTypeName()) {
            case TIMESTAMP -> sql;
            case TIME -> "MAKE_TIMESTAMP_NTZ(DATE '1970-01-01', " + sql + ")";
            default -> "CAST(" + sql + " AS TIMESTAMP_NTZ)";
        };
    }

    /** A timestamp as a date, time or timestamp. */
    static String fromTimestamp(String sql, RelDataType type) {
        return SPARK.cast(type.getSqlTypeName() == SqlTypeName.TIME ? timeOf(sql) : sql, type);
    }

    private static String timeOf(String timestamp) {
        return "DATE_FORMAT(" + timestamp + ", 'HH:mm:ss.SSSSSS')";
    }

    /** Spark spells a float as Java does: {@code 1.0E7} and {@code 1.0E-5}, for our 10000000.0 and 1e-05. */
    private static String floatText(String sql, RelDataType type) {
        String java = "CAST(" + sql + " AS STRING)";
        String plain = replace("CAST(CAST(" + java + " AS DECIMAL(38, 21)) AS STRING)", "(\\.\\d+?)0*$", "$1");
        String signed = replace(replace("LOWER(" + java + ")", "\\.0(?=e)|inity", ""), "e(?=\\d)", "e+");
        return "IF(ABS(%1$s) >= %2$s AND ABS(%1$s) < %3$s, %4$s, %5$s)"
                .formatted(
                        sql,
                        SPARK.cast("1e-4", type),
                        SPARK.cast("1e16", type),
                        plain,
                        replace(signed, "(?<=e[+-])(?=\\d$)", "0"));
    }

    /** Every match of a regular expression, replaced. */
    static String replace(String sql, String regex, String replacement) {
        return "REGEXP_REPLACE(%s, %s, %s)".formatted(sql, SPARK.string(regex), SPARK.string(replacement));
    }
}
