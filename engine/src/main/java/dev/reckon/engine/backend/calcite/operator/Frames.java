package dev.reckon.engine.backend.calcite.operator;

import dev.reckon.engine.backend.calcite.scalar.Bindings;
import dev.reckon.engine.backend.calcite.scalar.Scalar;
import dev.reckon.engine.backend.calcite.scalar.ScalarCompiler;
import dev.reckon.engine.backend.calcite.value.Order;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexWindow;
import org.apache.calcite.rex.RexWindowBound;
import org.apache.calcite.rex.RexWindowExclusion;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** Which rows of its partition a window function sees from each row. */
final class Frames {
    /** The positions from {@code start} up to {@code end}, less those in the hole that EXCLUDE makes, but for one. */
    record Frame(int start, int end, int holeStart, int holeEnd, int kept) {
        boolean isWhole() {
            return holeStart == holeEnd;
        }

        IntStream positions() {
            return IntStream.range(start, end).filter(this::holds);
        }

        IntStream positionsFromLast() {
            return IntStream.iterate(end - 1, i -> i >= start, i -> i - 1).filter(this::holds);
        }

        private boolean holds(int position) {
            return position < holeStart || position >= holeEnd || position == kept;
        }
    }

    private interface Edge {
        int of(WindowPartition partition, int position, Bindings outer);
    }

    private final RexWindow window;
    private final Edge start;
    private final Edge end;

    Frames(RexWindow window, List<RelFieldCollation> order, ScalarCompiler scalars, RexBuilder rex) {
        this.window = window;
        this.start = edge(window, window.getLowerBound(), 0, order, scalars, rex);
        this.end = edge(window, window.getUpperBound(), 1, order, scalars, rex);
    }

    Frame of(WindowPartition partition, int position, Bindings outer) {
        int from = start.of(partition, position, outer);
        int to = Math.max(from, end.of(partition, position, outer));
        RexWindowExclusion exclusion = window.getExclude();
        return switch (exclusion) {
            case EXCLUDE_NO_OTHER -> new Frame(from, to, 0, 0, -1);
            case EXCLUDE_CURRENT_ROW -> new Frame(from, to, position, position + 1, -1);
            case EXCLUDE_GROUP, EXCLUDE_TIES ->
                new Frame(
                        from,
                        to,
                        partition.peersStart(position),
                        partition.peersEnd(position),
                        exclusion == RexWindowExclusion.EXCLUDE_TIES ? position : -1);
        };
    }

    /** With {@code past} 0, the first position of a frame; with 1, the position past its last. */
    private static Edge edge(
            RexWindow window,
            RexWindowBound bound,
            int past,
            List<RelFieldCollation> order,
            ScalarCompiler scalars,
            RexBuilder rex) {
        if (bound.isUnbounded()) {
            return (partition, _, _) -> bound.isPreceding() ? 0 : partition.size();
        }
        if (bound.isCurrentRow()) {
            return (partition, position, _) -> window.isRows()
                    ? position + past
                    : past == 0 ? partition.peersStart(position) : partition.peersEnd(position);
        }
        RexNode offset = Objects.requireNonNull(bound.getOffset());
        if (window.isRows()) {
            Scalar rows = scalars.compile(offset);
            return (partition, position, outer) -> {
                Object count = Objects.requireNonNull(
                        rows.evaluate(partition.get(position).row(), outer));
                long distance = Math.min(((Number) count).longValue(), partition.size());
                return Math.clamp(position + past + (bound.isPreceding() ? -distance : distance), 0, partition.size());
            };
        }
        RelFieldCollation key = order.getFirst();
        Scalar limit = scalars.compile(shifted(
                window.orderKeys.getFirst().left, offset, bound.isPreceding() == key.direction.isDescending(), rex));
        return (partition, position, outer) ->
                bisect(partition, limit.evaluate(partition.get(position).row(), outer), key, past);
    }

    /** The key moved by an offset, in a type wide enough that the edge of a frame need not be a valid key. */
    private static RexNode shifted(RexNode key, RexNode offset, boolean up, RexBuilder rex) {
        RelDataType type = key.getType();
        if (SqlTypeUtil.isExactNumeric(type)) {
            int digits = rex.getTypeFactory().getTypeSystem().getMaxPrecision(SqlTypeName.DECIMAL);
            int scale = Math.max(0, Math.max(type.getScale(), offset.getType().getScale()));
            type = rex.getTypeFactory().createSqlType(SqlTypeName.DECIMAL, digits, scale);
        }
        return rex.makeCall(type, up ? SqlStdOperatorTable.PLUS : SqlStdOperatorTable.MINUS, List.of(key, offset));
    }

    private static int bisect(WindowPartition partition, @Nullable Object limit, RelFieldCollation key, int past) {
        int low = 0;
        int high = partition.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (Order.compare(partition.get(middle).sortKey()[0], limit, key) < past) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
