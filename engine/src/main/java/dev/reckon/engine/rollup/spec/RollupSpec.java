package dev.reckon.engine.rollup.spec;

import dev.reckon.engine.rollup.level.Aggregation;
import dev.reckon.engine.rollup.level.MergeType;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * What a spec says, with names as they were written and null for what it leaves out. It keeps nothing else of the file,
 * which may be a table config with passwords in it.
 *
 * @param name the rollup's
 * @param table the source
 * @param timeColumn the column to bucket by
 * @param timeUnit what it counts, if it holds numbers
 * @param dimensions the columns to group by
 * @param metrics the columns to aggregate
 * @param aggregations by metric, from the keys that end in {@code .aggregationType}
 * @param levels in the order of the spec
 */
public record RollupSpec(
        @Nullable String name,
        @Nullable String table,
        @Nullable String timeColumn,
        @Nullable TimeUnit timeUnit,
        @Nullable List<String> dimensions,
        @Nullable List<MetricSpec> metrics,
        Map<String, Aggregation> aggregations,
        List<LevelSpec> levels) {
    /**
     * An entry of the list of metrics.
     *
     * @param name of its column in the levels
     * @param column the source's column
     */
    public record MetricSpec(String name, String column) {}

    /**
     * The keys of one level.
     *
     * @param name their prefix, or if they have none the merge type
     * @param merge {@code mergeType}
     * @param bucket {@code bucketTimePeriod}
     * @param round {@code roundBucketTimePeriod}
     * @param buffer {@code bufferTimePeriod}
     * @param erased {@code eraseDimensionValues}
     * @param parameters {@code aggregationFunctionParameters}
     */
    public record LevelSpec(
            String name,
            MergeType merge,
            Duration bucket,
            @Nullable Duration round,
            @Nullable Duration buffer,
            List<String> erased,
            List<Parameter> parameters) {}

    /** A sketch's parameter, such as {@code nominalEntries}. */
    public record Parameter(String metric, String name, String value) {}

    /** The same spec, with the choices that a later refresh must not make otherwise. */
    public RollupSpec pinnedTo(String sourceTable, @Nullable TimeUnit unit) {
        return new RollupSpec(name, sourceTable, timeColumn, unit, dimensions, metrics, aggregations, levels);
    }
}
