package dev.reckon.optimizer.explain;

import dev.reckon.optimizer.estimate.Estimator;
import dev.reckon.optimizer.facts.Facts;
import dev.reckon.optimizer.physical.OperatorCosts;
import dev.reckon.optimizer.sketch.Handover;
import dev.reckon.optimizer.target.Target;
import dev.reckon.rules.plan.SharedPlan;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rex.RexInputRef;

/** Turns a plan's {@code RelNode}s into the operators that EXPLAIN shows. */
public final class PlanDescriber {
    private final NodeCosts costs;

    private final String engine;
    private final Handover handover;
    private final Facts facts;
    private final Estimator estimator;
    private final ExplainOptions options;
    private final Set<Integer> sharesShown = new HashSet<>();

    /** Which side of the {@link Handover} a node is on. The top of a plan that is split is on neither. */
    private enum Side {
        TOP,
        IN_PROCESS,
        TARGET
    }

    /** Describes one plan, by the estimates that chose them. */
    public PlanDescriber(Target target, Facts facts, Estimator estimator, ExplainOptions options) {
        this.costs = new NodeCosts(new OperatorCosts(target.costs()), estimator);
        this.engine = target.name();
        this.handover = new Handover(target);
        this.facts = facts;
        this.estimator = estimator;
        this.options = options;
    }

    /** The plan's top operator. */
    public PlanNode describe(RelNode plan) {
        return describe(plan, new ColumnNames(plan), handover.obstacle(plan).isPresent() ? Side.TOP : Side.TARGET);
    }

    /** @param reader where the node's reader runs */
    private PlanNode describe(RelNode rel, ColumnNames names, Side reader) {
        Side side = reader == Side.TARGET || handover.runsOnTarget(rel) ? Side.TARGET : Side.IN_PROCESS;
        List<PlanNode> inputs = new ArrayList<>();
        double cost = costs.of(rel);
        boolean shownAbove = rel instanceof SharedPlan shared && !sharesShown.add(shared.share());
        for (RelNode input : shownAbove ? List.<RelNode>of() : rel.getInputs()) {
            inputs.add(describe(shown(input), names, side));
            cost += inputs.getLast().cost();
        }
        OperatorText text = OperatorText.of(rel, names, options.verbose());
        Map<String, String> details = new LinkedHashMap<>(text.details());
        if (side != reader) {
            details.put(
                    "engine",
                    side == Side.TARGET
                            ? engine + ", from here down"
                            : "in process, as " + engine + " lacks "
                                    + handover.obstacle(rel).orElseThrow());
        }
        return new PlanNode(
                text.operator(),
                text.summary(),
                rel instanceof TableScan scan
                        ? scan.getTable().getQualifiedName().getLast()
                        : null,
                estimator.rows(rel),
                cost,
                options.actualRows().get(rel),
                details,
                options.verbose() ? columns(rel, names.of(rel)) : List.of(),
                inputs);
    }

    /** Below the top, a projection that only picks columns is left out unless the explanation is verbose. */
    private RelNode shown(RelNode rel) {
        return !options.verbose()
                        && rel instanceof Project project
                        && project.getProjects().stream().allMatch(RexInputRef.class::isInstance)
                ? shown(project.getInput())
                : rel;
    }

    private List<PlanNode.Column> columns(RelNode rel, List<String> names) {
        List<PlanNode.Column> columns = new ArrayList<>();
        for (int field = 0; field < names.size(); field++) {
            columns.add(new PlanNode.Column(
                    names.get(field),
                    facts.describe(rel, field),
                    estimator.column(rel, field).describe()));
        }
        return columns;
    }
}
