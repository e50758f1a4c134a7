package dev.reckon.tests.rollup;

import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** Rows in no order over six days around the start of 1970, with tied times and NULLs, and clauses of queries on them. */
final class RandomReadings {
    /** How the time column is written. */
    enum Clock {
        TIMESTAMP,
        SECONDS,
        MILLISECONDS
    }

    private static final int SPAN_SECONDS = 3 * 86_400;
    private static final int[] PERIODS = {1, 60, 3_600, 86_400};

    private final Random random;
    private final Clock clock;
    private final long[] busyMillis;

    RandomReadings(long seed, Clock clock) {
        this.random = new Random(seed);
        this.clock = clock;
        this.busyMillis = new long[40];
        Arrays.setAll(busyMillis, _ -> millis());
    }

    String columns() {
        return "ts " + (clock == Clock.TIMESTAMP ? "TIMESTAMP" : "BIGINT")
                + ", host VARCHAR, zone INTEGER, n INTEGER, x DOUBLE, gauge INTEGER, visitor BIGINT";
    }

    /** The members of a spec, but for its table and levels. */
    String spec() {
        return (clock == Clock.TIMESTAMP ? "" : "\"timeUnit\": \"" + clock + "\", ") + """
                "timeColumn": "ts", "dimensions": ["host", "zone"],
                "metrics": ["n", "x", "gauge", "visitor", {"name": "low", "column": "x"}, {"name": "high", "column": "n"},
                    {"name": "opening", "column": "gauge"}, {"name": "visitor_hll", "column": "visitor"},
                    {"name": "visitor_cpc", "column": "visitor"}, {"name": "visitor_tuple", "column": "visitor"},
                    {"name": "spread", "column": "x"}],
                "low.aggregationType": "min", "high.aggregationType": "max",
                "gauge.aggregationType": "lastWithTime", "opening.aggregationType": "firstWithTime",
                "visitor.aggregationType": "distinctCountThetaSketch", "visitor_hll.aggregationType": "distinctCountHLL",
                "visitor_cpc.aggregationType": "distinctCountCPCSketch",
                "visitor_tuple.aggregationType": "distinctCountTupleSketch", "spread.aggregationType": "percentileKLL"
                """;
    }

    /** Rows from all over the span. */
    List<List<@Nullable Object>> rows(int count) {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            rows.add(row(random.nextInt(3) == 0 ? busyMillis[random.nextInt(busyMillis.length)] : millis()));
        }
        return rows;
    }

    /** Rows within a few hours of a time that others have, some of them tied with those. */
    List<List<@Nullable Object>> lateRows(int count) {
        long around = busyMillis[random.nextInt(busyMillis.length)];
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            rows.add(row(around + (random.nextBoolean() ? 0 : random.nextLong(-9_000_000, 9_000_000))));
        }
        return rows;
    }

    /** Two keys. */
    String keys() {
        return oneOf(bucket(), bucket(), "host IS NULL") + ", " + oneOf("host", "zone / 2", "zone IS NULL");
    }

    String condition() {
        String times = oneOf(
                "TRUE",
                "ts >= " + bound(),
                "ts <= " + bound(),
                range(),
                range() + " OR " + range() + " OR ts IS NULL",
                "NOT " + range(),
                range() + " OR zone = 1");
        return "(" + times + ") AND " + oneOf("TRUE", "TRUE", "host <> 'h1'", "(zone IN (0, 2) OR zone IS NULL)");
    }

    private String bucket() {
        if (clock == Clock.TIMESTAMP) {
            return oneOf(
                    "date_trunc('day', ts)",
                    "date_trunc('week', ts)",
                    "CAST(ts - INTERVAL '7' HOUR AS DATE)",
                    "EXTRACT(HOUR FROM ts)",
                    "time_bucket('2 days', ts)",
                    "time_bucket('450 minutes', ts)");
        }
        String seconds = clock == Clock.SECONDS ? "ts" : "(ts / 1000)";
        return oneOf(
                seconds + " / 86400",
                "(" + seconds + " + 36000) / 86400",
                seconds + " - " + seconds + " % 43200",
                "FLOOR(ts / " + (clock == Clock.SECONDS ? "86400.0)" : "86400000.0)"),
                "date_trunc('day', to_timestamp(" + seconds + "))");
    }

    private String range() {
        long first = millis();
        long second = millis();
        return "ts BETWEEN " + literal(Math.min(first, second)) + " AND " + literal(Math.max(first, second));
    }

    private String bound() {
        return literal(random.nextBoolean() ? millis() : busyMillis[random.nextInt(busyMillis.length)]);
    }

    /** Often on the edge of a bucket, or next to it. */
    private long millis() {
        int period = PERIODS[random.nextInt(PERIODS.length)];
        long edge = Math.floorDiv(random.nextInt(-SPAN_SECONDS, SPAN_SECONDS), period) * 1_000L * period;
        return edge + oneOf(0, 0, -1, 1, random.nextInt(1_000));
    }

    private List<@Nullable Object> row(long millis) {
        return Arrays.asList(
                orNull(time(millis), 40),
                orNull("h" + random.nextInt(3), 10),
                orNull(random.nextInt(3), 10),
                orNull(random.nextInt(), 5),
                orNull(random.nextGaussian() * 100, 5),
                orNull(random.nextInt(1_000), 3),
                orNull(random.nextInt(400), 10));
    }

    private Object time(long millis) {
        return switch (clock) {
            case TIMESTAMP ->
                LocalDateTime.ofEpochSecond(
                        Math.floorDiv(millis, 1_000), Math.floorMod(millis, 1_000) * 1_000_000, ZoneOffset.UTC);
            case SECONDS -> Math.floorDiv(millis, 1_000);
            case MILLISECONDS -> millis;
        };
    }

    private String literal(long millis) {
        return time(millis) instanceof LocalDateTime time
                ? "TIMESTAMP '%1$tF %1$tT.%1$tL'".formatted(time)
                : time(millis).toString();
    }

    private @Nullable Object orNull(Object value, int oneIn) {
        return random.nextInt(oneIn) == 0 ? null : value;
    }

    @SafeVarargs
    private <T> T oneOf(T... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
