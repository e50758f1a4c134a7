package dev.reckon.engine.analyze;

import dev.reckon.stats.summary.Summary;
import dev.reckon.stats.vector.Hashes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * Says which summaries are merged with which: about 16 neighbours at each level. Names decide where a group ends, so
 * adding or removing a file leaves the other groups as they are, and costs one small merge a level.
 */
final class MergeTree {
    private static final int LOG_GROUP_SIZE = 4;
    private static final int MOST_MERGED_LAST = 128;

    private MergeTree() {}

    /** A summary in its stored form, with the version of what it covers and the name of the last source in that. */
    record Node(String version, String last, Summary summary) {}

    /** Divides things into the groups of a level, counted from 1, by the name of the last source in each. */
    static <T> List<List<T>> groups(List<T> things, Function<T, String> last, int level) {
        List<List<T>> groups = new ArrayList<>();
        int start = 0;
        for (int end = 1; end <= things.size(); end++) {
            long hash = Hashes.ofLong(last.apply(things.get(end - 1)).hashCode());
            if (end == things.size() || Long.numberOfTrailingZeros(hash) >= level * LOG_GROUP_SIZE) {
                groups.add(things.subList(start, end));
                start = end;
            }
        }
        return groups;
    }

    /** Whether these are few enough to be merged in one go. */
    static boolean isLastLevel(List<Node> nodes) {
        return nodes.size() <= MOST_MERGED_LAST;
    }
}
