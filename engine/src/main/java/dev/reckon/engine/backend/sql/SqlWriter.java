package dev.reckon.engine.backend.sql;

import com.google.common.graph.Traverser;
import dev.reckon.optimizer.rel.PhysicalJoin;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.jspecify.annotations.Nullable;

/**
 * Writes any logical plan as one query that has the plan's shape: joins nest as they do in the plan, and each
 * expression is written once.
 *
 * @param dialect the engine's SQL
 * @param tables what stands after FROM for a scan, with the scan's columns under their own names
 */
public record SqlWriter(Dialect dialect, Function<TableScan, String> tables) {
    /** Whether Reckon chose a plan's join order. If not, the engine's own planner should. */
    public static boolean hasOrderedJoins(RelNode plan) {
        return has(plan, PhysicalJoin.class);
    }

    /** Whether a plan has an operator of a kind, outside its subqueries. */
    public static boolean has(RelNode plan, Class<? extends RelNode> kind) {
        for (RelNode node : Traverser.forGraph(RelNode::getInputs).breadthFirst(plan)) {
            if (kind.isInstance(node)) {
                return true;
            }
        }
        return false;
    }

    /** The plan for people and other programs, with {@code $1}, {@code $2} and so on for its parameters. */
    public String write(RelNode plan) {
        List<String> names = plan.getRowType().getFieldNames().stream()
                .map(dialect::identifier)
                .toList();
        Operators operators = new Operators(dialect, tables, null);
        return Layout.onLines(operators.statement(operators.write(plan).named(names)));
    }

    /**
     * The plan for a back end's own cursor to read. Parameters become literals, so the engine can skip data by them just as it
     * does by constants.
     */
    public String writeToRun(RelNode plan, List<? extends @Nullable Object> parameters) {
        Operators operators = new Operators(dialect, tables, parameters);
        Select select = operators.write(plan);
        List<String> columns = new ArrayList<>(select.columns());
        for (RelDataTypeField field : plan.getRowType().getFieldList()) {
            columns.set(field.getIndex(), dialect.result(columns.get(field.getIndex()), field.getType()));
        }
        select.compute(columns);
        return Layout.onLines(operators.statement(select.named(List.of())));
    }
}
