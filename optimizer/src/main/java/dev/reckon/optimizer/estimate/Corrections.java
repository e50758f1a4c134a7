package dev.reckon.optimizer.estimate;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * What the formulas get wrong on some sets of relations, carried over to the sets that contain them. Two corrections
 * that tell of the same join must not both count, so those that do count form a forest: the largest sets first, and
 * then each that links relations that are not yet linked.
 */
public final class Corrections {
    private final Correction[] strongestFirst;
    private final int[][] members;
    private final int[] parent;
    private final int[] roots;

    /**
     * One known error.
     *
     * @param relations at least two
     * @param logFactor the logarithm of the true size over the estimate
     */
    public record Correction(ImmutableBitSet relations, double logFactor) {
        /** What turns the estimate for a set into its measured rows. */
        public static Correction of(ImmutableBitSet relations, double measured, JoinEstimates estimates) {
            return new Correction(
                    relations,
                    Math.log(Math.max(1, measured)
                            / Math.max(1, estimates.rows(relations).rows())));
        }
    }

    /** Corrections for a graph of so many relations. */
    public Corrections(int relationCount, List<Correction> corrections) {
        strongestFirst = corrections.stream()
                .sorted(Comparator.comparingInt(
                                (Correction known) -> known.relations().cardinality())
                        .thenComparingDouble(known -> Math.abs(known.logFactor()))
                        .reversed())
                .toArray(Correction[]::new);
        members = new int[strongestFirst.length][];
        Arrays.setAll(members, i -> strongestFirst[i].relations().toArray());
        parent = new int[relationCount];
        roots = new int[relationCount];
    }

    /** Estimates that apply these corrections to others, and name their source wherever one applies. */
    public JoinEstimates applyTo(JoinEstimates estimates, RowEstimate.Source source) {
        return new JoinEstimates() {
            @Override
            public RowEstimate rows(ImmutableBitSet relations) {
                RowEstimate plain = estimates.rows(relations);
                return plain.isEmpty() || !anyWithin(relations)
                        ? plain
                        : new RowEstimate(plain.rows() * Math.exp(logFactor(relations)), source);
            }

            @Override
            public RowEstimate groups(ImmutableBitSet relations, ImmutableBitSet columns) {
                return estimates.groups(relations, columns).atMost(rows(relations));
            }
        };
    }

    private boolean anyWithin(ImmutableBitSet set) {
        return Arrays.stream(strongestFirst).anyMatch(known -> set.contains(known.relations()));
    }

    double logFactor(ImmutableBitSet set) {
        double sum = 0;
        boolean first = true;
        for (int i = 0; i < strongestFirst.length; i++) {
            if (set.contains(strongestFirst[i].relations())) {
                if (first) {
                    Arrays.fill(parent, -1);
                    first = false;
                }
                sum += link(members[i]) ? strongestFirst[i].logFactor() : 0;
            }
        }
        return sum;
    }

    /** Links some relations, unless two of them are linked already. */
    private boolean link(int[] relations) {
        for (int i = 0; i < relations.length; i++) {
            int root = relations[i];
            while (parent[root] >= 0) {
                root = parent[root];
            }
            for (int earlier = 0; earlier < i; earlier++) {
                if (roots[earlier] == root) {
                    return false;
                }
            }
            roots[i] = root;
        }
        for (int i = 1; i < relations.length; i++) {
            parent[roots[i]] = roots[0];
        }
        return true;
    }
}
