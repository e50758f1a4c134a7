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
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Computes the sort keys of windows beforehand where they can fail. DuckDB takes no {@code ERROR()} in such a key. */
final class WindowKeys {
    private WindowKeys() {}

    /** A projection of the same rows, or this one if it has no such key. */
    static Project apart(Project project) {
        if (!project.containsOver()) {
            return project;
        }
        RelNode input = project.getInput();
        List<RexNode> below = readColumns(project);
        List<RexNode> items = new RexShuttle() {
            @Override
            protected List<RexFieldCollation> visitFieldCollations(
                    List<RexFieldCollation> keys, boolean @Nullable [] update) {
                return keys.stream()
                        .map(key -> {
                            if (!Effects.canFail(key.getKey())) {
                                return key;
                            }
                            Objects.requireNonNull(update)[0] = true;
                            below.add(key.getKey());
                            return new RexFieldCollation(
                                    new RexInputRef(
                                            below.size() - 1, key.getKey().getType()),
                                    key.getValue());
                        })
                        .toList();
            }
        }.apply(project.getProjects());
        if (below.size() == Plans.width(input)) {
            return project;
        }
        RelNode keyed = Plans.reproject(
                project, input, below, Plans.project(input, below).getRowType());
        return (Project) Plans.reproject(project, keyed, items, project.getRowType());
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
