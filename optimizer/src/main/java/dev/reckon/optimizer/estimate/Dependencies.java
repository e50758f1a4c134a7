package dev.reckon.optimizer.estimate;

import dev.reckon.optimizer.graph.JoinGraph;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.util.ImmutableBitSet;

/** Which columns of a sub-join determine which others, through its equalities and its relations' keys. */
final class Dependencies {
    private final JoinGraph graph;
    /** By column, the first column that it equals. Equal columns are known together, under that number. */
    private final int[] leader;
    /** By leader, the keys that it is a part of. */
    private final List<List<RelationKey>> keysWith;
    /** Relations with at most one row. */
    private final IntArrayList single = new IntArrayList();

    // What the last search found is marked with its stamp, so that nothing needs clearing.
    private final int[] knownAt;
    private final int[] identifiedAt;
    private final IntArrayList fresh = new IntArrayList();
    private final IntArrayList identified = new IntArrayList();
    private int stamp;

    private record RelationKey(int relation, ImmutableBitSet columns) {}

    Dependencies(JoinGraph graph, GraphColumns columns) {
        this.graph = graph;
        leader = IntStream.range(0, graph.columns().size()).toArray();
        graph.equalColumns().forEach(equal -> equal.forEachInt(column -> leader[column] = equal.nextSetBit(0)));
        keysWith = new ArrayList<>(Collections.nCopies(leader.length, List.of()));
        for (int relation = 0; relation < graph.relations().size(); relation++) {
            JoinSide.OfNode side = columns.relation(relation);
            for (Key key : side.node().keys()) {
                add(new RelationKey(relation, key.fields().shift(side.first())));
            }
        }
        knownAt = new int[leader.length];
        identifiedAt = new int[graph.relations().size()];
    }

    private void add(RelationKey key) {
        if (key.columns().isEmpty()) {
            single.add(key.relation());
        }
        for (int column : key.columns()) {
            if (keysWith.get(leader[column]).isEmpty()) {
                keysWith.set(leader[column], new ArrayList<>(2));
            }
            keysWith.get(leader[column]).add(key);
        }
    }

    /** Whether a column is by itself a key of its relation. */
    boolean isKey(int column) {
        for (RelationKey key : keysWith.get(leader[column])) {
            if (key.columns().get(column) && key.columns().cardinality() == 1) {
                return true;
            }
        }
        return false;
    }

    /** Some columns without those that the others determine. */
    ImmutableBitSet essential(ImmutableBitSet set, ImmutableBitSet columns) {
        int[] kept = columns.toArray();
        int count = kept.length;
        for (int candidate = count - 1; candidate >= 0 && count > 1; candidate--) {
            start(set);
            for (int other = 0; other < count; other++) {
                if (other != candidate) {
                    know(kept[other]);
                }
            }
            follow(set);
            if (knownAt[leader[kept[candidate]]] == stamp) {
                kept[candidate] = kept[--count];
            }
        }
        return count == kept.length ? columns : ImmutableBitSet.of(Arrays.copyOf(kept, count));
    }

    /** A relation, and those of which each of its rows meets one row at most. */
    ImmutableBitSet lookedUp(ImmutableBitSet set, int relation) {
        start(set);
        identify(relation);
        follow(set);
        return ImmutableBitSet.of(identified.toIntArray());
    }

    private void start(ImmutableBitSet set) {
        stamp++;
        identified.clear();
        for (int i = 0; i < single.size(); i++) {
            if (set.get(single.getInt(i))) {
                identify(single.getInt(i));
            }
        }
    }

    private void follow(ImmutableBitSet set) {
        while (!fresh.isEmpty()) {
            List<RelationKey> keys = keysWith.get(fresh.popInt());
            for (int i = 0; i < keys.size(); i++) {
                if (set.get(keys.get(i).relation()) && isKnown(keys.get(i).columns())) {
                    identify(keys.get(i).relation());
                }
            }
        }
    }

    private boolean isKnown(ImmutableBitSet columns) {
        for (int column = columns.nextSetBit(0); column >= 0; column = columns.nextSetBit(column + 1)) {
            if (knownAt[leader[column]] != stamp) {
                return false;
            }
        }
        return true;
    }

    private void identify(int relation) {
        if (identifiedAt[relation] != stamp) {
            identifiedAt[relation] = stamp;
            identified.add(relation);
            JoinGraph.Relation member = graph.relations().get(relation);
            for (int field = member.rel().getRowType().getFieldCount() - 1; field >= 0; field--) {
                know(member.firstColumn() + field);
            }
        }
    }

    private void know(int column) {
        if (knownAt[leader[column]] != stamp) {
            knownAt[leader[column]] = stamp;
            fresh.push(leader[column]);
        }
    }
}
