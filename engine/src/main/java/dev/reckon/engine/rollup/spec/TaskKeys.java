package dev.reckon.engine.rollup.spec;

import com.google.common.base.Splitter;
import dev.reckon.engine.catalog.Names;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.engine.rollup.level.Aggregation;
import dev.reckon.engine.rollup.level.MergeType;
import dev.reckon.engine.rollup.spec.RollupSpec.LevelSpec;
import dev.reckon.engine.rollup.spec.RollupSpec.Parameter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collects the dotted keys of MergeRollupTask and RealtimeToOfflineSegmentsTask, and checks each as it comes. */
final class TaskKeys {
    static final String AGGREGATION_TYPE = "aggregationType";
    private static final String NO_PREFIX = "";
    private static final Duration DEFAULT_BUCKET = Duration.ofDays(1);
    private static final Pattern LEVEL_NAME = Pattern.compile("[\\p{L}\\p{N}_-]*");
    private static final Pattern PARAMETER =
            Pattern.compile("(?is)(?:([^.]+)\\.)?aggregation_?Function_?Parameters\\.(.+)\\.([^.]+)");

    private static final List<String> MEANINGFUL = List.of(
            AGGREGATION_TYPE,
            "mergeType",
            "collectorType",
            "bucketTimePeriod",
            "roundBucketTimePeriod",
            "bufferTimePeriod",
            "eraseDimensionValues");

    /** These size, name and schedule Pinot's segments, and change no row. */
    private static final List<String> TUNING = List.of(
            "maxNumRecordsPerSegment",
            "maxNumRecordsPerTask",
            "maxNumParallelBuckets",
            "partitionBucketTimePeriod",
            "desiredSegmentSizeBytes",
            "segmentMapperFileSizeThresholdInBytes",
            "maxDiskUsagePercentage",
            "segmentNamePrefix",
            "segmentNamePostfix",
            "fixedSegmentName",
            "segmentDownloadParallelism",
            "tableMaxNumTasks",
            "enableReplaceSegments",
            "minionInstanceTag",
            "schedule",
            "mode");

    private static final List<String> KNOWN =
            Stream.concat(MEANINGFUL.stream(), TUNING.stream()).toList();

    private static final class Keys {
        @Nullable
        MergeType merge;

        @Nullable
        Duration bucket;

        @Nullable
        Duration round;

        @Nullable
        Duration buffer;

        final List<String> erased = new ArrayList<>();
        final List<Parameter> parameters = new ArrayList<>();
    }

    private final Map<String, Keys> levels = new LinkedHashMap<>();
    private final Map<String, Aggregation> aggregations = new LinkedHashMap<>();
    private boolean expectsNoPrefix;

    /** A setting's value, which may come twice but only if it is the same. */
    static <T> T once(@Nullable T earlier, T value) {
        if (earlier != null && !earlier.equals(value)) {
            throw new ReckonException("This is set twice, to different values");
        }
        return value;
    }

    static List<String> names(String commaSeparated) {
        return Splitter.on(',').trimResults().omitEmptyStrings().splitToList(commaSeparated);
    }

    /** Lets a level with no prefix stand beside others, as that of a RealtimeToOfflineSegmentsTask does. */
    void expectNoPrefix() {
        expectsNoPrefix = true;
    }

    /** Takes a key, or refuses it and suggests one of the task's or, if it has no prefix, of some others. */
    void add(String key, String value, Collection<String> otherKeys) {
        Matcher parameter = PARAMETER.matcher(key);
        if (parameter.matches()) {
            level(Objects.requireNonNullElse(parameter.group(1), NO_PREFIX))
                    .parameters
                    .add(new Parameter(parameter.group(2), parameter.group(3), value));
            return;
        }
        int dot = key.lastIndexOf('.');
        String prefix = key.substring(0, Math.max(0, dot));
        String word = key.substring(dot + 1);
        String known = Words.find(word, KNOWN).orElseThrow(() -> unknown(prefix, word, otherKeys));
        if (known.equals(AGGREGATION_TYPE)) {
            if (prefix.isEmpty()) {
                throw new ReckonException("Put the metric's name before it, as in gauge.aggregationType");
            }
            aggregate(prefix, value);
        } else if (MEANINGFUL.contains(known)) {
            set(level(prefix), known, value);
        }
    }

    void aggregate(String metric, String type) {
        Aggregation wanted = Words.aggregation(type);
        Aggregation earlier = aggregations.put(metric, wanted);
        if (earlier != null && earlier != wanted) {
            throw new ReckonException(
                    "'%s' cannot be both %s and %s. For a second metric of one column, give it a \"name\"."
                            .formatted(metric, earlier, wanted));
        }
    }

    Map<String, Aggregation> aggregations() {
        return aggregations;
    }

    List<LevelSpec> levels() {
        if (levels.isEmpty()) {
            throw new ReckonException("The spec has no level. Add keys such as \"1day.mergeType\": \"rollup\" and"
                    + " \"1day.roundBucketTimePeriod\": \"1d\".");
        }
        if (levels.size() > 1 && levels.containsKey(NO_PREFIX) && !expectsNoPrefix) {
            throw new ReckonException("Some keys have a level's name before them, as in 1day.mergeType, and some have"
                    + " none. Give each its level.");
        }
        return levels.entrySet().stream()
                .map(level -> finish(level.getKey(), level.getValue()))
                .toList();
    }

    private static LevelSpec finish(String prefix, Keys keys) {
        MergeType merge = Objects.requireNonNullElse(keys.merge, MergeType.CONCAT);
        Duration bucket = Objects.requireNonNullElse(
                keys.bucket,
                keys.round != null && keys.round.compareTo(DEFAULT_BUCKET) > 0 ? keys.round : DEFAULT_BUCKET);
        return new LevelSpec(
                prefix.isEmpty() ? merge.toString() : prefix,
                merge,
                bucket,
                keys.round,
                keys.buffer,
                List.copyOf(keys.erased),
                List.copyOf(keys.parameters));
    }

    private static void set(Keys level, String key, String value) {
        switch (key) {
            case "bucketTimePeriod" -> level.bucket = once(level.bucket, positivePeriod(value));
            case "roundBucketTimePeriod" -> level.round = once(level.round, positivePeriod(value));
            case "bufferTimePeriod" -> level.buffer = once(level.buffer, Words.period(value));
            case "eraseDimensionValues" -> level.erased.addAll(names(value));
            default -> level.merge = once(level.merge, Words.mergeType(value));
        }
    }

    private Keys level(String prefix) {
        if (!LEVEL_NAME.matcher(prefix).matches()) {
            throw new ReckonException("A level's name may have only letters, digits, _ and -, unlike '" + prefix + "'");
        }
        return levels.computeIfAbsent(Names.find(prefix, levels.keySet()).orElse(prefix), _ -> new Keys());
    }

    private static Duration positivePeriod(String written) {
        Duration period = Words.period(written);
        if (period.isZero()) {
            throw new ReckonException("The period must be longer than " + written);
        }
        return period;
    }

    private static ReckonException unknown(String prefix, String word, Collection<String> otherKeys) {
        List<String> candidates = new ArrayList<>(KNOWN);
        if (prefix.isEmpty()) {
            candidates.addAll(otherKeys);
        }
        return new ReckonException(Names.unknown("key", word, candidates));
    }
}
