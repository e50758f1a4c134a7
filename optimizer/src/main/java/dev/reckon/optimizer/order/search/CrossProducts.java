package dev.reckon.optimizer.order.search;

import com.google.common.collect.Iterables;
import dev.reckon.optimizer.estimate.JoinEstimates;
import dev.reckon.optimizer.graph.DirectedJoin;
import dev.reckon.optimizer.graph.JoinGraph;
import dev.reckon.optimizer.target.Capability;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Adds edges for the cross products that a query needs, and for the few that may pay. Trying them all would make every
 * graph a clique.
 */
final class CrossProducts {
    /** How many of the smallest candidates each may be paired with. */
    private static final int PARTNERS = 4;

    /** A product must be this much smaller than the joins that it would replace, as its error is the greater. */
    private static final double MARGIN = 10;

    private final Hypergraph hypergraph;
    private final JoinEstimates estimates;
    private final boolean filtersByKey;
    private final double[] rows;

    private CrossProducts(Hypergraph hypergraph, Region region) {
        this.hypergraph = hypergraph;
        this.estimates = region.estimates();
        this.filtersByKey = region.planning().target().can(Capability.KEY_FILTER);
        this.rows = new double[hypergraph.size()];
        for (int relation = 0; relation < rows.length; relation++) {
            rows[relation] = estimates.rows(ImmutableBitSet.of(relation)).rows();
        }
    }

    static void addTo(Hypergraph hypergraph, Region region) {
        JoinGraph graph = region.graph();
        CrossProducts products = new CrossProducts(hypergraph, region);
        // Relations can be crossed only with others on the same side of every directed join.
        ImmutableBitSet remaining = graph.all();
        for (DirectedJoin join : graph.directedJoins()) {
            products.addWithin(remaining.intersect(join.right()));
            remaining = remaining.except(join.right());
        }
        products.addWithin(remaining);
    }

    private void addWithin(ImmutableBitSet scope) {
        List<Integer> parts = smallestOfEachPart(scope);
        for (int i = 1; i < parts.size(); i++) {
            for (int j = 0; j < Math.min(i, PARTNERS); j++) {
                hypergraph.add(Edge.between(parts.get(j), parts.get(i)));
            }
        }
        // Two joins of one key each would filter the scan, which beats one join of two keys.
        if (!filtersByKey) {
            scope.forEachInt(hub -> pairSmallNeighbors(hub, scope));
        }
    }

    /** Two tiny dimensions crossed let their fact table be read through one join instead of two. */
    private void pairSmallNeighbors(int hub, ImmutableBitSet scope) {
        List<Integer> small = new ArrayList<>();
        for (int neighbor : hypergraph.keyedNeighbors(hub).intersect(scope)) {
            if (rows[neighbor] * MARGIN < rows[hub]) {
                small.add(neighbor);
            }
        }
        small.sort(Comparator.comparingDouble(relation -> rows[relation]));
        for (int i = 1; i < Math.min(small.size(), PARTNERS); i++) {
            for (int j = 0; j < i; j++) {
                int a = small.get(j);
                int b = small.get(i);
                double threshold = rows[a] * rows[b] * MARGIN;
                if (threshold < rows[hub] && threshold < joined(hub, a) && threshold < joined(hub, b)) {
                    hypergraph.add(Edge.between(a, b));
                }
            }
        }
    }

    private double joined(int a, int b) {
        return estimates.rows(ImmutableBitSet.of(a, b)).rows();
    }

    /** One relation for each part of a scope that its edges connect, the smallest first. */
    private List<Integer> smallestOfEachPart(ImmutableBitSet scope) {
        List<ImmutableBitSet> parts = new ArrayList<>();
        for (ImmutableBitSet remaining = scope; !remaining.isEmpty(); remaining = remaining.except(parts.getLast())) {
            parts.add(reachable(remaining.nextSetBit(0), scope));
        }
        // A complex edge counts only once each of its ends is connected in itself.
        int before;
        do {
            before = parts.size();
            hypergraph.complexEdges().forEach(edge -> merge(parts, edge));
        } while (parts.size() < before);

        Comparator<Integer> bySize = Comparator.comparingDouble(relation -> rows[relation]);
        return parts.stream()
                .map(part -> part.asList().stream().min(bySize).orElseThrow())
                .sorted(bySize)
                .toList();
    }

    private ImmutableBitSet reachable(int start, ImmutableBitSet scope) {
        ImmutableBitSet reached = ImmutableBitSet.of(start);
        for (ImmutableBitSet frontier = reached; !frontier.isEmpty(); reached = reached.union(frontier)) {
            ImmutableBitSet.Builder next = ImmutableBitSet.builder();
            frontier.forEachInt(relation -> next.addAll(hypergraph.neighbors(relation)));
            frontier = next.build().intersect(scope).except(reached);
        }
        return reached;
    }

    private static void merge(List<ImmutableBitSet> parts, Edge edge) {
        int left = indexOfHolder(parts, edge.left());
        int right = indexOfHolder(parts, edge.right());
        if (left >= 0 && right >= 0 && left != right) {
            parts.set(left, parts.get(left).union(parts.get(right)));
            parts.remove(right);
        }
    }

    private static int indexOfHolder(List<ImmutableBitSet> parts, ImmutableBitSet relations) {
        return Iterables.indexOf(parts, part -> part.contains(relations));
    }
}
