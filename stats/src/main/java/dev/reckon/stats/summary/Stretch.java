package dev.reckon.stats.summary;

import com.google.common.collect.Lists;
import dev.reckon.stats.TableFacts;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * One partition, or several that follow each other, with what can be added up over them.
 *
 * @param tallies of those that were ever read, as if they were one file
 * @param rows in which one that was never read counts as an average one
 */
record Stretch(TableFacts facts, Optional<Tallies> tallies, double rows, long bytes, boolean stale) {
    /** A column is added up when it is first asked for, and kept. */
    static Stretch join(List<Stretch> parts) {
        List<Tallies> read = parts.stream()
                .filter(part -> part.tallies.isPresent())
                .map(part -> part.tallies.get())
                .toList();
        return new Stretch(
                TableFacts.union(Lists.transform(parts, Stretch::facts)),
                read.isEmpty() ? Optional.empty() : Optional.of(new Joined(read, new ConcurrentHashMap<>())),
                parts.stream().mapToDouble(Stretch::rows).sum(),
                parts.stream().mapToLong(Stretch::bytes).sum(),
                parts.stream().anyMatch(Stretch::stale));
    }

    /** Whether a column rises through all the rows. */
    boolean ascends(int column) {
        return tallies.filter(all -> all instanceof Joined joined
                        ? joined.ascends(column)
                        : all.tally(column).sorted())
                .isPresent();
    }

    private record Joined(List<Tallies> parts, Map<Integer, Tally> columns) implements Tallies {
        @Override
        public long rows() {
            return parts.stream().mapToLong(Tallies::rows).sum();
        }

        @Override
        public Tally tally(int index) {
            return columns.computeIfAbsent(
                    index,
                    _ -> parts.stream()
                            .map(part -> part.tally(index))
                            .reduce(Tally::followedBy)
                            .orElseThrow());
        }

        /** Most columns fail at the first part, and the rest is then not read. */
        boolean ascends(int column) {
            return parts.getFirst().tally(column).sorted() && tally(column).sorted();
        }
    }
}
