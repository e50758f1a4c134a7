package dev.reckon.optimizer.estimate;

import dev.reckon.optimizer.graph.JoinGraph;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.mapping.IntPair;

/** Finds the pairs of relations in a graph that are joined on several columns at once. */
final class CompositeKeys {
    /** In a large class, each relation is paired with only this many before it. */
    private static final int MOST_PARTNERS = 8;

    private CompositeKeys() {}

    static List<Corrections.Correction> of(JoinGraph graph, GraphColumns columns) {
        Map<ImmutableBitSet, List<IntPair>> equalities = new LinkedHashMap<>();
        for (ImmutableBitSet equal : graph.equalColumns()) {
            int[] members = onePerRelation(equal, graph);
            for (int later = 1; later < members.length; later++) {
                for (int earlier = Math.max(0, later - MOST_PARTNERS); earlier < later; earlier++) {
                    ImmutableBitSet pair =
                            ImmutableBitSet.of(graph.relationOf(members[earlier]), graph.relationOf(members[later]));
                    equalities
                            .computeIfAbsent(pair, _ -> new ArrayList<>(2))
                            .add(IntPair.of(members[earlier], members[later]));
                }
            }
        }
        List<Corrections.Correction> corrections = new ArrayList<>();
        equalities.forEach((pair, equal) -> {
            if (equal.size() > 1) {
                CompositeKey one = side(columns, pair.nth(0), IntPair.left(equal));
                CompositeKey other = side(columns, pair.nth(1), IntPair.right(equal));
                corrections.add(new Corrections.Correction(pair, CompositeKey.logCorrection(one, other)));
            }
        });
        return corrections;
    }

    private static int[] onePerRelation(ImmutableBitSet equal, JoinGraph graph) {
        return Arrays.stream(equal.toArray())
                .filter(column -> graph.columns().get(column).field() != JoinGraph.Column.MARK)
                .filter(column -> equal.nextSetBit(
                                graph.relations().get(graph.relationOf(column)).firstColumn())
                        == column)
                .toArray();
    }

    private static CompositeKey side(GraphColumns columns, int relation, List<Integer> keys) {
        JoinSide side = columns.relation(relation);
        return new CompositeKey(
                keys.stream().map(columns::unjoined).toList(), side.rows(), side.keyWithin(ImmutableBitSet.of(keys)));
    }
}
