package dev.reckon.stats;

import com.google.common.base.Suppliers;
import com.google.common.collect.Lists;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.RandomAccess;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * A table's partitions, with the joint facts of each run of neighbours, and of each run of runs. A provider of very many
 * partitions keeps one and returns it as their list, so that a planner can pass over thousands with one look. Safe for
 * many threads.
 */
public final class PartitionIndex extends AbstractList<Partition> implements RandomAccess {
    private static final int RUN = 32;

    private final List<Partition> partitions;
    private final Supplier<Run> all = Suppliers.memoize(this::index);

    /** Neighbouring partitions, divided into shorter runs unless they are few. */
    private record Run(List<Partition> partitions, TableFacts facts, List<Run> parts) {
        static Run of(List<Partition> partitions) {
            if (partitions.size() <= RUN) {
                return new Run(partitions, TableFacts.union(Lists.transform(partitions, Partition::facts)), List.of());
            }
            int length = RUN;
            while ((long) length * RUN < partitions.size()) {
                length *= RUN;
            }
            List<Run> parts =
                    Lists.partition(partitions, length).stream().map(Run::of).toList();
            return new Run(partitions, TableFacts.union(Lists.transform(parts, Run::facts)), parts);
        }

        void addCandidates(Predicate<TableFacts> mayMatch, List<Partition> found) {
            if (parts.isEmpty()) {
                found.addAll(partitions);
            }
            for (Run part : parts) {
                if (mayMatch.test(part.facts)) {
                    part.addCandidates(mayMatch, found);
                }
            }
        }
    }

    public PartitionIndex(List<Partition> partitions) {
        this.partitions = List.copyOf(partitions);
    }

    /** The partitions, in order, but for the runs whose joint facts rule out a match. */
    public List<Partition> candidates(Predicate<TableFacts> mayMatch) {
        List<Partition> found = new ArrayList<>();
        all.get().addCandidates(mayMatch, found);
        return found;
    }

    @Override
    public Partition get(int index) {
        return partitions.get(index);
    }

    @Override
    public int size() {
        return partitions.size();
    }

    private Run index() {
        return Run.of(partitions);
    }
}
