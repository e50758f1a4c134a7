package dev.reckon.optimizer.graph;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.apache.calcite.util.ImmutableBitSet;

/** Which of a graph's columns the joins that are still to come will read. */
public final class ColumnUses {
    /** What {@link #equalSetOf} gives for a column that equals no other. */
    public static final int NONE = -1;

    private final JoinGraph graph;
    private final ImmutableBitSet[] readWith;
    private final int[] equalSets;
    private final List<ImmutableBitSet> equalSetRelations = new ArrayList<>();
    private final List<ImmutableBitSet> columnsByRelation = new ArrayList<>();

    /** Indexes a graph's conditions by column. */
    public ColumnUses(JoinGraph graph) {
        this.graph = graph;
        this.readWith = new ImmutableBitSet[graph.columns().size()];
        Arrays.fill(readWith, ImmutableBitSet.of());
        graph.predicates().forEach(predicate -> addUse(predicate.columns(), predicate.relations()));
        graph.directedJoins().forEach(join -> addUse(join.columns(), join.left().union(join.right())));

        this.equalSets = new int[readWith.length];
        Arrays.fill(equalSets, NONE);
        for (ImmutableBitSet equal : graph.equalColumns()) {
            equal.forEachInt(column -> equalSets[column] = equalSetRelations.size());
            equalSetRelations.add(graph.relationsOf(equal));
        }
        for (int relation = 0; relation < graph.relations().size(); relation++) {
            columnsByRelation.add(graph.columnsOf(relation));
        }
    }

    private void addUse(ImmutableBitSet columns, ImmutableBitSet relations) {
        columns.forEachInt(column -> readWith[column] = readWith[column].union(relations));
    }

    /** The place in {@link JoinGraph#equalColumns} of the set that holds a column, or {@link #NONE}. */
    public int equalSetOf(int column) {
        return equalSets[column];
    }

    /** The columns that the join of some relations could put out. */
    public ImmutableBitSet columnsOf(ImmutableBitSet relations) {
        ImmutableBitSet.Builder columns = ImmutableBitSet.builder();
        relations.forEachInt(relation -> columns.addAll(columnsByRelation.get(relation)));
        for (DirectedJoin join : graph.directedJoins()) {
            if (join.mark() >= 0 && join.isWithin(relations)) {
                columns.set(join.mark());
            }
        }
        return columns.build();
    }

    /**
     * The columns that must outlast the join of some relations. Of columns that are equal, one is enough.
     *
     * @param available the columns to choose from
     * @param wanted columns that are needed whatever the joins read
     */
    public ImmutableBitSet neededAbove(ImmutableBitSet relations, ImmutableBitSet available, ImmutableBitSet wanted) {
        ImmutableBitSet.Builder needed = ImmutableBitSet.builder();
        BitSet represented = new BitSet();
        available.forEachInt(column -> {
            if (wanted.get(column) || !relations.contains(readWith[column])) {
                needed.set(column);
                if (equalSets[column] != NONE) {
                    represented.set(equalSets[column]);
                }
            }
        });
        available.forEachInt(column -> {
            int set = equalSets[column];
            if (set != NONE && !represented.get(set) && !relations.contains(equalSetRelations.get(set))) {
                needed.set(column);
                represented.set(set);
            }
        });
        return needed.build();
    }

    /** Those of some columns that a condition compares with some other relations. */
    public ImmutableBitSet comparedWith(ImmutableBitSet columns, ImmutableBitSet otherRelations) {
        ImmutableBitSet.Builder compared = ImmutableBitSet.builder();
        columns.forEachInt(column -> {
            int set = equalSets[column];
            if (readWith[column].intersects(otherRelations)
                    || (set != NONE && equalSetRelations.get(set).intersects(otherRelations))) {
                compared.set(column);
            }
        });
        return compared.build();
    }
}
