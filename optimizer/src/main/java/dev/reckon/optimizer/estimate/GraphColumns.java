package dev.reckon.optimizer.estimate;

import com.google.common.base.Suppliers;
import dev.reckon.optimizer.graph.DirectedJoin;
import dev.reckon.optimizer.graph.JoinGraph;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.util.ImmutableBitSet;

/** The columns of a join graph: as their relations give them, and as the directed joins of a set leave them. */
final class GraphColumns {
    private final JoinGraph graph;
    private final Scope.Vocabulary vocabulary;
    private final List<JoinSide.OfNode> relations;
    private final List<Joined> noted = new ArrayList<>();

    private record Joined(DirectedJoin join, Matching matching, Supplier<Double> paddedShare) {}

    GraphColumns(JoinGraph graph, Estimator estimator) {
        this.graph = graph;
        this.vocabulary = estimator.vocabulary();
        this.relations = graph.relations().stream()
                .map(relation -> new JoinSide.OfNode(estimator.node(relation.rel()), relation.firstColumn()))
                .toList();
    }

    JoinSide.OfNode relation(int number) {
        return relations.get(number);
    }

    /** A column as its relation gives it. A mark has no relation of its own, and is taken as even. */
    ColumnEstimate unjoined(int column) {
        JoinGraph.Column source = graph.columns().get(column);
        return source.field() == JoinGraph.Column.MARK
                ? ValueFormulas.flag(new Selectivity(0.5, 0))
                : relation(source.relation()).node().column(source.field());
    }

    /** Takes note of a directed join, after those below it. */
    void note(DirectedJoin join, Matching matching) {
        noted.add(new Joined(join, matching, Suppliers.memoize(matching::paddedShare)));
    }

    /** The columns after those directed joins within a set that are noted by now. */
    Scope scopeOf(ImmutableBitSet set) {
        int count = noted.size();
        Map<Integer, ColumnEstimate> known = new HashMap<>();
        return vocabulary.over(column ->
                known.computeIfAbsent(column, _ -> after(noted.subList(0, count), set, column)));
    }

    /** A column after the directed joins within a set. */
    ColumnEstimate joined(ImmutableBitSet set, int column) {
        return after(noted, set, column);
    }

    private ColumnEstimate after(List<Joined> joins, ImmutableBitSet set, int column) {
        ColumnEstimate estimate = unjoined(column);
        for (Joined done : joins) {
            DirectedJoin join = done.join();
            if (join.mark() == column) {
                estimate = done.matching().mark();
            } else if (join.type() == JoinRelType.SEMI
                    && join.columns().get(column)
                    && join.left().get(graph.relationOf(column))
                    && join.isWithin(set)) {
                estimate = done.matching().inMatchedRows(column);
            } else if (join.type() == JoinRelType.LEFT
                    && join.right().get(graph.relationOf(column))
                    && join.isWithin(set)) {
                estimate = estimate.padded(Math.min(0.999, done.paddedShare().get()));
            }
        }
        return estimate;
    }
}
