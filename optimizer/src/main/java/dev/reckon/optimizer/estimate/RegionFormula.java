package dev.reckon.optimizer.estimate;

import com.google.common.base.Suppliers;
import dev.reckon.optimizer.graph.JoinGraph;
import dev.reckon.rules.expression.Columns;
import java.util.List;
import java.util.function.Supplier;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * A join, or a filter among joins, takes its rows and groups from the graph of everything joined below it, so that
 * the order of those joins makes no difference. Its columns come from its own formula.
 */
final class RegionFormula implements Formula {
    /** A graph for each join of a larger region would take quadratic time. The search pins those that it builds. */
    private static final int MOST_JOINS = 32;

    private final Formula own;
    private final Supplier<JoinGraph> graph;
    private final Supplier<JoinEstimates> estimates;

    RegionFormula(RelNode rel, Formula own, Estimator estimator) {
        this.own = own;
        this.graph = Suppliers.memoize(() -> JoinGraph.of(rel));
        this.estimates = Suppliers.memoize(() -> estimator.joins(graph.get()));
    }

    static boolean suits(RelNode rel) {
        return !(rel instanceof Project) && JoinGraph.isRegion(rel) && joinsLeft(rel, MOST_JOINS) >= 0;
    }

    private static int joinsLeft(RelNode rel, int allowance) {
        int left = rel instanceof Join ? allowance - 1 : allowance;
        if (rel instanceof Join || rel instanceof Filter || rel instanceof Project) {
            for (RelNode input : rel.getInputs()) {
                left = left < 0 ? left : joinsLeft(input, left);
            }
        }
        return left;
    }

    @Override
    public RowEstimate rows() {
        return estimates.get().rows(graph.get().all());
    }

    @Override
    public ColumnEstimate column(int field, double rows) {
        return own.column(field, rows);
    }

    @Override
    public RowEstimate groups(ImmutableBitSet fields, RowEstimate rows) {
        List<RexNode> grouped =
                fields.toList().stream().map(graph.get().outputs()::get).toList();
        RowEstimate groups = estimates.get().groups(graph.get().all(), Columns.of(grouped));
        return grouped.stream().allMatch(RexInputRef.class::isInstance) ? groups : RowEstimate.formula(groups.rows());
    }

    @Override
    public List<Key> keys() {
        return own.keys();
    }
}
