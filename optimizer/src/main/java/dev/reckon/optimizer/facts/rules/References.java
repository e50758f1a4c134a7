package dev.reckon.optimizer.facts.rules;

import dev.reckon.optimizer.fetch.QueryStatistics;
import dev.reckon.optimizer.interpret.range.ColumnComparison;
import dev.reckon.rules.expression.Conjuncts;
import dev.reckon.rules.plan.Plans;
import dev.reckon.stats.Keys;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.logical.LogicalTableScan;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.jspecify.annotations.Nullable;

/** Recognizes the joins that follow a proven foreign key to the whole of its parent table. */
record References(QueryStatistics statistics) {
    /** Columns of one scan, and whether all of its rows are still there. */
    private record Origin(TableScan scan, List<String> columns, boolean whole) {}

    /** Whether a node is a scan of a table with a proven foreign key. */
    boolean hasAny(RelNode node) {
        return node instanceof TableScan scan && !foreignKeys(scan).isEmpty();
    }

    /** The conditions that one input's rows meet just if they have a match, or null if that takes the join to tell. */
    @Nullable
    List<RexNode> matchFilters(Join join, int childInput) {
        int leftWidth = Plans.width(join.getLeft());
        List<List<Integer>> columns = List.of(new ArrayList<>(), new ArrayList<>());
        for (RexNode conjunct : Conjuncts.of(join.getCondition())) {
            ColumnComparison equality = ColumnComparison.of(conjunct);
            if (equality == null || equality.kind() != SqlKind.EQUALS || !equality.spans(leftWidth)) {
                return null;
            }
            columns.get(0).add(equality.left().getIndex());
            columns.get(1).add(equality.right().getIndex() - leftWidth);
        }
        RelNode childNode = join.getInput(childInput);
        Origin child = origin(childNode, columns.get(childInput), true);
        Origin parent = origin(join.getInput(1 - childInput), columns.get(1 - childInput), true);
        if (child == null || parent == null || !parent.whole || !refersTo(child, parent)) {
            return null;
        }
        return columns.get(childInput).stream()
                .map(column -> join.getCluster()
                        .getRexBuilder()
                        .makeCall(SqlStdOperatorTable.IS_NOT_NULL, Plans.column(childNode, column)))
                .toList();
    }

    private boolean refersTo(Origin child, Origin parent) {
        return foreignKeys(child.scan).stream()
                .anyMatch(key ->
                        key.parent().parts().equals(parent.scan.getTable().getQualifiedName())
                                && pairs(key.columns(), key.parentColumns())
                                        .equals(pairs(child.columns, parent.columns)));
    }

    private List<Keys.Foreign> foreignKeys(TableScan scan) {
        return statistics.of(scan).facts().keys().foreign();
    }

    private static Set<List<String>> pairs(List<String> columns, List<String> parentColumns) {
        return IntStream.range(0, columns.size())
                .mapToObj(i -> List.of(columns.get(i), parentColumns.get(i)))
                .collect(Collectors.toSet());
    }

    private static @Nullable Origin origin(RelNode node, List<Integer> columns, boolean whole) {
        return switch (node) {
            case TableScan scan ->
                new Origin(
                        scan,
                        columns.stream()
                                .map(scan.getRowType().getFieldNames()::get)
                                .toList(),
                        whole && scan instanceof LogicalTableScan);
            case Filter filter -> origin(filter.getInput(), columns, false);
            case Project project -> {
                List<Integer> sources = new ArrayList<>();
                for (int column : columns) {
                    if (!(project.getProjects().get(column) instanceof RexInputRef source)) {
                        yield null;
                    }
                    sources.add(source.getIndex());
                }
                yield origin(project.getInput(), sources, whole);
            }
            case Join join -> {
                int leftWidth = Plans.width(join.getLeft());
                if (columns.stream().allMatch(column -> column < leftWidth)) {
                    yield origin(join.getLeft(), columns, false);
                }
                yield join.getJoinType() != JoinRelType.LEFT_MARK
                                && columns.stream().allMatch(column -> column >= leftWidth)
                        ? origin(
                                join.getRight(),
                                columns.stream()
                                        .map(column -> column - leftWidth)
                                        .toList(),
                                false)
                        : null;
            }
            default -> null;
        };
    }
}
