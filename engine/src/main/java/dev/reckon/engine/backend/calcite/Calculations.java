package dev.reckon.engine.backend.calcite;

import dev.reckon.engine.backend.calcite.operator.Operator;
import dev.reckon.engine.backend.calcite.operator.Windows;
import dev.reckon.engine.backend.calcite.scalar.Scalar;
import dev.reckon.rules.expression.Columns;
import dev.reckon.rules.expression.Expressions;
import dev.reckon.rules.plan.Plans;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.util.ImmutableBitSet;

/** Compiles filters and projections. */
record Calculations(PlanCompiler compiler) {
    Operator filter(Filter filter) {
        return where(compiler.compile(filter.getInput()), filter.getCondition());
    }

    Operator project(Project project) {
        if (project.containsOver()) {
            return windowed(project);
        }
        RelNode input = project.getInput();
        List<RexNode> conditions = new ArrayList<>();
        while (input instanceof Filter filter && !compiler.delegates(input)) {
            compiler.check(filter);
            conditions.addFirst(filter.getCondition());
            input = filter.getInput();
        }
        // A subquery may read any field of the row, by its position.
        if (((input instanceof TableScan scan && !PlanCompiler.isRecursive(scan)) || compiler.delegates(input))
                && !hasSubquery(conditions)
                && !hasSubquery(project.getProjects())) {
            return narrowScan(input, conditions, project.getProjects());
        }
        return select(compiler.compile(project.getInput()), Plans.width(project.getInput()), project.getProjects());
    }

    private static boolean hasSubquery(List<RexNode> expressions) {
        return Expressions.any(expressions, RexSubQuery.class::isInstance);
    }

    /** Reads only the columns that the conditions and the outputs use. */
    private Operator narrowScan(RelNode source, List<RexNode> conditions, List<RexNode> outputs) {
        ImmutableBitSet used = Columns.of(conditions).union(Columns.of(outputs));
        return select(
                compiler.scan(source, used.asList(), conditions),
                used.cardinality(),
                outputs.stream()
                        .map(output -> Columns.remap(output, used::indexOf))
                        .toList());
    }

    private Operator windowed(Project project) {
        int width = Plans.width(project.getInput());
        List<RexOver> windows = new ArrayList<>();
        List<RexNode> outputs = new RexShuttle() {
            @Override
            public RexNode visitOver(RexOver over) {
                if (!windows.contains(over)) {
                    windows.add(over);
                }
                return new RexInputRef(width + windows.indexOf(over), over.getType());
            }
        }.apply(project.getProjects());
        Operator rows = compiler.exchanges().gather(compiler.compile(project.getInput()));
        for (RexOver window : windows) {
            rows = Windows.append(
                    rows,
                    window,
                    compiler.scalars(),
                    project.getCluster().getRexBuilder(),
                    compiler.exchanges().execution());
        }
        return select(rows, width + windows.size(), outputs);
    }

    Operator where(Operator input, RexNode condition) {
        Scalar test = compiler.scalars().compile(condition);
        return input.eachBucket((bucket, outer) -> bucket.where(row -> test.holds(row, outer)));
    }

    private Operator select(Operator input, int inputWidth, List<RexNode> outputs) {
        if (outputs.size() == inputWidth && isInOrder(outputs)) {
            return input;
        }
        List<Scalar> scalars = compiler.scalars().compile(outputs);
        return input.eachBucket((bucket, outer) -> bucket.select(row -> Scalar.evaluateAll(scalars, row, outer)));
    }

    private static boolean isInOrder(List<RexNode> outputs) {
        for (int i = 0; i < outputs.size(); i++) {
            if (!(outputs.get(i) instanceof RexInputRef field && field.getIndex() == i)) {
                return false;
            }
        }
        return true;
    }
}
