package dev.reckon.engine.backend.sql;

import java.time.Duration;
import java.time.Period;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAmount;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeName;

/** An interval leaves an engine as a whole number: its months, or its microseconds. */
public final class Intervals {
    private Intervals() {}

    /** The interval that such a number stands for. */
    public static TemporalAmount of(long count, RelDataType type) {
        return isMonths(type)
                ? Period.ofMonths(Math.toIntExact(count)).normalized()
                : Duration.of(count, ChronoUnit.MICROS);
    }

    /** The SQL of that number. */
    static String count(String interval, RelDataType type) {
        String count = isMonths(type)
                ? "EXTRACT(YEAR FROM %1$s) * 12 + EXTRACT(MONTH FROM %1$s)".formatted(interval)
                : "EXTRACT(EPOCH FROM " + interval + ") * 1000000";
        return "CAST(" + count + " AS BIGINT)";
    }

    /** Quick enough to ask for each value of a result. Calcite's own test goes through thirteen types. */
    public static boolean isInterval(RelDataType type) {
        return SqlTypeName.INTERVAL_TYPES.contains(type.getSqlTypeName());
    }

    /** Whether a type is an interval of years or months. */
    public static boolean isMonths(RelDataType interval) {
        return SqlTypeName.YEAR_INTERVAL_TYPES.contains(interval.getSqlTypeName());
    }
}
