package dev.reckon.engine.backend.duckdb;

import com.google.common.collect.ImmutableList;
import com.google.common.graph.Traverser;
import dev.reckon.rules.expression.Columns;
import dev.reckon.rules.plan.PlanSearch;
import dev.reckon.rules.plan.Plans;
import java.util.HashMap;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.util.ImmutableBitSet;

/** The columns that a plan reads of each scan. Spelling out the others costs DuckDB milliseconds of parsing. */
public final class ReadColumns {
    private final Map<RelNode, ImmutableBitSet> read = new HashMap<>();

    /** Those of a whole plan. */
    public ReadColumns(RelNode plan) {
        // A subquery can read any column of its operator's input.
        if (PlanSearch.anyNode(plan, PlanSearch::hasSubquery)) {
            return;
        }
        add(plan, all(plan));
        // Each node comes after all that read it.
        Iterable<RelNode> inputsFirst = Traverser.forGraph(RelNode::getInputs).depthFirstPostOrder(plan);
        for (RelNode node : ImmutableList.copyOf(inputsFirst).reverse()) {
            switch (node) {
                case Project project
                when isOverScan(project) -> add(project.getInput(), Columns.of(project.getProjects()));
                case Filter filter
                when isOverScan(filter) -> add(filter.getInput(), of(filter).union(Columns.of(filter.getCondition())));
                default -> node.getInputs().forEach(input -> add(input, all(input)));
            }
        }
    }

    /** The positions of the columns that are read of a scan. */
    public ImmutableBitSet of(RelNode node) {
        return read.getOrDefault(node, all(node));
    }

    private void add(RelNode node, ImmutableBitSet columns) {
        read.merge(node, columns, ImmutableBitSet::union);
    }

    /** These are written as one SELECT, which names only the columns that it uses. */
    private static boolean isOverScan(RelNode node) {
        RelNode input = node.getInput(0);
        return input instanceof TableScan
                || (node instanceof Project && input instanceof Filter filter && isOverScan(filter));
    }

    private static ImmutableBitSet all(RelNode node) {
        return ImmutableBitSet.range(Plans.width(node));
    }
}
