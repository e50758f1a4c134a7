package dev.reckon.engine.rollup;

import static dev.reckon.engine.text.Counted.counted;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.json.JsonMapper;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A rollup, as a build left it or as a listing found it.
 *
 * @param name the rollup's
 * @param table its source
 * @param timeColumn the column that it buckets by, if any
 * @param dimensions the columns that it groups by
 * @param metrics the aggregation of each, by name
 * @param levels finest first
 * @param files how many the source has
 * @param filesRead how many of them the build read rows from
 */
public record RollupStatus(
        String name,
        String table,
        @Nullable String timeColumn,
        List<String> dimensions,
        Map<String, String> metrics,
        List<LevelStatus> levels,
        int files,
        int filesRead) {
    /**
     * One level.
     *
     * @param table the name under which it can be queried
     * @param mergeType {@code concat}, {@code rollup} or {@code dedup}
     * @param rows how many it holds
     * @param bytes its size on disk
     * @param bucketsBuilt how many the build made, made again or emptied
     * @param current whether it still agrees with the source, in all buckets that it has
     */
    public record LevelStatus(
            String table, String mergeType, long rows, long bytes, long bucketsBuilt, boolean current) {
        private String text() {
            String state =
                    bucketsBuilt > 0 ? "built " + counted(bucketsBuilt, "bucket") : current ? "up to date" : "stale";
            return String.format(
                    Locale.ROOT,
                    "  %s (%s): %s, %,d KB, %s",
                    table,
                    mergeType,
                    counted(rows, "row"),
                    Math.ceilDiv(bytes, 1024),
                    state);
        }
    }

    /** A line on the rollup, and one on each level. */
    public String text() {
        List<String> keys = Stream.concat(Stream.ofNullable(timeColumn), dimensions.stream())
                .toList();
        String kept = metrics.entrySet().stream()
                .map(metric -> metric.getValue() + "(" + metric.getKey() + ")")
                .collect(joining(", "));
        List<String> lines = new ArrayList<>();
        lines.add(name + ": " + (kept.isEmpty() ? "rows" : kept) + " of " + table
                + (keys.isEmpty() ? "" : " by " + String.join(", ", keys))
                + (filesRead > 0 ? "; read " + filesRead + " of " + counted(files, "file") : ""));
        levels.forEach(level -> lines.add(level.text()));
        return String.join("\n", lines);
    }

    /** One line, with the components under their own names. */
    public String json() {
        return new JsonMapper().valueToTree(this).toString();
    }
}
