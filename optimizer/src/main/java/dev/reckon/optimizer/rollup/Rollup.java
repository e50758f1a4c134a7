package dev.reckon.optimizer.rollup;

import dev.reckon.optimizer.interpret.range.ValueSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.plan.RelOptTable;

/**
 * Tables that hold aggregates of a source table, by buckets of time and by some dimensions.
 *
 * <p>A time is a long that counts from 1970: microseconds for a TIMESTAMP of up to six digits, days for a DATE, and for
 * a whole number whatever it counts. The rows of a source with no time column all count as having a NULL one.
 *
 * @param timeColumn its position in the source, or {@link #NO_TIME}
 * @param partitions for each partition of the source by its {@link dev.reckon.stats.Partition#id id}, in the table's
 *     order, some times that include those of all its rows; empty if they are unknown
 * @param levels in any order
 * @param remarks sentences for EXPLAIN on why other levels are not among these
 */
public record Rollup(int timeColumn, Map<String, ValueSet> partitions, List<Level> levels, List<String> remarks) {
    /** In place of a time column. */
    public static final int NO_TIME = -1;

    /** A rollup of a source that may have rows at any time. */
    public Rollup(int timeColumn, List<Level> levels) {
        this(timeColumn, Map.of(), levels, List.of());
    }

    /**
     * One table of a rollup. Each of its rows stands for one or more of the source's, with the same bucket and
     * dimensions.
     *
     * @param name what EXPLAIN calls it
     * @param table its rows
     * @param rows about how many there are; levels with fewer are preferred
     * @param period the length of a bucket; buckets start at its multiples
     * @param columns the position in {@code table} of all that it holds
     * @param current the times at which it agrees with the source, including those at which neither has a row
     */
    public record Level(
            String name, RelOptTable table, long rows, long period, Map<Content, Integer> columns, ValueSet current) {
        /** The column that holds something or, for a sketch, one at least as accurate. */
        Optional<Integer> find(Content wanted) {
            return Optional.ofNullable(columns.get(wanted))
                    .or(() -> columns.entrySet().stream()
                            .filter(column -> column.getKey().covers(wanted))
                            .map(Map.Entry::getValue)
                            .min(Integer::compare));
        }
    }

    /** The times at which the source may have rows. */
    ValueSet times() {
        if (timeColumn == NO_TIME) {
            return ValueSet.NULL;
        }
        return partitions.isEmpty() ? ValueSet.ALL : ValueSet.union(List.copyOf(partitions.values()));
    }

    /** Whether any level holds something. */
    boolean holds(Content content) {
        return levels.stream().anyMatch(level -> level.find(content).isPresent());
    }
}
