package dev.reckon.optimizer.estimate;

import dev.reckon.optimizer.graph.DirectedJoin;
import dev.reckon.optimizer.graph.JoinGraph;
import java.util.Arrays;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * The distinct combinations of columns in a sub-join. Columns that others determine are left out; each relation then
 * gives the combinations that survive the join, and relations count as independent.
 */
final class GraphGroups {
    private static final int[] NONE = {};

    private final JoinGraph graph;
    private final GraphColumns columns;
    private final JoinEstimates joins;
    private final Dependencies dependencies;
    /** By column, its class of equal columns. */
    private final int[][] equalTo;

    GraphGroups(JoinGraph graph, GraphColumns columns, JoinEstimates joins) {
        this.graph = graph;
        this.columns = columns;
        this.joins = joins;
        this.dependencies = new Dependencies(graph, columns);
        this.equalTo = new int[graph.columns().size()][];
        Arrays.fill(equalTo, NONE);
        for (ImmutableBitSet equal : graph.equalColumns()) {
            int[] members = equal.toArray();
            equal.forEachInt(column -> equalTo[column] = members);
        }
    }

    RowEstimate of(ImmutableBitSet set, ImmutableBitSet grouped) {
        RowEstimate rows = joins.rows(set);
        int[] counted = preferred(set, dependencies.essential(set, grouped).toArray());
        double possible = 1;
        double largest = 1;
        for (int from = 0, to = 1; from < counted.length; from = to++) {
            while (to < counted.length && areOfOneRow(counted[from], counted[to])) {
                to++;
            }
            double left =
                    isMark(counted[from]) ? 2 : surviving(set, Arrays.copyOfRange(counted, from, to), rows.rows());
            possible = Chance.product(possible, left);
            largest = Math.max(largest, left);
        }
        return RowEstimate.formula(Math.max(largest, Chance.valuesDrawn(possible, rows.rows())))
                .atMost(rows);
    }

    /** Each column as the key that it equals, or the one with fewest values; but a relation's columns stay together. */
    private int[] preferred(ImmutableBitSet set, int[] ascending) {
        int[] chosen = ascending.clone();
        for (int i = 0; i < ascending.length; i++) {
            boolean together = (i > 0 && areOfOneRow(ascending[i - 1], ascending[i]))
                    || (i + 1 < ascending.length && areOfOneRow(ascending[i], ascending[i + 1]));
            for (int equal : together ? NONE : equalTo[ascending[i]]) {
                if (set.get(graph.relationOf(equal)) && countsBetter(equal, chosen[i])) {
                    chosen[i] = equal;
                }
            }
        }
        Arrays.sort(chosen);
        return chosen;
    }

    private boolean countsBetter(int column, int other) {
        boolean isKey = dependencies.isKey(column);
        return isKey == dependencies.isKey(other)
                ? columns.unjoined(column).distinct() < columns.unjoined(other).distinct()
                : isKey;
    }

    /** The combinations of some columns of one relation, among those of its rows that are in the join. */
    private double surviving(ImmutableBitSet set, int[] own, double joinRows) {
        int relation = graph.relationOf(own[0]);
        JoinSide.OfNode side = columns.relation(relation);
        ImmutableBitSet filtering = filtering(set, relation);
        double survivors = Math.min(joinRows, joins.rows(filtering).rows() * referredTo(side, set, filtering));
        double left = Chance.valuesLeft(side.groups(ImmutableBitSet.of(own)), side.rows(), survivors / side.rows());
        double possible = 1;
        for (int column : own) {
            double fewest = groupsOf(set, column, left);
            for (int equal : equalTo[column]) {
                fewest = set.get(graph.relationOf(equal)) ? groupsOf(set, equal, fewest) : fewest;
            }
            possible = Chance.product(possible, fewest);
        }
        return Math.max(1, Math.min(left, possible));
    }

    private double groupsOf(ImmutableBitSet set, int column, double atMost) {
        ColumnEstimate joined = columns.joined(set, column);
        return joined.values().isGuessed() ? atMost : Math.min(atMost, joined.groups());
    }

    /** A relation with those that can only drop its rows, so that their join counts the rows that are left. */
    private ImmutableBitSet filtering(ImmutableBitSet set, int relation) {
        ImmutableBitSet filtering = dependencies.lookedUp(set, relation);
        for (DirectedJoin join : graph.directedJoins()) {
            if (!join.type().projectsRight() && join.isWithin(set) && filtering.contains(join.left())) {
                filtering = filtering.union(join.right());
            }
        }
        return filtering;
    }

    /** The share of a relation's rows whose keys the remaining relations hold too. */
    private double referredTo(JoinSide.OfNode side, ImmutableBitSet set, ImmutableBitSet filtering) {
        double share = 1;
        for (int column = side.first(); side.holds(column); column++) {
            double least = 1;
            for (int equal : equalTo[column]) {
                int other = graph.relationOf(equal);
                if (set.get(other)
                        && !filtering.get(other)
                        && !columns.unjoined(equal).values().isGuessed()) {
                    ColumnEstimate theirs = columns.unjoined(equal);
                    double values = Math.max(
                            theirs.values().domain(),
                            columns.unjoined(column).values().domain());
                    least = Math.min(least, theirs.distinct() / Math.max(1, values));
                }
            }
            share *= least;
        }
        return share;
    }

    private boolean areOfOneRow(int column, int other) {
        return graph.relationOf(column) == graph.relationOf(other) && !isMark(column) && !isMark(other);
    }

    private boolean isMark(int column) {
        return graph.columns().get(column).field() == JoinGraph.Column.MARK;
    }
}
