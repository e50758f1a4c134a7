package dev.reckon.optimizer.explain;

import com.google.common.base.Ascii;
import dev.reckon.optimizer.rel.JoinDistribution;
import dev.reckon.optimizer.rel.JoinMethod;
import dev.reckon.optimizer.rel.PartitionScan;
import dev.reckon.optimizer.rel.PhysicalJoin;
import dev.reckon.rules.plan.SharedPlan;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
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
import org.apache.calcite.rel.externalize.RelWriterImpl;
import org.apache.calcite.util.Pair;
import org.jspecify.annotations.Nullable;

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

    static OperatorText of(RelNode rel, ColumnNames names, boolean verbose) {
        ExpressionText text = names.overInputs(rel);
        return switch (rel) {
            case TableScan scan -> scan(scan, names.alias(scan));
            case Filter filter -> new OperatorText("Filter", text.of(filter.getCondition()));
            case Project project -> project(project, text, names.of(project));
            case PhysicalJoin join -> join(join, text, verbose);
            case Join join -> new OperatorText(kind(join), typeAndCondition(join, text));
            case Aggregate aggregate -> aggregate(aggregate, text, names.of(aggregate));
            case Sort sort -> sort(sort, text);
            case Values values -> new OperatorText(values.getTuples().isEmpty() ? "Empty" : "Values", "");
            case SetOp setOp -> new OperatorText(kind(rel).replace("Minus", "Except"), setOp.all ? "all" : "distinct");
            case SharedPlan shared -> new OperatorText("Shared", "#" + shared.share());
            case Correlate correlate -> new OperatorText("Correlate", type(correlate.getJoinType()));
            default -> new OperatorText(kind(rel), "").withTerms(rel, _ -> true);
        };
    }

    private static OperatorText scan(TableScan scan, String alias) {
        String table = scan.getTable().getQualifiedName().getLast();
        String partitions = scan instanceof PartitionScan some
                ? ", partitions " + some.partitions().size() + "/" + some.total()
                : "";
        return new OperatorText("Scan", (alias.equals(table) ? table : table + " AS " + alias) + partitions);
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

    private static OperatorText join(PhysicalJoin join, ExpressionText text, boolean verbose) {
        String operator = switch (join.method()) {
            case HASH, HASH_BUILD_LEFT -> "HashJoin";
            case MERGE -> "MergeJoin";
            case LOOKUP -> "LookupJoin";
            case NESTED_LOOP -> "NestedLoopJoin";
        };
        OperatorText words = new OperatorText(operator, typeAndCondition(join, text));
        if (join.method() == JoinMethod.HASH_BUILD_LEFT) {
            words.with("build", "first input");
        }
        if (join.distribution() != JoinDistribution.SINGLE) {
            words.with("distribution", Ascii.toLowerCase(join.distribution().name()));
        }
        String whyNotMerge = join.whyNotMerge();
        return verbose && whyNotMerge != null ? words.with("no merge join", whyNotMerge) : words;
    }

    private static String typeAndCondition(Join join, ExpressionText text) {
        if (join.getCondition().isAlwaysTrue()) {
            return join.getJoinType() == JoinRelType.INNER ? "cross" : type(join.getJoinType());
        }
        return type(join.getJoinType()) + " on " + text.of(join.getCondition());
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
        return new OperatorText(kind(aggregate), String.join(" ", parts).strip()).withTerms(aggregate, "per"::equals);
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

    /** Adds some of the terms by which a node describes itself. */
    private OperatorText withTerms(RelNode rel, Predicate<String> wanted) {
        rel.explain(new RelWriterImpl(new PrintWriter(Writer.nullWriter())) {
            @Override
            protected void explain_(RelNode node, List<Pair<String, @Nullable Object>> terms) {
                terms.stream()
                        .filter(term -> !(term.right instanceof RelNode) && wanted.test(term.left))
                        .forEach(term -> details.put(term.left, String.valueOf(term.right)));
            }
        });
        return this;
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
