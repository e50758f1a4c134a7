package dev.reckon.engine.backend.sql;

/** A year of two digits is one from 1970 to 2069, as in PostgreSQL. DuckDB starts at 1969, and Spark at 2000. */
public final class ShortYears {
    private ShortYears() {}

    /** The SQL of a timestamp that an engine has read by a format of {@code strftime}, in the right century. */
    public static String settle(String timestamp, String format) {
        if (!format.replace("%%", "").contains("%y")) {
            return timestamp;
        }
        return ("CASE WHEN EXTRACT(YEAR FROM %1$s) < 1970 THEN %1$s + INTERVAL '100' YEAR"
                        + " WHEN EXTRACT(YEAR FROM %1$s) > 2069 THEN %1$s - INTERVAL '100' YEAR ELSE %1$s END")
                .formatted(timestamp);
    }
}
