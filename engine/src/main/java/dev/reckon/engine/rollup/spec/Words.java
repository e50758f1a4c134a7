package dev.reckon.engine.rollup.spec;

import static java.util.Map.entry;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableMap;
import dev.reckon.engine.catalog.Names;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.engine.rollup.level.Aggregation;
import dev.reckon.engine.rollup.level.MergeType;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How Pinot's users spell keys and values. Letter case, underscores, dashes and spaces in a word do not count. */
final class Words {
    private static final CharMatcher FILLERS = CharMatcher.anyOf("_- ");
    private static final Pattern PERIOD =
            Pattern.compile("(?i)(?:(\\d{1,12})d)?(?:(\\d{1,12})h)?(?:(\\d{1,12})m)?(?:(\\d{1,12})s)?");
    private static final List<TimeUnit> PERIOD_UNITS =
            List.of(TimeUnit.DAYS, TimeUnit.HOURS, TimeUnit.MINUTES, TimeUnit.SECONDS);
    /** Twice as many nanoseconds still fit a long. */
    private static final Duration LONGEST_PERIOD = Duration.ofDays(36_600);

    /** Pinot's formats {@code 1:SECONDS:EPOCH} and {@code EPOCH|SECONDS}, or the unit alone. */
    private static final Pattern EPOCH_FORMAT = Pattern.compile("(?i)(?:1:|epoch[| _]?)?(\\w+)(?::epoch|\\|1)?");

    private static final Map<String, TimeUnit> UNITS = ImmutableMap.ofEntries(
            entry("seconds", TimeUnit.SECONDS),
            entry("s", TimeUnit.SECONDS),
            entry("milliseconds", TimeUnit.MILLISECONDS),
            entry("millis", TimeUnit.MILLISECONDS),
            entry("ms", TimeUnit.MILLISECONDS),
            entry("epoch", TimeUnit.MILLISECONDS),
            entry("microseconds", TimeUnit.MICROSECONDS),
            entry("micros", TimeUnit.MICROSECONDS),
            entry("nanoseconds", TimeUnit.NANOSECONDS),
            entry("nanos", TimeUnit.NANOSECONDS),
            entry("minutes", TimeUnit.MINUTES),
            entry("hours", TimeUnit.HOURS),
            entry("days", TimeUnit.DAYS));

    private static final Map<String, MergeType> MERGE_TYPES =
            ImmutableMap.of("concat", MergeType.CONCAT, "rollup", MergeType.ROLLUP, "dedup", MergeType.DEDUP);

    private static final Map<String, Aggregation> AGGREGATIONS = ImmutableMap.ofEntries(
            entry("sum", Aggregation.SUM),
            entry("min", Aggregation.MIN),
            entry("max", Aggregation.MAX),
            entry("firstWithTime", Aggregation.FIRST),
            entry("first", Aggregation.FIRST),
            entry("lastWithTime", Aggregation.LAST),
            entry("last", Aggregation.LAST),
            entry("distinctCountThetaSketch", Aggregation.THETA),
            entry("distinctCountRawThetaSketch", Aggregation.THETA),
            entry("theta", Aggregation.THETA),
            entry("distinctCountHLL", Aggregation.HLL),
            entry("distinctCountRawHLL", Aggregation.HLL),
            entry("hll", Aggregation.HLL),
            entry("distinctCountCPCSketch", Aggregation.CPC),
            entry("distinctCountRawCPCSketch", Aggregation.CPC),
            entry("cpc", Aggregation.CPC),
            entry("distinctCountTupleSketch", Aggregation.TUPLE),
            entry("distinctCountRawIntegerSumTupleSketch", Aggregation.TUPLE),
            entry("sumValuesIntegerSumTupleSketch", Aggregation.TUPLE),
            entry("avgValueIntegerSumTupleSketch", Aggregation.TUPLE),
            entry("tuple", Aggregation.TUPLE),
            entry("percentileKLL", Aggregation.KLL),
            entry("percentileRawKLL", Aggregation.KLL),
            entry("kll", Aggregation.KLL));

