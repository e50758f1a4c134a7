package dev.reckon.optimizer.estimate;

import dev.reckon.optimizer.graph.DirectedJoin;
import dev.reckon.optimizer.graph.JoinGraph;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * The distinct combinations of columns in a sub-join. Columns that others determine, through equalities and keys, are
 * left out; each relation then gives the combinations that survive the join, and relations count as independent.
 */
final class GraphGroups {
    private final JoinGraph graph;
    private final GraphColumns columns;
    private final JoinEstimates joins;
    private final Map<Integer, ImmutableBitSet> equalTo = new HashMap<>();
    private final Map<Integer, List<ImmutableBitSet>> keys = new HashMap<>();

    GraphGroups(JoinGraph graph, GraphColumns columns, JoinEstimates joins) {
        this.graph = graph;
        this.columns = columns;
        this.joins = joins;
        graph.equalColumns().forEach(equal -> equal.forEachInt(column -> equalTo.put(column, equal)));
    }

    RowEstimate of(ImmutableBitSet set, ImmutableBitSet grouped) {
        RowEstimate rows = joins.rows(set);
        Map<Integer, ImmutableBitSet> byRelation = new TreeMap<>();
        double possible = 1;
        for (int column : essential(set, grouped)) {
            if (graph.columns().get(column).field() == JoinGraph.Column.MARK) {
                possible = Chance.product(possible, 2);
            } else {
                byRelation.merge(graph.relationOf(column), ImmutableBitSet.of(column), ImmutableBitSet::union);
            }
        }
        double largest = 1;
        for (Map.Entry<Integer, ImmutableBitSet> own : byRelation.entrySet()) {
            double left = surviving(set, own.getKey(), own.getValue(), rows.rows());
            possible = Chance.product(possible, left);
            largest = Math.max(largest, left);
        }
        return RowEstimate.formula(Math.max(largest, Chance.valuesDrawn(possible, rows.rows())))
                .atMost(rows);
    }

    /** The columns that no others among them determine, each as the key that it equals if there is one. */
    private ImmutableBitSet essential(ImmutableBitSet set, ImmutableBitSet grouped) {
        ImmutableBitSet kept = grouped;
        for (int column : grouped.toList().reversed()) {
            if (kept.cardinality() > 1 && determined(set, kept.clear(column)).get(column)) {
                kept = kept.clear(column);
            }
        }
        ImmutableBitSet.Builder preferred = ImmutableBitSet.builder();
        for (int column : kept) {
            // Columns of one relation stay together, as it knows how they combine.
            boolean alone =
                    kept.intersect(graph.columnsOf(graph.relationOf(column))).cardinality() == 1;
            preferred.set(alone ? fewestValues(set, column) : column);
        }
        return preferred.build();
    }

    private int fewestValues(ImmutableBitSet set, int column) {
        return equalWithin(set, column).stream()
                .min(Comparator.comparing((Integer equal) ->
                                !keysOf(graph.relationOf(equal)).contains(ImmutableBitSet.of(equal)))
                        .thenComparingDouble(equal -> columns.unjoined(equal).distinct()))
                .orElse(column);
    }

    /** The combinations of a relation's columns, among those of its rows that are in the join. */
    private double surviving(ImmutableBitSet set, int relation, ImmutableBitSet own, double joinRows) {
        JoinSide side = columns.relation(relation);
        // The relations of which each row meets one row at most can only drop rows, so their join counts survivors.
        ImmutableBitSet filtering = filtering(set, relation);
        double kept = Math.min(joinRows, joins.rows(filtering).rows() * referredTo(set.except(filtering), relation))
                / side.rows();
        double left = Chance.valuesLeft(side.groups(own), side.rows(), kept);
        Scope joined = columns.scopeOf(set);
        double possible = 1;
        for (int column : own) {
            possible = Chance.product(
                    possible,
                    equalWithin(set, column).stream()
                            .map(joined::column)
                            .filter(equal -> !equal.values().isGuessed())
                            .mapToDouble(ColumnEstimate::groups)
                            .min()
                            .orElse(left));
        }
        return Math.max(1, Math.min(left, possible));
    }

    /** The share of a relation's rows whose keys some other relations hold too. */
    private double referredTo(ImmutableBitSet others, int relation) {
        double share = 1;
        for (int column : graph.columnsOf(relation)) {
            double least = 1;
            for (int equal : equalTo.containsKey(column) ? equalWithin(others, column) : List.<Integer>of()) {
                ColumnEstimate theirs = columns.unjoined(equal);
                double values = Math.max(
                        theirs.values().domain(),
                        columns.unjoined(column).values().domain());
                least = theirs.values().isGuessed() ? least : Math.min(least, theirs.distinct() / Math.max(1, values));
            }
            share *= least;
        }
        return share;
    }

    /** A relation, those that it looks up by their keys, and the semi and anti joins on them. */
    private ImmutableBitSet filtering(ImmutableBitSet set, int relation) {
        BitSet known = determined(set, graph.columnsOf(relation));
        ImmutableBitSet.Builder found = ImmutableBitSet.builder().set(relation);
        graph.relationsOf(ImmutableBitSet.fromBitSet(known)).forEachInt(other -> {
            if (hasKeyIn(other, known)) {
                found.set(other);
            }
        });
        ImmutableBitSet filtering = found.build();
        for (DirectedJoin join : graph.directedJoins()) {
            if (!join.type().projectsRight() && join.isWithin(set) && filtering.contains(join.left())) {
                filtering = filtering.union(join.right());
            }
        }
        return filtering;
    }

    /** The columns that have one value wherever some columns do. */
    private BitSet determined(ImmutableBitSet set, ImmutableBitSet given) {
        BitSet known = given.toBitSet();
        BitSet identified = new BitSet();
        Deque<Integer> fresh = new ArrayDeque<>(given.toList());
        while (!fresh.isEmpty()) {
            int column = fresh.pop();
            int relation = graph.relationOf(column);
            List<Integer> implied = new ArrayList<>(equalWithin(set, column));
            if (!identified.get(relation) && hasKeyIn(relation, known)) {
                identified.set(relation);
                implied.addAll(graph.columnsOf(relation).toList());
            }
            for (int next : implied) {
                if (!known.get(next)) {
                    known.set(next);
                    fresh.push(next);
                }
            }
        }
        return known;
    }

    private boolean hasKeyIn(int relation, BitSet known) {
        for (ImmutableBitSet key : keysOf(relation)) {
            int column = key.nextSetBit(0);
            while (column >= 0 && known.get(column)) {
                column = key.nextSetBit(column + 1);
            }
            if (column < 0) {
                return true;
            }
        }
        return false;
    }

    private List<ImmutableBitSet> keysOf(int relation) {
        JoinSide.OfNode side = columns.relation(relation);
        return keys.computeIfAbsent(
                relation,
                _ -> side.node().keys().stream()
                        .map(key -> key.fields().shift(side.first()))
                        .toList());
    }

    /** A column and those that equal it in a set. */
    private List<Integer> equalWithin(ImmutableBitSet set, int column) {
        ImmutableBitSet equal = equalTo.get(column);
        if (equal == null) {
            return List.of(column);
        }
        List<Integer> within = new ArrayList<>();
        equal.forEachInt(member -> {
            if (set.get(graph.relationOf(member))) {
                within.add(member);
            }
        });
        return within;
    }
}
