package dev.reckon.engine.rollup.level;

import dev.reckon.engine.catalog.Column;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The definition of one level. A column's role is told by its position, never by its name. The time, if the rollup has
 * one, is column 0.
 *
 * @param name as the spec has it, such as {@code 1day}
 * @param merge what it does with the rows of its base
 * @param base the position of the level that it is built from, or {@link #NONE} for the source
 * @param grain times are rounded down to multiples of so many {@link TimeAxis ticks}; 1 leaves them as they are
 * @param bucket so many ticks, a multiple of the grain, go stale and are rebuilt as one
 * @param buffer how old a bucket's end must be before it is built; if null, even buckets of the future are built
 * @param aggregated whether it or a level below is a rollup, so that a row stands for many and metrics are aggregates
 * @param deduplicated whether it or a level below has dropped duplicates, so that it no longer adds up to the source
 * @param columns all of them, the hidden ones last
 * @param visible how many of the columns a query by name sees
 * @param dimensions those whose values are kept; an erased one is a column of NULLs
 * @param metrics in the order of their columns
 * @param rowCount the hidden column that counts the source's rows, or {@link #NONE} unless aggregated
 */
public record Level(
        String name,
        MergeType merge,
        int base,
        long grain,
        long bucket,
        @Nullable Duration buffer,
        boolean aggregated,
        boolean deduplicated,
        List<Column> columns,
        int visible,
        List<Dimension> dimensions,
        List<Metric> metrics,
        int rowCount) {
    /** In place of a position. */
    public static final int NONE = -1;

    /**
     * A column that rows are grouped by.
     *
     * @param source the name of the source's column
     * @param column its position in the level
     */
    public record Dimension(String source, int column) {}

    /**
     * An aggregate of one of the source's columns. A sum has the type that SUM gives over the source.
     *
     * @param source the name of the source's column
     * @param aggregation what is kept of it
     * @param size of a sketch: the nominal entries for theta and tuple, lgK for HLL and CPC, k for KLL; otherwise 0
     * @param value the position of the visible column
     * @param count the hidden column that counts the values other than NULL, or {@link #NONE} unless aggregated
     * @param time for first and last, the hidden column with the winner's unrounded time; otherwise {@link #NONE}
     */
    public record Metric(String source, Aggregation aggregation, int size, int value, int count, int time) {}

    /** The stretches of time that go stale as one. */
    public Buckets buckets() {
        return new Buckets(bucket);
    }

    /** Whether any column holds sketches. */
    public boolean holdsSketches() {
        return metrics.stream().anyMatch(metric -> holdsSketches(metric.value()));
    }

    /** Whether a column holds sketches, which are kept in files of their own. */
    public boolean holdsSketches(int column) {
        return aggregated
                && metrics.stream()
                        .anyMatch(metric ->
                                metric.value() == column && metric.aggregation().isSketch());
    }
}
