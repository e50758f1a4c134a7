package dev.reckon.optimizer.graph;

import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.calcite.util.ImmutableBitSet;

/** Gathers equalities between columns into their transitive closure. */
final class EqualColumns {
    private final Int2IntMap parents = new Int2IntOpenHashMap();

    void equate(int a, int b) {
        int rootOfA = root(a);
        int rootOfB = root(b);
        int lowest = Math.min(rootOfA, rootOfB);
        parents.put(rootOfA, lowest);
        parents.put(rootOfB, lowest);
    }

    boolean has(int column) {
        return parents.containsKey(column);
    }

    /** The sets of equal columns, in the order of their lowest members. */
    List<ImmutableBitSet> sets() {
        SortedMap<Integer, ImmutableBitSet.Builder> byRoot = new TreeMap<>();
        for (int column : parents.keySet().toIntArray()) {
            byRoot.computeIfAbsent(root(column), _ -> ImmutableBitSet.builder()).set(column);
        }
        return byRoot.values().stream().map(ImmutableBitSet.Builder::build).toList();
    }

    private int root(int column) {
        int current = column;
        while (parents.getOrDefault(current, current) != current) {
            current = parents.get(current);
        }
        return current;
    }
}
