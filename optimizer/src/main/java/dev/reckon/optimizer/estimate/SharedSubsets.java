package dev.reckon.optimizer.estimate;

import dev.reckon.optimizer.graph.DirectedJoin;
import dev.reckon.optimizer.graph.JoinGraph;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Keeps a filter from counting twice where the right of a directed join keeps to a {@link Subset} of keys, and another
 * join has already cut its left down to the same ones. A semi join that reduces an aggregate's input does that.
 */
final class SharedSubsets {
    private final JoinGraph graph;
    private final GraphColumns columns;
    private final List<Cut> bySemiJoins = new ArrayList<>();
    private final List<Refund> refunds = new ArrayList<>();

    /** Wherever these relations are joined, a column keeps to a subset. */
    private record Cut(ImmutableBitSet relations, int column, Subset subset) {}

    /** A factor on the rows of every set that holds a directed join, and any of the cuts. */
    private record Refund(DirectedJoin join, List<Cut> cuts, double logFactor) {
        boolean appliesTo(ImmutableBitSet set) {
            return join.isWithin(set) && cuts.stream().anyMatch(cut -> set.contains(cut.relations));
        }
    }

    SharedSubsets(JoinGraph graph, GraphColumns columns) {
        this.graph = graph;
        this.columns = columns;
    }

    /**
     * Takes note of a directed join, after those below it.
     *
     * @param scope the columns that the matching was made of
     * @param logRows the logarithm of the join's rows, given other columns
     */
    void note(DirectedJoin join, Matching matching, Scope scope, ToDoubleFunction<Scope> logRows) {
        boolean refunded = false;
        for (int column : join.columns()) {
            for (Subset subset : matching.subsetsOfPartner(column)) {
                List<Cut> cuts = refunded ? List.of() : cutsTo(subset, column);
                if (!cuts.isEmpty()) {
                    ColumnEstimate cut = scope.column(column).inside(List.of(subset));
                    Scope after = scope.vocabulary().over(other -> other == column ? cut : scope.column(other));
                    refunds.add(new Refund(join, cuts, logRows.applyAsDouble(after) - logRows.applyAsDouble(scope)));
                    refunded = true;
                }
                if (join.type() == JoinRelType.SEMI) {
                    bySemiJoins.add(new Cut(join.left().union(join.right()), column, subset));
                }
            }
        }
    }

    double logFactor(ImmutableBitSet set) {
        double log = 0;
        for (int i = 0; i < refunds.size(); i++) {
            log += refunds.get(i).appliesTo(set) ? refunds.get(i).logFactor : 0;
        }
        return log;
    }

    /** The joins that keep a column to a subset: with an equal column that does, or a semi join of any equal one. */
    private List<Cut> cutsTo(Subset subset, int column) {
        ImmutableBitSet equal = graph.equalColumns().stream()
                .filter(members -> members.get(column))
                .findFirst()
                .orElse(ImmutableBitSet.of(column));
        List<Cut> cuts = new ArrayList<>();
        for (int member : equal) {
            if (columns.unjoined(member).keepsTo(subset)) {
                cuts.add(new Cut(ImmutableBitSet.of(graph.relationOf(member)), member, subset));
            }
        }
        bySemiJoins.stream()
                .filter(cut -> equal.get(cut.column) && cut.subset.isSame(subset))
                .forEach(cuts::add);
        return cuts;
    }
}