    private static final String COUNTED = "Use sum: a rollup also keeps the counts, so it answers COUNT and AVG.";
    private static final String DISTINCT = "Use distinctCountThetaSketch, distinctCountHLL or distinctCountCPCSketch.";
    private static final String QUANTILES = "Use percentileKLL.";

    /** Functions of Pinot that no level can keep, with what to use in their place. */
    private static final Map<String, String> UNSUPPORTED = ImmutableMap.ofEntries(
            entry("avg", COUNTED),
            entry("count", COUNTED),
            entry("distinctCount", DISTINCT),
            entry("distinctCountBitmap", DISTINCT),
            entry("distinctCountHLLPlus", DISTINCT),
            entry("distinctCountRawHLLPlus", DISTINCT),
            entry("distinctCountULL", DISTINCT),
            entry("distinctCountRawULL", DISTINCT),
            entry("percentile", QUANTILES),
            entry("percentileEst", QUANTILES),
            entry("percentileTDigest", QUANTILES),
            entry("percentileRawTDigest", QUANTILES));

    private Words() {}

    /** The known word that the written one spells. */
    static Optional<String> find(String written, Collection<String> known) {
        String bare = FILLERS.removeFrom(written);
        return known.stream().filter(bare::equalsIgnoreCase).findFirst();
    }

    static MergeType mergeType(String written) {
        return meaning("merge type", written, MERGE_TYPES);
    }

    static Aggregation aggregation(String written) {
        Optional<String> advice = find(written, UNSUPPORTED.keySet()).map(UNSUPPORTED::get);
        if (advice.isPresent()) {
            throw new ReckonException("The aggregation type '" + written + "' is not supported. " + advice.get());
        }
        return meaning("aggregation type", written, AGGREGATIONS);
    }

    /** Empty for a format of timestamps or of text, as the column's type then says all there is to know. */
    static Optional<TimeUnit> timeUnit(String written) {
        if (written.matches("(?i).*(timestamp|simple_date_format).*")) {
            return Optional.empty();
        }
        if (written.matches("(?i)(?!1:)\\d+:\\w+:epoch|epoch\\|\\w+\\|(?!1$)\\d+")) {
            throw new ReckonException(
                    "The time format '" + written
                            + "' counts several units at a time, which is not supported. Use a column that counts single ones.");
        }
        Matcher format = EPOCH_FORMAT.matcher(written);
        return Optional.of(meaning("time unit", format.matches() ? format.group(1) : written, UNITS));
    }

    /** Days, hours, minutes and seconds, in that order. */
    static Duration period(String written) {
        Matcher parts = PERIOD.matcher(written.replace(" ", ""));
        if (written.isBlank() || !parts.matches()) {
            throw new ReckonException("'" + written + "' is not a period. Write days, hours, minutes and seconds,"
                    + " as in 7d, 1h, 15m, 30s or 1d12h.");
        }
        if (written.matches("\\d+M")) {
            throw new ReckonException(
                    "'%s' could be minutes or months. Write %s for minutes; months have no fixed length."
                            .formatted(written, Names.key(written)));
        }
        Duration period = Duration.ZERO;
        for (int i = 0; i < PERIOD_UNITS.size(); i++) {
            long count = Long.parseLong(Objects.requireNonNullElse(parts.group(i + 1), "0"));
            period = period.plus(count, PERIOD_UNITS.get(i).toChronoUnit());
        }
        if (period.compareTo(LONGEST_PERIOD) > 0) {
            throw new ReckonException("The period '" + written + "' is longer than 100 years");
        }
        return period;
    }

    private static <T> T meaning(String kind, String written, Map<String, T> known) {
        return find(written, known.keySet())
                .map(known::get)
                .orElseThrow(() -> new ReckonException(Names.unknown(kind, written, known.keySet())));
    }
}
