package dev.reckon.optimizer.order.search;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Joins the two parts with the smallest result, again and again, after Fegaras's greedy operator ordering. */
final class GreedySearch {
    private final Memo memo;
    private final List<WeightedEdge> edges;
    private final Subset[] partOfRelation;

    private GreedySearch(Memo memo, List<WeightedEdge> edges) {
        this.memo = memo;
        this.edges = new ArrayList<>(edges);
        this.partOfRelation = new Subset[memo.hypergraph().size()];
    }

    /** The subset of all inputs, or null if the joins made so far leave no valid one to make. */
    static @Nullable Subset solve(Memo memo, List<WeightedEdge> edges, List<Subset> inputs) {
        GreedySearch search = new GreedySearch(memo, edges);
        inputs.forEach(search::adopt);
        for (int joins = 1; joins < inputs.size(); joins++) {
            Subset joined = search.joinAlongBestEdge();
            joined = joined == null ? search.joinAnyPair() : joined;
            if (joined == null) {
                return null;
            }
            search.adopt(joined);
        }
        return search.partOfRelation[0];
    }

    private void adopt(Subset part) {
        part.relations().forEachInt(relation -> partOfRelation[relation] = part);
        edges.removeIf(edge -> leftPart(edge) == part && rightPart(edge) == part);
    }

    private @Nullable Subset joinAlongBestEdge() {
        BitSet refused = new BitSet();
        for (int best = bestEdge(refused); best >= 0; best = bestEdge(refused)) {
            Subset joined = memo.join(leftPart(edges.get(best)), rightPart(edges.get(best)), null);
            if (joined != null) {
                return joined;
            }
            refused.set(best);
        }
        return null;
    }

    private int bestEdge(BitSet refused) {
        int best = -1;
        double fewest = Double.POSITIVE_INFINITY;
        for (int i = refused.nextClearBit(0); i < edges.size(); i = refused.nextClearBit(i + 1)) {
            WeightedEdge edge = edges.get(i);
            Subset left = leftPart(edge);
            Subset right = rightPart(edge);
            double rows = left.rows() * right.rows() * edge.selectivity();
            if (rows < fewest && left != right && edge.edge().connects(left.relations(), right.relations())) {
                best = i;
                fewest = rows;
            }
        }
        return best;
    }

    private @Nullable Subset joinAnyPair() {
        List<Subset> parts = Arrays.stream(partOfRelation).distinct().toList();
        for (int second = 1; second < parts.size(); second++) {
            for (int first = 0; first < second; first++) {
                Subset joined = memo.join(parts.get(first), parts.get(second), null);
                if (joined != null) {
                    return joined;
                }
            }
        }
        return null;
    }

    private Subset leftPart(WeightedEdge edge) {
        return partOfRelation[edge.edge().left().nextSetBit(0)];
    }

    private Subset rightPart(WeightedEdge edge) {
        return partOfRelation[edge.edge().right().nextSetBit(0)];
    }
}
