package dev.reckon.engine.sql;

import com.google.common.collect.ImmutableSet;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.engine.sql.OuterReads.Read;
import dev.reckon.rules.expression.Columns;
import dev.reckon.rules.plan.Plans;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rel.logical.LogicalCorrelate;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Turns what {@link OuterReads} hid into correlation variables, each set by the nearest operator that has the column. */
final class Correlations {
    private Correlations() {}

    static RelNode bind(RelNode plan) {
        return bind(plan, null);
    }

    private static RelNode bind(RelNode node, @Nullable Row around) {
        return switch (node) {
            case FromItem item -> bind(item.getInput(), around);
            case LogicalJoin join -> join(join, around);
            case LogicalCorrelate lateral -> {
                Row left = new Row(lateral, List.of(lateral.getLeft()), around);
                RelNode right = bind(lateral.getRight(), left);
                yield lateral.copy(
                        lateral.getTraitSet(),
                        bind(lateral.getLeft(), around),
                        right,
                        lateral.getCorrelationId(),
                        lateral.getRequiredColumns().union(left.read.build()),
                        lateral.getJoinType());
            }
            case Filter filter -> {
                Row row = new Row(filter, filter.getInputs(), around);
                RexNode condition = row.bind(filter.getCondition());
                yield LogicalFilter.create(bind(filter.getInput(), around), condition, row.variables());
            }
            case Project project -> {
                Row row = new Row(project, project.getInputs(), around);
                List<RexNode> values =
                        project.getProjects().stream().map(row::bind).toList();
                yield LogicalProject.create(
                        bind(project.getInput(), around),
                        project.getHints(),
                        values,
                        project.getRowType(),
                        row.variables());
            }
            default -> Plans.mapInputs(node, input -> bind(input, around));
        };
    }

    private static RelNode join(LogicalJoin join, @Nullable Row around) {
        Row leftRow = new Row(null, List.of(join.getLeft()), around);
        RelNode left = bind(join.getLeft(), around);
        RelNode right = bind(join.getRight(), leftRow);
        if (leftRow.id == null) {
            Row both = new Row(join, join.getInputs(), around);
            RexNode condition = both.bind(join.getCondition());
            return LogicalJoin.create(left, right, join.getHints(), condition, both.variables(), join.getJoinType());
        }
        if (join.getJoinType() != JoinRelType.INNER && join.getJoinType() != JoinRelType.LEFT) {
            throw new ReckonException("A LATERAL subquery cannot read the other side of a RIGHT or FULL join");
        }
        CorrelationId variable = leftRow.id;
        if (!join.getCondition().isAlwaysTrue()) {
            int width = Plans.width(left);
            Row rightRow = new Row(null, List.of(join.getRight()), leftRow);
            RexNode condition = Columns.replace(
                    rightRow.bind(join.getCondition()),
                    column -> column.getIndex() < width
                            ? leftRow.access(column.getIndex(), column.getType())
                            : new RexInputRef(column.getIndex() - width, column.getType()));
            right = LogicalFilter.create(right, condition, rightRow.variables());
        }
        return LogicalCorrelate.create(
                left, right, join.getHints(), variable, leftRow.read.build(), join.getJoinType());
    }

    /** The place of a column among the fields of some nodes side by side, or -1. */
    private static int find(Read read, List<RelNode> nodes) {
        int offset = 0;
        for (RelNode node : nodes) {
            int place = find(read, node);
            if (place >= 0) {
                return offset + place;
            }
            offset += Plans.width(node);
        }
        return -1;
    }

    private static int find(Read read, RelNode node) {
        if (node instanceof FromItem item) {
            return item.namespace() == read.item ? read.column : -1;
        }
        // Calcite makes a union of grouping sets that repeat, and each branch has only its own keys.
        if (node instanceof Union) {
            return node.getInputs().stream()
                    .mapToInt(branch -> find(read, branch))
                    .max()
                    .orElseThrow();
        }
        int below = find(read, node.getInputs());
        return switch (node) {
            case Join _, Correlate _, Filter _ -> below;
            case Aggregate aggregate -> below < 0 ? -1 : aggregate.getGroupSet().indexOf(below);
            case Project project ->
                project.getProjects().stream()
                        .map(value -> value instanceof RexInputRef column && column.getIndex() == below)
                        .toList()
                        .indexOf(true);
            default -> -1;
        };
    }

    /** The row that one operator offers to its subqueries. */
    private static final class Row extends RexShuttle {
        private final List<RelNode> inputs;
        private final @Nullable Row around;
        private final RexBuilder builder;
        private final ImmutableBitSet.Builder read = ImmutableBitSet.builder();
        private @Nullable CorrelationId id;

        /** The operator may have a variable already, for an UNNEST. */
        Row(@Nullable RelNode operator, List<RelNode> inputs, @Nullable Row around) {
            this.inputs = inputs;
            this.around = around;
            this.builder = inputs.getFirst().getCluster().getRexBuilder();
            Set<CorrelationId> variables = operator == null ? Set.of() : operator.getVariablesSet();
            this.id = variables.stream().findFirst().orElse(null);
        }

        ImmutableSet<CorrelationId> variables() {
            return id == null ? ImmutableSet.of() : ImmutableSet.of(id);
        }

        RexNode bind(RexNode expression) {
            return expression.accept(this);
        }

        @Override
        public RexNode visitSubQuery(RexSubQuery subquery) {
            return ((RexSubQuery) super.visitSubQuery(subquery)).clone(Correlations.bind(subquery.rel, this));
        }

        @Override
        public RexNode visitCall(RexCall call) {
            if (!(call.op instanceof Read column)) {
                return super.visitCall(call);
            }
            boolean unreached = false;
            for (Row row = around; row != null; row = row.around) {
                int place = find(column, row.inputs);
                if (place >= 0) {
                    return row.access(place, call.type);
                }
                // Under HAVING FALSE, Calcite leaves nothing of the tables. No row asks for the value.
                if (row.inputs.getFirst() instanceof Values values && Values.isEmpty(values)) {
                    unreached = true;
                }
            }
            if (unreached) {
                return builder.makeNullLiteral(call.type);
            }
            throw new ReckonException("A subquery reads " + column.written + ", which is not being grouped");
        }

        /** The field gets the type by which the expressions above it were typed. */
        RexNode access(int place, RelDataType type) {
            id = id == null ? inputs.getFirst().getCluster().createCorrel() : id;
            read.set(place);
            RelDataTypeFactory.Builder row = builder.getTypeFactory().builder();
            inputs.stream()
                    .flatMap(input -> input.getRowType().getFieldList().stream())
                    .forEach(field -> row.add(field.getName(), row.getFieldCount() == place ? type : field.getType()));
            return builder.makeFieldAccess(builder.makeCorrel(row.uniquify().build(), id), place);
        }
    }
}
