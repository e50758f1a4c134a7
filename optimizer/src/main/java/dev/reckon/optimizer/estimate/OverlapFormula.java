package dev.reckon.optimizer.estimate;

import com.google.common.primitives.Doubles;
import dev.reckon.optimizer.interpret.range.ValueTypes;
import java.util.List;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/** INTERSECT keeps the rows of its first input that the others have too, and EXCEPT those that they lack. */
record OverlapFormula(List<NodeEstimate> inputs, SetOp operation) implements Formula {
    @Override
    public RowEstimate rows() {
        NodeEstimate first = inputs.getFirst();
        RowEstimate rows = sizeOf(first);
        for (NodeEstimate other : inputs.subList(1, inputs.size())) {
            double found = shareFoundIn(other);
            if (intersects()) {
                rows = rows.times(found).atMost(sizeOf(other));
            } else {
                // Under ALL, each row of the other takes away just one.
                rows = rows.times(
                        Matching.unmatched(operation.all ? Math.min(found, other.count() / first.count()) : found));
            }
        }
        return rows;
    }

    @Override
    public ColumnEstimate column(int field, double rows) {
        ColumnEstimate column = inputs.getFirst().column(field);
        RelDataType type = operation.getRowType().getFieldList().get(field).getType();
        if (!column.values().type().equals(ValueTypes.of(type))) {
            column = new Mixture(type).add(column, 1).column();
        }
        for (NodeEstimate other : inputs.subList(1, intersects() ? inputs.size() : 1)) {
            ColumnEstimate theirs = other.column(field);
            column = EqualValues.intersect(column, theirs)
                    .withNullFraction(Math.min(column.nullFraction(), theirs.nullFraction()));
            column = column.withDistinct(Math.min(column.distinct(), theirs.distinct()));
        }
        return column;
    }

    @Override
    public List<Key> keys() {
        return operation.all ? inputs.getFirst().keys() : List.of(new Key(everyField(), false));
    }

    /** The share of the first input's different rows that another input holds. */
    private double shareFoundIn(NodeEstimate other) {
        double withSharedValues = 1;
        double theirsWithSharedValues = other.groups(everyField()).rows();
        double possible = 1;
        double largestTable = 1;
        for (int field : everyField()) {
            ColumnEstimate mine = inputs.getFirst().column(field);
            ColumnEstimate theirs = other.column(field);
            double nulls = Math.min(mine.nullFraction(), theirs.nullFraction()) > 0 ? 1 : 0;
            double shared = SharedValues.inBoth(mine, theirs) + nulls;
            withSharedValues *= Math.min(1, shared / Math.max(1, mine.values().domain() + nulls));
            theirsWithSharedValues *=
                    Math.min(1, shared / Math.max(1, theirs.values().domain() + nulls));
            possible = Chance.product(possible, Math.max(1, shared));
            largestTable = Math.max(
                    largestTable, mine.origin() == null ? 1 : mine.origin().tableRows());
        }
        // Both inputs are likely to draw whole rows from the same tables, not each field by itself.
        double pool =
                Math.min(possible, Doubles.max(largestTable, inputs.getFirst().count(), other.count()));
        return withSharedValues * Math.min(1, theirsWithSharedValues / pool);
    }

    private RowEstimate sizeOf(NodeEstimate input) {
        return operation.all ? input.rows() : input.groups(everyField());
    }

    private boolean intersects() {
        return operation.kind == SqlKind.INTERSECT;
    }

    private ImmutableBitSet everyField() {
        return ImmutableBitSet.range(operation.getRowType().getFieldCount());
    }
}
