package dev.reckon.rules.subquery;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import dev.reckon.rules.expression.Effects;
import dev.reckon.rules.expression.Expressions;
import dev.reckon.rules.plan.PlanSearch;
import dev.reckon.rules.plan.Plans;
import dev.reckon.rules.plan.Proofs;
import dev.reckon.rules.subquery.Lifted.Matches;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexWindow;
import org.apache.calcite.rex.RexWindowBounds;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;

/** A subquery's windows and limits for all outer rows at once: each key is a partition of its own. */
record KeyedWindows(RexBuilder builder) {
    Lifted window(Project project, Lifted lifted, Outer outer) {
        List<RexNode> expressions = project.getProjects();
        CannotDecorrelate.unless(!PlanSearch.hasSubquery(project)
                && expressions.stream()
                        .allMatch(expression -> Effects.isDeterministic(expression) && !outer.isReadBy(expression)));
        boolean canFail = Expressions.any(expressions, part -> !(part instanceof RexOver) && Effects.canFail(part));
        Keyed input = canFail ? Keyed.byDomain(lifted, outer) : Keyed.of(lifted, outer);
        List<RexNode> keys = input.keyColumns();
        List<RexNode> columns = new ArrayList<>(
                new RexShuttle() {
                    @Override
                    public RexWindow visitWindow(RexWindow window) {
                        return builder.makeWindow(
                                ImmutableList.copyOf(Iterables.concat(keys, window.partitionKeys)),
                                window.orderKeys,
                                window.getLowerBound(),
                                window.getUpperBound(),
                                window.isRows(),
                                window.getExclude());
                    }
                }.apply(expressions));
        columns.addAll(keys);
        int count = expressions.size();
        return new Keyed(Plans.project(input.plan(), columns), count, input.matchAt(count), input.matches()).lifted();
    }

    /** Numbers the rows of each key in the limit's order. */
    Lifted limit(Sort sort, Keyed input) {
        CannotDecorrelate.unless((sort.fetch == null || sort.fetch instanceof RexLiteral)
                && (sort.offset == null || sort.offset instanceof RexLiteral));
        RelNode numbered = Plans.extend(input.plan(), List.of(rowNumber(input, sort.collation)));
        RexNode number = Plans.column(numbered, Plans.width(input.plan()));
        long skipped = sort.offset == null ? 0 : Proofs.rowCount(sort.offset);
        long taken = sort.fetch == null ? Long.MAX_VALUE : Proofs.rowCount(sort.fetch);
        List<RexNode> bounds = new ArrayList<>();
        if (skipped > 0) {
            bounds.add(builder.makeCall(
                    SqlStdOperatorTable.GREATER_THAN, number, builder.makeBigintLiteral(BigDecimal.valueOf(skipped))));
        }
        if (taken < Long.MAX_VALUE - skipped) {
            bounds.add(builder.makeCall(
                    SqlStdOperatorTable.LESS_THAN_OR_EQUAL,
                    number,
                    builder.makeBigintLiteral(BigDecimal.valueOf(skipped + taken))));
        }
        return new Lifted(
                Plans.filter(numbered, bounds),
                input.match(),
                input.outputs(),
                taken <= 1 ? Matches.AT_MOST_ONE : input.matches());
    }

    private RexNode rowNumber(Keyed input, RelCollation order) {
        return builder.makeOver(
                builder.getTypeFactory().createSqlType(SqlTypeName.BIGINT),
                SqlStdOperatorTable.ROW_NUMBER,
                List.of(),
                input.keyColumns(),
                Plans.windowOrder(input.plan(), order),
                RexWindowBounds.UNBOUNDED_PRECEDING,
                RexWindowBounds.CURRENT_ROW,
                true,
                true,
                false,
                false,
                false);
    }
}
