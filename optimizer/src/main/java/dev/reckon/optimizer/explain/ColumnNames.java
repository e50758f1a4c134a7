package dev.reckon.optimizer.explain;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;

/**
 * Names a plan's columns by where they come from. Calcite's own names tell little after a join, where {@code id} has
 * become {@code id0}.
 */
final class ColumnNames {
    private static final int LONGEST_EXPRESSION = 40;

    private final boolean qualified;
    private final Map<RelNode, List<String>> names = new HashMap<>();
    private final Map<TableScan, String> aliases = new HashMap<>();
    private final Set<String> tableColumns = new HashSet<>();
    private final Multiset<String> scans = HashMultiset.create();

    /** Columns carry their table's name if the plan joins anything. */
    ColumnNames(RelNode plan) {
        this.qualified = hasJoin(plan);
    }

    /** The table's name, numbered from its second scan on. */
    String alias(TableScan scan) {
        return aliases.computeIfAbsent(scan, _ -> {
            String table = scan.getTable().getQualifiedName().getLast();
            int earlier = scans.add(table, 1);
            return earlier == 0 ? table : table + "_" + (earlier + 1);
        });
    }

    List<String> of(RelNode rel) {
        List<String> known = names.get(rel);
        if (known == null) {
            known = derive(rel);
            names.put(rel, known);
        }
        return known;
    }

    /** Writes expressions over the columns of a node's inputs, from left to right. */
    ExpressionText overInputs(RelNode rel) {
        return new ExpressionText(ofInputs(rel)::get);
    }

    private List<String> ofInputs(RelNode rel) {
        List<String> all = new ArrayList<>();
        for (RelNode input : rel.getInputs()) {
            all.addAll(of(input));
        }
        return all;
    }

    private List<String> derive(RelNode rel) {
        List<String> own = rel.getRowType().getFieldNames();
        List<String> derived = new ArrayList<>(own);
        switch (rel) {
            case TableScan scan -> {
                derived.replaceAll(column -> qualified ? alias(scan) + "." + column : column);
                tableColumns.addAll(derived);
            }
            case Project project -> {
                ExpressionText text = overInputs(project);
                for (int i = 0; i < own.size(); i++) {
                    RexNode expression = project.getProjects().get(i);
                    // Only a table's column keeps its name; anything else takes the one that it is given here.
                    boolean isColumn = expression instanceof RexInputRef && tableColumns.contains(text.of(expression));
                    derived.set(i, isColumn ? text.of(expression) : nameOr(own.get(i), text.of(expression)));
                }
            }
            case Aggregate aggregate -> {
                ExpressionText text = overInputs(aggregate);
                int field = 0;
                for (int key : aggregate.getGroupSet()) {
                    derived.set(field++, text.column(key));
                }
                for (AggregateCall call : aggregate.getAggCallList()) {
                    derived.set(field, nameOr(own.get(field), text.of(call)));
                    field++;
                }
            }
            default -> {
                List<String> passed =
                        rel instanceof Join join && !join.getJoinType().projectsRight()
                                ? of(join.getLeft())
                                : ofInputs(rel);
                for (int i = 0; i < Math.min(own.size(), passed.size()); i++) {
                    derived.set(i, passed.get(i));
                }
            }
        }
        return derived;
    }

    /** A name that Calcite made up, such as {@code $f2}, gives way to the expression if that is short. */
    private static String nameOr(String name, String expression) {
        return name.contains("$") && expression.length() <= LONGEST_EXPRESSION ? expression : name;
    }

    private static boolean hasJoin(RelNode rel) {
        return rel instanceof Join
                || rel instanceof Correlate
                || rel.getInputs().stream().anyMatch(ColumnNames::hasJoin);
    }
}
