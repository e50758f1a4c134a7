package dev.reckon.optimizer.order.search;

import dev.reckon.optimizer.graph.DirectedJoin;
import dev.reckon.optimizer.graph.JoinGraph;
import dev.reckon.optimizer.graph.JoinPredicate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.calcite.util.ImmutableBitSet;

/** The joins that are worth trying: one edge for each condition, implied equality, and cross product to consider. */
final class Hypergraph {
    private final ImmutableBitSet[] neighbors;
    private final ImmutableBitSet[] keyedNeighbors;
    private final List<Edge> complexEdges = new ArrayList<>();
    private final List<Edge> keyedComplexEdges = new ArrayList<>();

    /** The edges of a graph's conditions. {@link CrossProducts} adds the rest. */
    Hypergraph(JoinGraph graph) {
        this.neighbors = new ImmutableBitSet[graph.relations().size()];
        Arrays.fill(neighbors, ImmutableBitSet.of());
        for (ImmutableBitSet equal : graph.equalColumns()) {
            ImmutableBitSet members = graph.relationsOf(equal);
            members.forEachInt(member ->
                    neighbors[member] = neighbors[member].union(members).clear(member));
        }
        this.keyedNeighbors = neighbors.clone();
        for (JoinPredicate predicate : graph.predicates()) {
            addEdges(graph, predicate);
        }
        for (DirectedJoin join : graph.directedJoins()) {
            add(new Edge(join.left(), join.right()));
        }
    }

    private void addEdges(JoinGraph graph, JoinPredicate predicate) {
        ImmutableBitSet all = predicate.relations();
        Edge equality = KeyEdges.of(graph, predicate.condition());
        if (equality != null) {
            add(new Edge(all.except(equality.right()), equality.right()));
            add(new Edge(equality.left(), all.except(equality.left())));
            if (equality.isSimple()) {
                addTo(keyedNeighbors, equality);
            } else {
                keyedComplexEdges.add(equality);
            }
        } else if (all.cardinality() > 1) {
            all.forEachInt(last -> add(new Edge(all.clear(last), ImmutableBitSet.of(last))));
        }
    }

    void add(Edge edge) {
        if (edge.isSimple()) {
            addTo(neighbors, edge);
        } else if (!complexEdges.contains(edge)) {
            complexEdges.add(edge);
        }
    }

    private static void addTo(ImmutableBitSet[] adjacency, Edge edge) {
        int left = edge.left().nextSetBit(0);
        int right = edge.right().nextSetBit(0);
        adjacency[left] = adjacency[left].set(right);
        adjacency[right] = adjacency[right].set(left);
    }

    int size() {
        return neighbors.length;
    }

    /** The relations that a simple edge leads to. */
    ImmutableBitSet neighbors(int relation) {
        return neighbors[relation];
    }

    ImmutableBitSet keyedNeighbors(int relation) {
        return keyedNeighbors[relation];
    }

    /** The edges with more than one relation at an end. */
    List<Edge> complexEdges() {
        return complexEdges;
    }

    boolean connects(Subset first, Subset second) {
        return first.neighbors().intersects(second.relations()) || anyConnects(complexEdges, first, second);
    }

    boolean isKeyed(Subset first, Subset second) {
        return first.keyedNeighbors().intersects(second.relations()) || anyConnects(keyedComplexEdges, first, second);
    }

    private static boolean anyConnects(List<Edge> edges, Subset first, Subset second) {
        for (int i = 0; i < edges.size(); i++) {
            if (edges.get(i).connects(first.relations(), second.relations())) {
                return true;
            }
        }
        return false;
    }
}
