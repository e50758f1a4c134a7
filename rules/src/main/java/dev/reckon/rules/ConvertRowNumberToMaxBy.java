package dev.reckon.rules;

import dev.reckon.rules.expression.Conjuncts;
import dev.reckon.rules.expression.Effects;
import dev.reckon.rules.function.ByKeyFunction;
import dev.reckon.rules.plan.NodeRule;
import dev.reckon.rules.plan.PlanSearch;
import dev.reckon.rules.plan.Plans;
import dev.reckon.rules.plan.Proofs;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexFieldCollation;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexWindow;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Finds the first row of each group with an aggregate instead of a sort. ROW_NUMBER ranks NULL keys, and {@code max_by}
 * ignores them, so where the key can be NULL a second call picks one of those rows.
 *
 * <pre>
 * Filter(rn = 1, Project(g, a, b, ROW_NUMBER() OVER (PARTITION BY g ORDER BY k DESC) AS rn))
 *   =>  Project(g, r.a, r.b, 1, Aggregate(g, max_by(ROW(a, b), k) AS r))
 * </pre>
 */
public final class ConvertRowNumberToMaxBy extends NodeRule<LogicalFilter> {
    private final Predicate<Aggregate> pays;

    /** A rule that converts where the aggregate that it would make passes a test. */
    public ConvertRowNumberToMaxBy(Predicate<Aggregate> pays) {
        super(LogicalFilter.class);
        this.pays = pays;
    }

    @Override
    protected RelNode rewrite(LogicalFilter filter) {
        if (!(filter.getInput() instanceof LogicalProject project)) {
            return filter;
        }
        List<RexNode> conjuncts = Conjuncts.of(filter.getCondition());
        for (RexNode conjunct : conjuncts) {
            RexOver number = firstRowNumber(conjunct, project);
            if (number != null && isConvertible(number, project)) {
                RelNode firstRows = firstRows(project, number);
                List<RexNode> others =
                        conjuncts.stream().filter(other -> other != conjunct).toList();
                return pays.test((Aggregate) firstRows.getInput(0))
                        ? Plans.refilter(filter, firstRows, others)
                        : filter;
            }
        }
        return filter;
    }

    /** The ROW_NUMBER of which a condition keeps just the first row, or null. */
    private static @Nullable RexOver firstRowNumber(RexNode condition, Project project) {
        if (!(condition instanceof RexCall call) || call.operands.size() != 2) {
            return null;
        }
        int side = call.operands.get(0) instanceof RexLiteral ? 1 : 0;
        if (!(call.operands.get(side) instanceof RexInputRef column)
                || !(project.getProjects().get(column.getIndex()) instanceof RexOver over
                        && over.isA(SqlKind.ROW_NUMBER))
                || !(call.operands.get(1 - side) instanceof RexLiteral literal
                        && literal.getValue() instanceof BigDecimal bound)) {
            return null;
        }
        boolean first = switch (side == 0 ? call.getKind() : call.getKind().reverse()) {
            case EQUALS, LESS_THAN_OR_EQUAL -> bound.compareTo(BigDecimal.ONE) == 0;
            case LESS_THAN -> bound.compareTo(BigDecimal.valueOf(2)) == 0;
            default -> false;
        };
        return first ? over : null;
    }

    private static boolean isConvertible(RexOver number, Project project) {
        RexWindow window = number.getWindow();
        return !window.partitionKeys.isEmpty()
                && window.orderKeys.size() == 1
                && SqlTypeUtil.isAtomic(window.orderKeys.get(0).getKey().getType())
                && !PlanSearch.hasSubquery(project)
                && Effects.isDeterministic(number)
                && project.getProjects().stream().allMatch(other -> other.equals(number) || Effects.isMovable(other));
    }

