package dev.reckon.optimizer.estimate;

import com.google.common.collect.Iterables;
import dev.reckon.optimizer.graph.DirectedJoin;
import dev.reckon.optimizer.graph.JoinGraph;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Keeps a filter from counting twice where one side of a join keeps to a {@link Subset} of keys, and other joins of the
 * graph cut its other side down to the same ones. A semi join that reduces an aggregate's input brings that about.
 */
final class SharedSubsets {
    private final JoinGraph graph;
    private final GraphColumns columns;
    private final List<SemiJoin> semiJoins = new ArrayList<>();
    private final List<Refund> refunds = new ArrayList<>();

    /** Wherever these relations are joined, a column keeps to a subset. */
    private record SemiJoin(ImmutableBitSet relations, int column, Subset subset) {}

    /** A factor on the rows of every set that holds some relations, and those of any one cut. */
    private record Refund(ImmutableBitSet relations, List<ImmutableBitSet> cuts, double logFactor) {
        boolean appliesTo(ImmutableBitSet set) {
            return set.contains(relations) && cuts.stream().anyMatch(set::contains);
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
        ImmutableBitSet both = join.left().union(join.right());
        boolean refunded = false;
        for (int column : Iterables.filter(join.columns(), read -> join.left().get(graph.relationOf(read)))) {
            for (Subset subset : matching.subsetsOfPartner(column)) {
                List<ImmutableBitSet> cuts = refunded ? List.of() : cutsTo(subset, column);
                if (!cuts.isEmpty()) {
                    ColumnEstimate cut = scope.column(column).inside(List.of(subset));
                    Scope after = scope.vocabulary().over(other -> other == column ? cut : scope.column(other));
                    refunds.add(new Refund(both, cuts, logRows.applyAsDouble(after) - logRows.applyAsDouble(scope)));
                    refunded = true;
                }
                if (join.type() == JoinRelType.SEMI) {
                    semiJoins.add(new SemiJoin(both, column, subset));
                }
            }
        }
    }

    /** Takes note of some equal columns. What their own relations keep them to, {@link EqualValues} has seen to. */
    void note(ImmutableBitSet equal) {
        List<Subset> seen = new ArrayList<>();
        for (int member : equal) {
            for (Subset subset : columns.unjoined(member).subsets()) {
                if (subset instanceof Subset.Referring referring
                        && seen.stream().noneMatch(subset::isSame)) {
                    seen.add(subset);
                    refunds.add(new Refund(
                            relationOf(member), cutsByReference(referring, equal), -Math.log(subset.share())));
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

    /** The sets of relations whose join keeps a column to a subset. */
    private List<ImmutableBitSet> cutsTo(Subset subset, int column) {
        ImmutableBitSet equal = graph.equalColumns().stream()
                .filter(members -> members.get(column))
                .findFirst()
                .orElse(ImmutableBitSet.of(column));
        List<ImmutableBitSet> cuts = new ArrayList<>();
        for (int member : equal) {
            if (columns.unjoined(member).keepsTo(subset)) {
                cuts.add(relationOf(member));
            }
        }
        for (SemiJoin join : semiJoins) {
            if (equal.get(join.column) && join.subset.isSame(subset)) {
                cuts.add(join.relations);
            }
        }
        if (subset instanceof Subset.Referring referring) {
            cuts.addAll(cutsByReference(referring, equal));
        }
        return cuts;
    }

    /** The same where one of some equal columns is the table's key, and other joins cut that table down. */
    private List<ImmutableBitSet> cutsByReference(Subset.Referring subset, ImmutableBitSet equal) {
        List<ImmutableBitSet> cuts = new ArrayList<>();
        for (int member : equal) {
            ColumnEstimate key = columns.unjoined(member);
            Origin origin = key.origin();
            if (origin != null && origin.isSameColumn(subset.key()) && !key.keepsTo(subset)) {
                for (int reference : graph.columnsOf(graph.relationOf(member))) {
                    cutsTo(subset.cause(), reference).forEach(cut -> cuts.add(cut.union(relationOf(member))));
                }
            }
        }
        return cuts;
    }

    private ImmutableBitSet relationOf(int column) {
        return ImmutableBitSet.of(graph.relationOf(column));
    }
}
