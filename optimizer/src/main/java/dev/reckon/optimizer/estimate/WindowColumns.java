package dev.reckon.optimizer.estimate;

import com.google.common.collect.ImmutableList;
import dev.reckon.optimizer.interpret.range.ValueSet;
import dev.reckon.optimizer.interpret.range.ValueTypes;
import dev.reckon.rules.expression.Columns;
import dev.reckon.rules.plan.Plans;
import dev.reckon.stats.value.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.core.Window;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexFieldCollation;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.util.ImmutableBitSet;

/** The columns that window functions make. */
final class WindowColumns {
    private WindowColumns() {}

    static ColumnEstimate of(RexOver call, NodeEstimate input) {
        ImmutableBitSet keys = Columns.of(call.getWindow().partitionKeys);
        double partitions = Math.max(1, input.groups(keys).rows());
        double size = Math.max(1, input.count() / partitions);
        ColumnEstimate argument = call.getOperands().isEmpty()
                ? null
                : input.scope().value(call.getOperands().getFirst());
        RelDataType type = call.getType();
        return switch (call.getKind()) {
            case ROW_NUMBER, RANK, DENSE_RANK -> evenly(type, 1, Math.ceil(size), Math.ceil(size));
            case PERCENT_RANK, CUME_DIST -> evenly(type, 0, 1, size);
            case NTILE -> {
                double tiles = call.getOperands().getFirst() instanceof RexLiteral literal && !literal.isNull()
                        ? RexLiteral.intValue(literal)
                        : size;
                yield evenly(type, 1, Math.max(1, tiles), Math.min(tiles, size));
            }
            default -> {
                // A running total has on average half of its partition behind it, and differs from row to row.
                boolean running = !call.getWindow().orderKeys.isEmpty();
                GroupSizes sizes = running
                        ? new GroupSizes(input.count(), (size + 1) / 2, size * size / 12)
                        : GroupSizes.byChance(partitions, size);
                yield sizes.aggregate(call.getKind(), argument, type);
            }
        };
    }

    /** A window operator's row, as a projection would give it. */
    static List<RexNode> asExpressions(Window window) {
        List<RexNode> row = Plans.columns(window.getInput());
        List<RexNode> operands = new ArrayList<>(row);
        operands.addAll(window.getConstants());
        for (Window.Group group : window.groups) {
            List<RexNode> partitionKeys =
                    group.keys.toList().stream().map(operands::get).toList();
            ImmutableList<RexFieldCollation> orderKeys = group.orderKeys.getKeys().stream()
                    .map(key -> new RexFieldCollation(operands.get(key), Set.of()))
                    .collect(ImmutableList.toImmutableList());
            for (Window.RexWinAggCall call : group.aggCalls) {
                row.add(window.getCluster()
                        .getRexBuilder()
                        .makeOver(
                                call.getType(),
                                (SqlAggFunction) call.getOperator(),
                                call.getOperands().stream()
                                        .map(operand ->
                                                Columns.replace(operand, column -> operands.get(column.getIndex())))
                                        .toList(),
                                partitionKeys,
                                orderKeys,
                                group.lowerBound,
                                group.upperBound,
                                group.isRows,
                                true,
                                false,
                                call.distinct,
                                call.ignoreNulls));
            }
        }
        return row;
    }

    private static ColumnEstimate evenly(RelDataType sqlType, double low, double high, double distinct) {
        ValueType type = ValueTypes.of(sqlType);
        ValueSet range = ValueSet.between(Numbers.toValue(type, low), Numbers.toValue(type, high));
        return ColumnEstimate.of(sqlType, Spread.even(type, range, distinct, false), 0);
    }
}
