package dev.reckon.optimizer.order.search;

import dev.reckon.optimizer.estimate.JoinEstimates;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.calcite.util.ImmutableBitSet;

/** An edge with its selectivity, which the heuristic searches go by. */
record WeightedEdge(Edge edge, double selectivity) {
    /** A thousand tables on one key have half a million implied edges; those to the smallest few are enough. */
    private static final int MOST_EDGES = 10_000;

    /** The edges of a hypergraph, the most selective first. */
    static List<WeightedEdge> of(Hypergraph hypergraph, JoinEstimates estimates, List<Subset> leaves) {
        List<WeightedEdge> edges = new ArrayList<>();
        Comparator<Integer> bySize = Comparator.<Integer>comparingDouble(
                        relation -> leaves.get(relation).rows())
                .thenComparing(Comparator.naturalOrder());
        int mostEach = Math.max(2, MOST_EDGES / leaves.size());
        for (int relation = 0; relation < leaves.size(); relation++) {
            List<Integer> smaller = new ArrayList<>();
            for (int neighbor : hypergraph.neighbors(relation)) {
                if (bySize.compare(neighbor, relation) < 0) {
                    smaller.add(neighbor);
                }
            }
            // Neighbors that an equality ties together can reach each other; any others each need their edge.
            smaller.sort(bySize);
            for (int i = 0; i < smaller.size(); i++) {
                if (i < mostEach || !hypergraph.neighbors(smaller.get(i)).get(smaller.getFirst())) {
                    edges.add(weigh(Edge.between(smaller.get(i), relation), estimates));
                }
            }
        }
        hypergraph.complexEdges().forEach(edge -> edges.add(weigh(edge, estimates)));
        edges.sort(Comparator.comparingDouble(WeightedEdge::selectivity));
        return edges;
    }

    private static WeightedEdge weigh(Edge edge, JoinEstimates estimates) {
        double product = rows(estimates, edge.left()) * rows(estimates, edge.right());
        return new WeightedEdge(edge, rows(estimates, edge.left().union(edge.right())) / product);
    }

    private static double rows(JoinEstimates estimates, ImmutableBitSet relations) {
        return Math.max(1, estimates.rows(relations).rows());
    }
}
