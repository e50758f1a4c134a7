package dev.reckon.optimizer.estimate;

import com.google.common.collect.Lists;
import dev.reckon.optimizer.graph.JoinGraph;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.util.ImmutableBitSet;

/** Finds the pairs of relations in a graph that are joined on several columns at once. */
final class CompositeKeys {
    /** In a large class, each relation is paired with only this many before it. */
    private static final int MOST_PARTNERS = 8;

    private CompositeKeys() {}

    private record Equality(int earlier, int later, EqualValues.Pool pool) {}

    static List<Corrections.Correction> of(JoinGraph graph, GraphColumns columns, EqualityClass[] classes) {
        Map<ImmutableBitSet, List<Equality>> byPair = new LinkedHashMap<>();
        for (EqualityClass equal : classes) {
            int[] members = onePerRelation(equal.columns(), graph);
            for (int later = 1; later < members.length; later++) {
                for (int earlier = Math.max(0, later - MOST_PARTNERS); earlier < later; earlier++) {
                    ImmutableBitSet pair =
                            ImmutableBitSet.of(graph.relationOf(members[earlier]), graph.relationOf(members[later]));
                    byPair.computeIfAbsent(pair, _ -> new ArrayList<>(2))
                            .add(new Equality(
                                    members[earlier], members[later], equal.pool(members[earlier], members[later])));
                }
            }
        }
        List<Corrections.Correction> corrections = new ArrayList<>();
        byPair.forEach((pair, equalities) -> {
            if (equalities.size() > 1) {
                CompositeKey one = side(columns, pair.nth(0), Lists.transform(equalities, Equality::earlier));
                CompositeKey other = side(columns, pair.nth(1), Lists.transform(equalities, Equality::later));

                corrections.add(new Corrections.Correction(
                        pair, CompositeKey.logCorrection(one, other, Lists.transform(equalities, Equality::pool))));
            }
        });
        return corrections;
    }

    private static int[] onePerRelation(int[] members, JoinGraph graph) {
        int[] firsts = new int[members.length];
        int count = 0;
        for (int column : members) {
            boolean isNew = count == 0 || graph.relationOf(firsts[count - 1]) != graph.relationOf(column);
            if (isNew && graph.columns().get(column).field() != JoinGraph.Column.MARK) {
                firsts[count++] = column;
            }
        }
        return Arrays.copyOf(firsts, count);
    }

    private static CompositeKey side(GraphColumns columns, int relation, List<Integer> keys) {
        JoinSide side = columns.relation(relation);
        return new CompositeKey(
                keys.stream().map(columns::unjoined).toList(), side.rows(), side.keyWithin(ImmutableBitSet.of(keys)));
    }
}
