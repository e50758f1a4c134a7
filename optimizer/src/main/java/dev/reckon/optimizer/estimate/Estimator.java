package dev.reckon.optimizer.estimate;

import com.google.common.collect.ImmutableList;
import dev.reckon.optimizer.fetch.QueryStatistics;
import dev.reckon.optimizer.graph.JoinGraph;
import dev.reckon.optimizer.interpret.Interpreter;
import dev.reckon.optimizer.interpret.range.FunctionBounds;
import dev.reckon.optimizer.interpret.range.Restrictions;
import dev.reckon.optimizer.planning.Planning;
import dev.reckon.optimizer.target.Semantics;
import dev.reckon.rules.plan.Plans;
import dev.reckon.rules.plan.SharedPlan;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.Exchange;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.Spool;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rel.core.Window;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/** The estimates of one query, each worked out when first asked for and kept by node. Used by one thread. */
public final class Estimator {
    private final Planning planning;
    private final QueryStatistics statistics;
    private final Scope.Vocabulary vocabulary;
    private final List<EstimateLayer> layers;
    private final IdentityHashMap<RelNode, NodeEstimate> nodes = new IdentityHashMap<>();

    /**
     * Estimates by the formulas, refined by each layer in turn, so that the last one has the last word.
     *
     * @param interpreter one {@link Interpreter#forEstimates() for estimates}, best shared by all queries
     */
    public Estimator(
            Planning planning,
            QueryStatistics statistics,
            FunctionBounds bounds,
            Interpreter interpreter,
            List<EstimateLayer> layers) {
        this.planning = planning;
        this.statistics = statistics;
        this.vocabulary = new Scope.Vocabulary(new Restrictions(Semantics.STANDARD), bounds, interpreter);
        this.layers = List.copyOf(layers);
    }

    /** Estimates from nothing but what the tables tell Calcite. */
    public Estimator(Planning planning, List<EstimateLayer> layers) {
        this(planning, QueryStatistics.CALCITE, FunctionBounds.STANDARD, Interpreter.forEstimates(), layers);
    }

    /** This estimator for a query, with those further layers that its session asks for. */
    public Estimator refinedBy(List<EstimateLayer.Factory> factories, RelNode query) {
        Estimator refined = this;
        for (EstimateLayer.Factory factory : factories) {
            Optional<EstimateLayer> layer = factory.open(query, planning, refined);
            if (layer.isPresent()) {
                List<EstimateLayer> more = ImmutableList.<EstimateLayer>builder()
                        .addAll(refined.layers)
                        .add(layer.get())
                        .build();
                refined = new Estimator(planning, statistics, vocabulary.bounds(), vocabulary.interpreter(), more);
            }
        }
        return refined;
    }

    /** The rows that a node returns. */
    public RowEstimate rows(RelNode rel) {
        return node(rel).rows();
    }

    /** What one field of a node holds. */
    public ColumnEstimate column(RelNode rel, int field) {
        return node(rel).column(field);
    }

    /** The mean bytes of a node's row. */
    public double width(RelNode rel) {
        double width = 0;
        for (int field = 0; field < Plans.width(rel); field++) {
            width += column(rel, field).width();
        }
        return width;
    }

    /** The distinct combinations of some fields of a node, NULL counting as a value. */
    public RowEstimate groups(RelNode rel, ImmutableBitSet fields) {
        return node(rel).groups(fields);
    }

    /** How a condition divides the rows of a node, by the formulas. */
    public Selectivity selectivity(RelNode input, RexNode condition) {
        return node(input).scope().selectivity(condition);
    }

    /** How a condition divides the combinations of the rows of a graph's relations, by the formulas. */
    public Selectivity selectivity(JoinGraph graph, RexNode condition) {
        Scope scope = vocabulary.over(new GraphColumns(graph, this)::unjoined);
        Selectivity plain = scope.selectivity(condition);
        double counted = ImpliedFilters.counted(condition, graph, scope);
        return counted > 0 ? new Selectivity(plain.trueFraction() / counted, plain.nullFraction()) : plain;
    }

    /** The estimates for every sub-join of a graph. */
    public JoinEstimates joins(JoinGraph graph) {
        JoinEstimates estimates = new GraphEstimates(graph, this);
        for (EstimateLayer layer : layers) {
            estimates = layer.joins(graph, estimates, this);
        }
        return estimates;
    }

    /** Fixes the rows of a node that was built from an estimate, so that EXPLAIN agrees with the search. */
    public void pin(RelNode rel, RowEstimate estimate) {
        node(rel).pin(estimate);
    }

    NodeEstimate node(RelNode rel) {
        return nodes.computeIfAbsent(rel, _ -> new NodeEstimate(rel, this));
    }

    List<EstimateLayer> layers() {
        return layers;
    }

    Scope.Vocabulary vocabulary() {
        return vocabulary;
    }

    Formula formulaOf(RelNode rel) {
        planning.checkCancelled();
        List<NodeEstimate> inputs = rel.getInputs().stream().map(this::node).toList();
        Formula own = switch (rel) {
            case TableScan scan -> new ScanFormula(scan, statistics.of(scan));
            case Values values -> new ValuesFormula(values);
            case Filter filter -> new FilterFormula(inputs.getFirst(), filter);
            case Project project -> new ProjectFormula(inputs.getFirst(), project.getProjects());
            case Aggregate aggregate -> new AggregateFormula(inputs.getFirst(), aggregate);
            case Window window -> new ProjectFormula(inputs.getFirst(), WindowColumns.asExpressions(window));
            case Sort sort -> new SortFormula(inputs.getFirst(), sort);
            case Exchange _, Spool _, SharedPlan _ -> new ProjectFormula(inputs.getFirst(), Plans.columns(rel));
            case Join join -> new JoinFormula(inputs.getFirst(), inputs.getLast(), join, vocabulary);
            case Correlate correlate ->
                new CorrelateFormula(inputs.getFirst(), inputs.getLast(), correlate.getJoinType());
            case Union union -> new UnionFormula(inputs, union);
            case SetOp operation -> new OverlapFormula(inputs, operation);
            default -> new UnknownFormula(inputs, rel);
        };
        return RegionFormula.suits(rel) ? new RegionFormula(rel, own, this) : own;
    }
}
