package dev.reckon.optimizer.order.search;

import dev.reckon.optimizer.estimate.Estimator;
import dev.reckon.optimizer.estimate.JoinEstimates;
import dev.reckon.optimizer.graph.ColumnUses;
import dev.reckon.optimizer.graph.JoinGraph;
import dev.reckon.optimizer.order.aggregate.SplitAggregate;
import dev.reckon.optimizer.planning.Planning;
import dev.reckon.rules.expression.Columns;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * A join graph with all that is needed to plan it.
 *
 * @param aggregate the aggregate above the joins, if parts of it may run below them
 * @param outputColumns the graph's columns that are read above the joins
 */
public record Region(
        Planning planning,
        Estimator estimator,
        JoinGraph graph,
        JoinEstimates estimates,
        ColumnUses uses,
        ImmutableBitSet outputColumns,
        @Nullable SplitAggregate aggregate) {

    /** The region of a graph whose inputs are already planned. */
    public static Region of(
            Planning planning, Estimator estimator, JoinGraph graph, @Nullable SplitAggregate aggregate) {
        ImmutableBitSet outputColumns = aggregate == null ? Columns.of(graph.outputs()) : aggregate.columns();
        return new Region(
                planning, estimator, graph, estimator.joins(graph), new ColumnUses(graph), outputColumns, aggregate);
    }

    /** This region with all of its graph's outputs, for an aggregate that stays as it is. */
    public Region withoutAggregate() {
        return new Region(planning, estimator, graph, estimates, uses, Columns.of(graph.outputs()), null);
    }

    /** The bytes that a relation adds to each row of the result. */
    double outputWidth(int relation) {
        return width(graph.columnsOf(relation).intersect(outputColumns));
    }

    /** The bytes of some of the graph's columns. */
    double width(ImmutableBitSet columns) {
        double width = 0;
        for (int column : columns) {
            JoinGraph.Column source = graph.columns().get(column);
            width += source.field() == JoinGraph.Column.MARK
                    ? 1
                    : estimator
                            .column(graph.relations().get(source.relation()).rel(), source.field())
                            .width();
        }
        return width;
    }
}