    private static RelNode firstRows(Project project, RexOver number) {
        RexBuilder builder = project.getCluster().getRexBuilder();
        List<RexNode> groups =
                number.getWindow().partitionKeys.stream().distinct().toList();
        List<RexNode> values = project.getProjects().stream()
                .filter(value -> !value.equals(number) && !groups.contains(value))
                .distinct()
                .toList();
        Winners winners = new Winners(
                project.getInput(), groups, values, number.getWindow().orderKeys.get(0));
        List<RexNode> outputs = new ArrayList<>();
        for (RexNode expression : project.getProjects()) {
            if (expression.equals(number)) {
                outputs.add(builder.makeExactLiteral(BigDecimal.ONE, number.type));
            } else {
                int group = groups.indexOf(expression);
                outputs.add(
                        group >= 0
                                ? Plans.column(winners.aggregate, group)
                                : winners.value(values.indexOf(expression)));
            }
        }
        return Plans.projectAs(winners.aggregate, outputs, project.getRowType());
    }

    /** The aggregate: groups, the best row by key and, for a nullable key, any row without one and a count to choose by. */
    private static final class Winners {
        private final RexBuilder builder;
        private final RelNode aggregate;
        private final int best;
        private final boolean packed;
        private final boolean nullsFirst;

        Winners(RelNode input, List<RexNode> groups, List<RexNode> values, RexFieldCollation order) {
            builder = input.getCluster().getRexBuilder();
            best = groups.size();
            packed = values.size() > 1;
            nullsFirst = order.getNullDirection() == RelFieldCollation.NullDirection.FIRST;
            aggregate = values.isEmpty()
                    ? Plans.aggregate(Plans.project(input, groups), ImmutableBitSet.range(best), List.of())
                    : aggregate(input, groups, packed ? Plans.row(input, values) : values.get(0), order);
        }

        private RelNode aggregate(RelNode input, List<RexNode> groups, RexNode value, RexFieldCollation order) {
            RexNode key = order.getKey();
            boolean nullable = key instanceof RexInputRef column
                    ? !Proofs.isNotNull(input, column.getIndex())
                    : key.getType().isNullable();
            List<RexNode> columns = new ArrayList<>(groups);
            columns.addAll(List.of(value, key, builder.makeCall(SqlStdOperatorTable.IS_NULL, key)));
            RelNode rows = Plans.project(input, columns);
            int keyColumn = best + 1;
            int keyIsNull = best + 2;
            SqlAggFunction function = order.getDirection().isDescending() ? ByKeyFunction.MAX_BY : ByKeyFunction.MIN_BY;
            List<AggregateCall> calls = new ArrayList<>(List.of(Plans.call(function, rows, true, best, keyColumn)));
            if (nullable) {
                calls.add(Plans.call(function, rows, true, best, keyIsNull).withFilter(keyIsNull));
                calls.add(
                        nullsFirst
                                ? Plans.call(SqlStdOperatorTable.COUNT, rows, true)
                                        .withFilter(keyIsNull)
                                : Plans.call(SqlStdOperatorTable.COUNT, rows, true, keyColumn));
            }
            return Plans.aggregate(rows, ImmutableBitSet.range(best), calls);
        }

        RexNode value(int index) {
            RexNode withKey = field(best, index);
            if (Plans.width(aggregate) == best + 1) {
                return withKey;
            }
            RexNode withoutKey = field(best + 1, index);
            RexNode count = Plans.column(aggregate, best + 2);
            RexNode any =
                    builder.makeCall(SqlStdOperatorTable.GREATER_THAN, count, builder.makeZeroLiteral(count.getType()));
            return builder.makeCall(
                    withKey.getType(),
                    SqlStdOperatorTable.CASE,
                    nullsFirst ? List.of(any, withoutKey, withKey) : List.of(any, withKey, withoutKey));
        }

        private RexNode field(int call, int index) {
            RexNode result = Plans.column(aggregate, call);
            return packed ? builder.makeFieldAccess(result, index) : result;
        }
    }
}
