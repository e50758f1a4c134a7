package dev.reckon.optimizer.explain;

import com.google.common.base.Ascii;
import dev.reckon.optimizer.rel.PhysicalJoin;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.core.Values;

/**
 * The words for one operator.
 *
 * @param operator its name
 * @param summary what it does
 * @param details further lines, by label
 */
record OperatorText(String operator, String summary, Map<String, String> details) {
    private OperatorText(String operator, String summary) {
        this(operator, summary, new LinkedHashMap<>());
    }

    static OperatorText of(RelNode rel, ColumnNames names) {
        ExpressionText text = names.overInputs(rel);
        return switch (rel) {
            case TableScan scan -> scan(scan, names.alias(scan));
            case Filter filter -> new OperatorText("Filter", text.of(filter.getCondition()));
            case Project project -> project(project, text, names.of(project));
            case Join join -> join(join, text);
            case Aggregate aggregate -> aggregate(aggregate, text, names.of(aggregate));
            case Sort sort -> sort(sort, text);
            case Values values -> new OperatorText(values.getTuples().isEmpty() ? "Empty" : "Values", "");
            case SetOp setOp -> new OperatorText(kind(rel).replace("Minus", "Except"), setOp.all ? "all" : "distinct");
            case Correlate correlate -> new OperatorText("Correlate", type(correlate.getJoinType()));
            default -> new OperatorText(kind(rel), "");
        };
    }

    private static OperatorText scan(TableScan scan, String alias) {
        String table = scan.getTable().getQualifiedName().getLast();
        return new OperatorText("Scan", alias.equals(table) ? table : table + " AS " + alias);
    }

    private static OperatorText project(Project project, ExpressionText text, List<String> names) {
        List<Integer> fields = IntStream.range(0, names.size()).boxed().toList();
        return new OperatorText(
                "Project",
                ExpressionText.list(
                        fields,
                        ", ",
                        field -> named(text.of(project.getProjects().get(field)), names.get(field))));
    }

    private static OperatorText join(Join join, ExpressionText text) {
        String condition = join.getCondition().isAlwaysTrue() ? "" : " on " + text.of(join.getCondition());
        String type =
                join.getJoinType() == JoinRelType.INNER && condition.isEmpty() ? "cross" : type(join.getJoinType());
        if (!(join instanceof PhysicalJoin physical)) {
            return new OperatorText(kind(join), type + condition);
        }
        return switch (physical.method()) {
            case HASH -> new OperatorText("HashJoin", type + condition);
            case HASH_BUILD_LEFT -> new OperatorText("HashJoin", type + condition).with("build", "first input");
            case MERGE -> new OperatorText("MergeJoin", type + condition);
            case LOOKUP -> new OperatorText("LookupJoin", type + condition);
            case NESTED_LOOP -> new OperatorText("NestedLoopJoin", type + condition);
        };
    }

    private static OperatorText aggregate(Aggregate aggregate, ExpressionText text, List<String> names) {
        List<String> parts = new ArrayList<>();
        List<Integer> calls =
                IntStream.range(0, aggregate.getAggCallList().size()).boxed().toList();
        parts.add(ExpressionText.list(
                calls,
                ", ",
                call -> named(
                        text.of(aggregate.getAggCallList().get(call)), names.get(aggregate.getGroupCount() + call))));
        if (aggregate.getGroupType() != Aggregate.Group.SIMPLE) {
            parts.add("by sets "
                    + ExpressionText.list(
                            aggregate.getGroupSets(), ", ", set -> "(" + text.columns(set.asList()) + ")"));
        } else if (aggregate.getGroupCount() > 0) {
            parts.add("by " + text.columns(aggregate.getGroupSet().asList()));
        }
        return new OperatorText("Aggregate", String.join(" ", parts).strip());
    }

    private static OperatorText sort(Sort sort, ExpressionText text) {
        String limits = (sort.fetch == null ? "" : text.of(sort.fetch))
                + (sort.offset == null ? "" : " offset " + text.of(sort.offset));
        if (sort.getCollation().getKeys().isEmpty()) {
            return new OperatorText("Limit", limits.strip());
        }
        return new OperatorText(
                sort.fetch == null ? "Sort" : "TopN", (limits + " by " + text.of(sort.getCollation())).strip());
    }

    private OperatorText with(String label, String detail) {
        details.put(label, detail);
        return this;
    }

    private static String named(String expression, String name) {
        return expression.equals(name) ? expression : expression + " AS " + name;
    }

    private static String type(JoinRelType type) {
        return type == JoinRelType.LEFT_MARK ? "mark" : Ascii.toLowerCase(type.name());
    }

    private static String kind(RelNode rel) {
        return rel.getRelTypeName().replaceFirst("^Logical", "");
    }
}
