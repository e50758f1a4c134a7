package dev.reckon.stats;

import com.google.common.base.Suppliers;
import com.google.common.collect.Lists;
import dev.reckon.stats.value.Bounds;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.RandomAccess;
import java.util.function.Supplier;

/**
 * A table's partitions, with what is known of each run of neighbours, and of each run of runs. A provider of very many
 * partitions keeps one and returns it as their list, so that a planner can judge thousands at one look. Safe for many
 * threads.
 */
public final class PartitionIndex extends AbstractList<Partition> implements RandomAccess {
    private static final int RUN = 32;

    private final List<Partition> partitions;
    private final Supplier<Run> all;

    /** Says which partitions may hold a row that is wanted. */
    public interface Judge {
        /** False if no partition of a run can, by what is proven of all its rows. */
        boolean mayKeepAny(TableFacts joint);

        /**
         * True if it is no use to look at a run's partitions one by one.
         *
         * @param shared for each column, the values that every one of them may hold. It proves nothing.
         */
        boolean keepsAll(TableFacts joint, TableFacts shared);

        /** Those to keep, in order. */
        List<Partition> keep(List<Partition> undecided);
    }

    /**
     * Neighbouring partitions, divided into shorter runs unless they are few.
     *
     * @param alike whether the same columns are known of each
     */
    private record Run(
            List<Partition> partitions, TableFacts joint, TableFacts shared, boolean alike, List<Run> parts) {
        static Run of(List<Partition> partitions) {
            if (partitions.size() <= RUN) {
                List<TableFacts> facts = Lists.transform(partitions, Partition::facts);
                return of(partitions, facts, facts, List.of());
            }
            int length = RUN;
            while ((long) length * RUN < partitions.size()) {
                length *= RUN;
            }
            List<Run> parts =
                    Lists.partition(partitions, length).stream().map(Run::of).toList();
            return of(partitions, Lists.transform(parts, Run::joint), Lists.transform(parts, Run::shared), parts);
        }

        private static Run of(
                List<Partition> partitions, List<TableFacts> joint, List<TableFacts> shared, List<Run> parts) {
            boolean alike = parts.stream().allMatch(Run::alike)
                    && joint.stream()
                            .allMatch(facts -> facts.columns()
                                    .keySet()
                                    .equals(joint.getFirst().columns().keySet()));
            return new Run(
                    partitions,
                    TableFacts.union(joint),
                    TableFacts.combine(shared, PartitionIndex::overlap),
                    alike,
                    parts);
        }

        /** One of which nothing is known as a whole. */
        static Run unknown(List<Partition> partitions, List<Run> parts) {
            return new Run(partitions, TableFacts.NONE, TableFacts.NONE, false, parts);
        }

        void judge(Judge judge, List<Partition> undecided, List<Run> kept) {
            if (parts.isEmpty()) {
                undecided.addAll(partitions);
            }
            for (Run part : parts) {
                if (!judge.mayKeepAny(part.joint)) {
                    continue;
                }
                if (part.alike && judge.keepsAll(part.joint, part.shared)) {
                    decide(judge, undecided, kept);
                    kept.add(part);
                } else {
                    part.judge(judge, undecided, kept);
                }
            }
        }
    }

    public PartitionIndex(List<Partition> partitions) {
        this.partitions = List.copyOf(partitions);
        this.all = Suppliers.memoize(() -> Run.of(this.partitions));
    }

    private PartitionIndex(Run all) {
        this.partitions = all.partitions;
        this.all = () -> all;
    }

    /** The partitions that a judge keeps, in order. The runs that it keeps whole can be judged at one look again. */
    public PartitionIndex keptBy(Judge judge) {
        List<Partition> undecided = new ArrayList<>();
        List<Run> kept = new ArrayList<>();
        all.get().judge(judge, undecided, kept);
        decide(judge, undecided, kept);
        List<Partition> survivors = new ArrayList<>();
        kept.forEach(run -> survivors.addAll(run.partitions));
        return new PartitionIndex(Run.unknown(survivors, kept));
    }

    @Override
    public Partition get(int index) {
        return partitions.get(index);
    }

    @Override
    public int size() {
        return partitions.size();
    }

    private static void decide(Judge judge, List<Partition> undecided, List<Run> kept) {
        if (!undecided.isEmpty()) {
            kept.add(Run.unknown(judge.keep(List.copyOf(undecided)), List.of()));
            undecided.clear();
        }
    }

    private static ColumnFacts overlap(ColumnFacts one, ColumnFacts other) {
        Optional<Bounds> bounds = one.bounds().flatMap(first -> other.bounds().flatMap(first::overlap));
        return new ColumnFacts(
                one.type(),
                bounds.isPresent(),
                bounds,
                one.mayHaveNulls() && other.mayHaveNulls(),
                one.mayHaveNaNs() && other.mayHaveNaNs(),
                false);
    }
}
