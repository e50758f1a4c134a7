package dev.reckon.engine.backend.sql;

import dev.reckon.rules.expression.Columns;
import dev.reckon.rules.expression.Effects;
import dev.reckon.rules.plan.Plans;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexFieldCollation;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Splits a projection where DuckDB cannot take it whole. It allows no {@code ERROR()} in a window's sort key, and the
 * operand of an IN {@linkplain Dialect#in may move} into the subquery, where no window can stand.
 */
final class WindowStages extends RexShuttle {
    private final List<RexNode> below;

    private WindowStages(Project project) {
        this.below = readColumns(project);
    }

    /** A projection of the same rows, over another that computes such keys and operands if there are any. */
    static Project split(Project project) {
        if (!project.containsOver()) {
            return project;
        }
        RelNode input = project.getInput();
        WindowStages stages = new WindowStages(project);
        List<RexNode> items = stages.apply(project.getProjects());
        if (stages.below.size() == Plans.width(input)) {
            return project;
        }
        RelNode first = Plans.reproject(
                project, input, stages.below, Plans.project(input, stages.below).getRowType());
        return (Project) Plans.reproject(project, first, items, project.getRowType());
    }

    @Override
    protected List<RexFieldCollation> visitFieldCollations(List<RexFieldCollation> keys, boolean @Nullable [] update) {
        List<RexFieldCollation> staged = keys.stream()
                .map(key -> Effects.canFail(key.getKey())
                        ? new RexFieldCollation(earlier(key.getKey()), key.getValue())
                        : key)
                .toList();
        Objects.requireNonNull(update)[0] |= !staged.equals(keys);
        return staged;
    }

    @Override
    public RexNode visitSubQuery(RexSubQuery subquery) {
        return subquery.clone(
                subquery.type,
                subquery.operands.stream()
                        .map(operand -> RexOver.containsOver(operand) ? earlier(operand) : operand)
                        .toList());
    }

    private RexNode earlier(RexNode expression) {
        below.add(expression);
        return new RexInputRef(below.size() - 1, expression.getType());
    }

    /** The input's columns, with NULL for those that the projection does not read, and that a scan may thus lack. */
    private static List<RexNode> readColumns(Project project) {
        List<RexNode> columns = Plans.columns(project.getInput());
        ImmutableBitSet read = Columns.of(project.getProjects());
        if (project.getVariablesSet().isEmpty()) {
            columns.replaceAll(column -> read.intersects(Columns.of(column))
                    ? column
                    : project.getCluster().getRexBuilder().makeNullLiteral(column.getType()));
        }
        return columns;
    }
}
