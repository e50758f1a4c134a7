package dev.reckon.optimizer.estimate;

import java.math.BigDecimal;
import java.util.List;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** A sort keeps what its offset and limit leave. The column that it sorts by keeps only those ranks. */
record SortFormula(NodeEstimate input, Sort sort) implements Formula {
    /** For a limit that is a parameter. */
    private static final double GUESSED_LIMIT = 1000;

    @Override
    public RowEstimate rows() {
        if (sort.fetch == null && sort.offset == null) {
            return input.rows();
        }
        double limit = sort.fetch == null ? RowEstimate.MAX_ROWS : number(sort.fetch, GUESSED_LIMIT);
        return limit == 0
                ? new RowEstimate(0, RowEstimate.Source.FACT)
                : input.rows().times(Math.min(limit, input.count() - offset()) / input.count());
    }

    @Override
    public ColumnEstimate column(int field, double rows) {
        ColumnEstimate column = input.column(field);
        double kept = rows / input.count();
        List<RelFieldCollation> order = sort.getCollation().getFieldCollations();
        if (kept >= 1 || order.isEmpty() || order.getFirst().getFieldIndex() != field || column.nullFraction() > 0) {
            return column.thinned(input.count(), kept);
        }
        double skipped = Math.min(1 - kept, offset() / input.count());
        double from = order.getFirst().getDirection().isDescending() ? 1 - skipped - kept : skipped;
        return column.withValues(column.values().betweenRanks(from, from + kept));
    }

    @Override
    public RowEstimate groups(ImmutableBitSet fields, RowEstimate rows) {
        return input.groups(fields);
    }

    @Override
    public List<Key> keys() {
        return input.keys();
    }

    private double offset() {
        return number(sort.offset, 0);
    }

    private static double number(@Nullable RexNode count, double otherwise) {
        return count instanceof RexLiteral literal && literal.getValue() instanceof BigDecimal number
                ? number.doubleValue()
                : otherwise;
    }
}
