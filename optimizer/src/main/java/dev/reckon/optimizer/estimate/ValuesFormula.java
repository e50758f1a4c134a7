package dev.reckon.optimizer.estimate;

import dev.reckon.optimizer.interpret.range.Literals;
import dev.reckon.optimizer.interpret.range.ValueSet;
import dev.reckon.optimizer.interpret.range.ValueTypes;
import dev.reckon.stats.Distribution;
import dev.reckon.stats.value.Value;
import dev.reckon.stats.value.ValueType;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexLiteral;

/** VALUES: everything is counted. */
record ValuesFormula(Values values) implements Formula {
    @Override
    public RowEstimate rows() {
        return new RowEstimate(values.getTuples().size(), RowEstimate.Source.FACT);
    }

    @Override
    public ColumnEstimate column(int field, double rows) {
        RelDataType sqlType = values.getRowType().getFieldList().get(field).getType();
        ValueType type = ValueTypes.of(sqlType);
        List<DistributionBuilder.Weighted> seen = new ArrayList<>();
        for (List<RexLiteral> tuple : values.getTuples()) {
            RexLiteral literal = tuple.get(field);
            Value value = ValueTypes.of(literal.getType()).equals(type) ? Literals.value(literal) : null;
            if (value != null) {
                seen.add(new DistributionBuilder.Weighted(value, 1));
            } else if (!literal.isNull()) {
                return ColumnEstimate.guess(sqlType, rows);
            }
        }
        Distribution all = DistributionBuilder.fromSample(type, seen, 0);
        Spread spread = all == null
                ? Spread.even(type, ValueSet.NONE, 0, false)
                : new Spread(
                        type, ValueSet.between(all.point(0), all.point(all.size() - 1)), all.size(), false, () -> all);
        return ColumnEstimate.of(
                sqlType,
                spread,
                1 - seen.size() / (double) Math.max(1, values.getTuples().size()));
    }
}
