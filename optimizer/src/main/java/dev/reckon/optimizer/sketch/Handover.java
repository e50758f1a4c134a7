package dev.reckon.optimizer.sketch;

import dev.reckon.optimizer.target.Target;
import dev.reckon.rules.expression.Columns;
import dev.reckon.rules.expression.Expressions;
import dev.reckon.rules.plan.PlanSearch;
import dev.reckon.rules.plan.Plans;
import java.util.IdentityHashMap;
import java.util.Locale;
import java.util.Optional;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.RepeatUnion;
import org.apache.calcite.rel.core.Spool;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * The line between a target that lacks sketches and the in-process engine. An operator that works on sketches runs in
 * process, with all above it; each sub-plan below that can stand alone runs on the target. For one plan and one thread.
 */
public final class Handover {
    private final Target target;
    private final IdentityHashMap<RelNode, Optional<String>> obstacles = new IdentityHashMap<>();

    /** The line for plans of this target. */
    public Handover(Target target) {
        this.target = target;
    }

    /** Whether a function works on sketches. */
    public static boolean isSketchFunction(SqlOperator function) {
        return function instanceof SketchAggregate || function instanceof SketchFunction;
    }

    /** Whether the target leaves sketches to the in-process engine. */
    public boolean lacksSketches() {
        return isLacking(SketchFunction.THETA_ESTIMATE);
    }

    /** Something in a plan that the target lacks, such as {@code the function theta_sketch}; or empty. */
    public Optional<String> obstacle(RelNode plan) {
        Optional<String> known = obstacles.get(plan);
        if (known == null) {
            known = Optional.ofNullable(search(plan));
            obstacles.put(plan, known);
        }
        return known;
    }

    /** Whether the target runs all of a sub-plan whose reader runs in process. */
    public boolean runsOnTarget(RelNode node) {
        return obstacle(node).isEmpty() && RelOptUtil.getVariablesUsed(node).isEmpty() && !isInRecursion(node);
    }

    /** Whether a node is part of a recursive query's rounds, and so cannot run without it. */
    public static boolean isInRecursion(RelNode node) {
        return switch (node) {
            case RepeatUnion _ -> false;
            case Spool _ -> true;
            case TableScan scan -> Plans.isWorkingTable(scan);
            default -> node.getInputs().stream().anyMatch(Handover::isInRecursion);
        };
    }

    private @Nullable String search(RelNode node) {
        String found = inOperator(node);
        if (found != null || passesOverMappedColumns(node)) {
            return found;
        }
        for (RelNode input : node.getInputs()) {
            Optional<String> below = obstacle(input);
            if (below.isPresent()) {
                return below.get();
            }
        }
        return null;
    }

    private @Nullable String inOperator(RelNode node) {
        if (node instanceof TableScan scan) {
            return readsMapped(scan, ImmutableBitSet.range(Plans.width(scan))) ? "a rollup's stored sketches" : null;
        }
        if (node instanceof Aggregate aggregate) {
            for (AggregateCall call : aggregate.getAggCallList()) {
                if (isLacking(call.getAggregation())) {
                    return named(call.getAggregation());
                }
            }
            return null;
        }
        @Nullable String[] found = {null};
        Expressions.any(PlanSearch.expressionsOf(node), part -> (found[0] = inExpression(part)) != null);
        return found[0];
    }

    private @Nullable String inExpression(RexNode part) {
        if (part instanceof RexSubQuery subquery) {
            return obstacle(subquery.rel).orElse(null);
        }
        return part instanceof RexCall call && isLacking(call.op) ? named(call.op) : null;
    }

    /** Whether a node picks only ordinary columns from a filtered scan of a table that has mapped ones too. */
    private boolean passesOverMappedColumns(RelNode node) {
        if (!(node instanceof Project || node instanceof Aggregate)) {
            return false;
        }
        RelNode source = node.getInput(0);
        while (source instanceof Filter filter) {
            source = filter.getInput();
        }
        if (!(source instanceof TableScan scan) || obstacle(scan).isEmpty()) {
            return false;
        }
        ImmutableBitSet read = node instanceof Project project
                ? Columns.of(project.getProjects())
                : ImmutableBitSet.of(RelOptUtil.getAllFields((Aggregate) node));
        for (RelNode below = node.getInput(0); below instanceof Filter filter; below = filter.getInput()) {
            if (inOperator(filter) != null) {
                return false;
            }
            read = read.union(Columns.of(filter.getCondition()));
        }
        return !readsMapped(scan, read);
    }

    private boolean readsMapped(TableScan scan, ImmutableBitSet columns) {
        MappedSketches table = scan.getTable().unwrap(MappedSketches.class);
        return table != null && lacksSketches() && columns.asList().stream().anyMatch(table::isMapped);
    }

    private boolean isLacking(SqlOperator function) {
        return isSketchFunction(function) && !target.functions().test(function);
    }

    private static String named(SqlOperator function) {
        return "the function " + function.getName().toLowerCase(Locale.ROOT);
    }
}
