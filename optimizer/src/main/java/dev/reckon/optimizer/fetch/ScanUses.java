package dev.reckon.optimizer.fetch;

import dev.reckon.rules.expression.Columns;
import dev.reckon.rules.plan.Plans;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexNode;

/** The scans of stored tables in a plan, and the columns that it reads of each table. */
final class ScanUses {
    private final Set<RelNode> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    private final List<RelNode> leaves = new ArrayList<>();
    private final Map<List<String>, Set<String>> columns = new HashMap<>();
    private boolean hasJoin;

    ScanUses(RelNode plan) {
        visit(plan);
    }

    /** The scan of a leaf. */
    static TableScan scanOf(RelNode leaf) {
        return (TableScan) (leaf instanceof Filter filter ? filter.getInput() : leaf);
    }

    private static boolean isLeaf(RelNode node) {
        return (node instanceof Filter filter ? filter.getInput() : node) instanceof TableScan scan
                && !Plans.isWorkingTable(scan);
    }

    /** Each scan, or the filter right above it. */
    List<RelNode> leaves() {
        return leaves;
    }

    Set<String> columnsOf(TableScan scan) {
        return columns.computeIfAbsent(scan.getTable().getQualifiedName(), _ -> new HashSet<>());
    }

    boolean hasJoin() {
        return hasJoin;
    }

    private void visit(RelNode node) {
        if (!seen.add(node)) {
            return;
        }
        hasJoin |= node instanceof Join;
        if (isLeaf(node)) {
            leaves.add(node);
            columnsOf(scanOf(node)).addAll(node.getRowType().getFieldNames());
        } else if (node instanceof Project project && isLeaf(project.getInput())) {
            RelNode leaf = project.getInput();
            leaves.add(leaf);
            addColumns(scanOf(leaf), project.getProjects());
            if (leaf instanceof Filter filter) {
                addColumns(scanOf(leaf), List.of(filter.getCondition()));
            }
        } else {
            node.getInputs().forEach(this::visit);
        }
    }

    private void addColumns(TableScan scan, List<RexNode> expressions) {
        Set<String> names = columnsOf(scan);
        List<RelDataTypeField> fields = scan.getRowType().getFieldList();
        for (RexNode expression : expressions) {
            Columns.forEach(expression, column -> names.add(fields.get(column).getName()));
        }
    }
}
