package dev.reckon.optimizer.estimate;

import com.google.common.base.Suppliers;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;

/** A join of any type, from its two inputs alone. */
final class JoinFormula implements Formula {
    /** A chain of one-to-one joins would gather a key from each table. */
    private static final int MOST_KEYS = 8;

    private final NodeEstimate left;
    private final NodeEstimate right;
    private final JoinRelType type;
    private final Supplier<Matching> matching;

    JoinFormula(NodeEstimate left, NodeEstimate right, Join join, Scope.Vocabulary vocabulary) {
        this.left = left;
        this.right = right;
        this.type = join.getJoinType();
        this.matching = Suppliers.memoize(() -> new Matching(
                join.getCondition(),
                vocabulary.over(this::inputColumn),
                new JoinSide.OfNode(left, 0),
                new JoinSide.OfNode(right, left.fieldCount())));
    }

    @Override
    public RowEstimate rows() {
        // The inputs first, so that a deep tree is not entered through the longer calls that the matching makes.
        double leftRows = left.rows().rows();
        double rightRows = right.rows().rows();
        double unmatchedRight =
                type.generatesNullsOnLeft() ? rightRows * (1 - matching.get().matchedRight()) : 0;
        double rows = leftRows * matching.get().rowsPerLeftRow(type) + unmatchedRight;
        return RowEstimate.formula(type.generatesNullsOnLeft() ? Math.max(rows, rightRows) : rows);
    }

    @Override
    public ColumnEstimate column(int field, double rows) {
        boolean onLeft = field < left.fieldCount();
        if (!onLeft && type == JoinRelType.LEFT_MARK) {
            return matching.get().mark();
        }
        NodeEstimate own = onLeft ? left : right;
        ColumnEstimate column = inputColumn(field);
        if (type == JoinRelType.ANTI) {
            return column.thinned(own.count(), rows / own.count());
        }
        boolean keepsAll =
                onLeft ? type.generatesNullsOnRight() || type == JoinRelType.LEFT_MARK : type.generatesNullsOnLeft();
        boolean isPadded = onLeft ? type.generatesNullsOnLeft() : type.generatesNullsOnRight();
        ColumnEstimate kept = keepsAll ? column : inMatchedRows(field, own, onLeft, rows);
        if (!isPadded) {
            return kept;
        }
        double unmatched = onLeft
                ? right.count() * (1 - matching.get().matchedRight())
                : left.count() * (1 - matching.get().matchedLeft());
        return kept.padded(Math.min(0.999, unmatched / rows));
    }

    private ColumnEstimate inMatchedRows(int field, NodeEstimate own, boolean onLeft, double rows) {
        Matching match = matching.get();
        double kept = Math.min(rows / own.count(), onLeft ? match.matchedLeft() : match.matchedRight());
        ColumnEstimate column = match.inMatchedRows(field);
        return column.withDistinct(Math.min(
                column.distinct(), inputColumn(field).thinned(own.count(), kept).distinct()));
    }

    @Override
    public List<Key> keys() {
        if (!type.projectsRight()) {
            return left.keys();
        }
        List<Key> keys = new ArrayList<>(matching.get().rightIsUnique() ? left.keys() : List.of());
        if (matching.get().leftIsUnique()) {
            right.keys().forEach(key -> keys.add(new Key(key.fields().shift(left.fieldCount()), key.ofTable())));
        }
        return keys.subList(0, Math.min(keys.size(), MOST_KEYS));
    }

    private ColumnEstimate inputColumn(int field) {
        return field < left.fieldCount() ? left.column(field) : right.column(field - left.fieldCount());
    }
}
