package dev.reckon.stats.linked.gather;

import java.util.List;
import java.util.Optional;

/**
 * What is to be read of one table.
 *
 * @param partitions those to read
 * @param carried the sample of the others, if there are any
 */
record TablePlan(TableDesign design, List<String> partitions, Optional<SampleGroup.Member> carried) {
    static TablePlan whole(TableDesign design, Manifest.Table table) {
        return new TablePlan(design, List.copyOf(table.partitions().keySet()), Optional.empty());
    }

    /** Reads only the new partitions, if the earlier ones are all unchanged. */
    static TablePlan since(SampleGroup.Member earlier, Manifest.Table before, Manifest.Table now) {
        if (!now.partitions().entrySet().containsAll(before.partitions().entrySet())) {
            return whole(earlier.design(), now);
        }
        List<String> added = now.partitions().keySet().stream()
                .filter(partition -> !before.partitions().containsKey(partition))
                .toList();
        return new TablePlan(earlier.design(), added, Optional.of(earlier));
    }
}
