package dev.reckon.engine.backend.sql;

import static java.util.stream.Collectors.joining;

import dev.reckon.rules.expression.Columns;
import dev.reckon.rules.expression.Effects;
import dev.reckon.rules.plan.PlanSearch;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.ImmutableBitSet;

/** Writes aggregates, with their GROUP BY. */
final class Groupings {
    private final Operators operators;
    private final Expressions expressions;
    private final Scopes scopes;
    private final Dialect dialect;

    Groupings(Operators operators, Expressions expressions, Scopes scopes, Dialect dialect) {
        this.operators = operators;
        this.expressions = expressions;
        this.scopes = scopes;
        this.dialect = dialect;
    }

    /** Writes an aggregate. If a projection is all that reads it, {@code readers} has the projection's items. */
    Select write(Aggregate aggregate, List<RexNode> readers) {
        if (expressions.isInCorrelation() && GrandTotal.isAmongSets(aggregate)) {
            return operators.write(GrandTotal.apart(aggregate));
        }
        RelNode input = aggregate.getInput();
        boolean simple = Aggregate.isSimple(aggregate);
        // Two fields may be one column, which grouping sets must tell apart.
        Select select = simple ? operators.open(input) : underSets(input);
        List<String> row = select.columns();
        List<String> columns = new ArrayList<>(keys(aggregate.getGroupSet(), row));
        for (AggregateCall call : aggregate.getAggCallList()) {
            columns.add(call(call, typeAsRead(call, columns.size(), readers), input, row));
        }
        if (simple) {
            select.groupBy(columns.isEmpty() ? "()" : String.join(", ", keys(aggregate.getGroupSet(), row)));
        } else {
            select.groupBy(aggregate.getGroupSets().stream()
                    .map(set -> "(" + String.join(", ", keys(set, row)) + ")")
                    .collect(joining(", ", "GROUPING SETS (", ")")));
        }
        if (aggregate.getGroupCount() == 0 && expressions.isInCorrelation() && dialect.losesCorrelatedTotals()) {
            select.having("COUNT(*) >= 0");
        }
        select.compute(columns);
        return select;
    }

    /** The OFFSET keeps what can fail where the plan has it. */
    private Select underSets(RelNode input) {
        Select select = operators.write(input);
        if (dialect.computesEarlyForGroupingSets()
                && !select.isLimited()
                && PlanSearch.anyNode(
                        input,
                        node -> node instanceof Project project
                                && project.getProjects().stream().anyMatch(Effects::canFail))) {
            select.limit("OFFSET 0");
        }
        return scopes.around(select, input.getRowType());
    }

    private static List<String> keys(ImmutableBitSet set, List<String> row) {
        return set.asList().stream().map(row::get).toList();
    }

    /**
     * A sum that is only read through a cast to an integer is made as that integer. Sums of counts are such, and the
     * way through a 38-digit decimal costs more than the grouping.
     */
    private static RelDataType typeAsRead(AggregateCall call, int field, List<RexNode> readers) {
        SqlKind kind = call.getAggregation().getKind();
        if (kind != SqlKind.SUM && kind != SqlKind.SUM0) {
            return call.getType();
        }
        List<RexNode> reading =
                readers.stream().filter(item -> Columns.of(item).get(field)).toList();
        return reading.size() == 1
                        && reading.getFirst() instanceof RexCall cast
                        && cast.isA(SqlKind.CAST)
                        && cast.getOperands().getFirst() instanceof RexInputRef
                        && SqlTypeUtil.isIntType(cast.getType())
                ? cast.getType()
                : call.getType();
    }

    private String call(AggregateCall call, RelDataType type, RelNode input, List<String> row) {
        List<String> arguments = expressions.writeAll(call.rexList, row);
        for (int field : call.getArgList()) {
            // Engines want a separator or a fraction as a constant, and Calcite has moved it to the input.
            boolean isSetting = (!arguments.isEmpty() && call.getAggregation().getKind() != SqlKind.GROUPING)
                    || call.getAggregation().isPercentile();
            RexLiteral constant = isSetting ? ConstantColumns.valueOf(input, field) : null;
            arguments.add(constant == null ? row.get(field) : expressions.write(constant, row));
        }
        return Aggregations.write(
                new Aggregation(
                        call.getAggregation(),
                        type,
                        arguments,
                        SqlTypeUtil.projectTypes(input.getRowType(), call.getArgList()),
                        call.isDistinct(),
                        false,
                        Expressions.sortKeys(call.getCollation(), row),
                        call.hasFilter() ? row.get(call.filterArg) : null,
                        null),
                dialect);
    }
}
