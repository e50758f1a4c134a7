package dev.reckon.engine.backend.calcite.scalar;

import com.google.common.collect.BoundType;
import com.google.common.collect.Range;
import dev.reckon.engine.backend.calcite.value.Datums;
import dev.reckon.engine.backend.calcite.value.Order;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.Sarg;
import org.jspecify.annotations.Nullable;

/** SEARCH: whether a value lies in any of some ranges, found by bisection. */
final class Search {
    private Search() {}

    /** A range whose missing end is null. */
    private record Span(
            @Nullable Object low, boolean hasLow, @Nullable Object high, boolean hasHigh) {
        boolean startsAfter(Object value) {
            return low != null && Order.compare(value, low) < (hasLow ? 0 : 1);
        }

        boolean endsBefore(Object value) {
            return high != null && Order.compare(high, value) < (hasHigh ? 0 : 1);
        }
    }

    static Scalar compile(Call call) {
        RexLiteral literal = (RexLiteral) call.rex().operands.get(1);
        Sarg<?> sarg = Objects.requireNonNull(literal.getValueAs(Sarg.class));
        List<Span> spans = sarg.rangeSet.asRanges().stream()
                .map(range -> span(range, literal.getType()))
                .toList();
        // Calcite orders strings by UTF-16 unit, and -0.0 below 0.0, so its ranges may not be in order here.
        boolean ordered = isOrdered(spans);
        List<Span> sorted = !ordered && sarg.isPoints()
                ? spans.stream()
                        .sorted(Comparator.comparing(Span::low, Order::compare))
                        .toList()
                : spans;
        boolean bisects = ordered || sarg.isPoints();
        Boolean ofNull = switch (sarg.nullAs) {
            case TRUE -> Boolean.TRUE;
            case FALSE -> Boolean.FALSE;
            case UNKNOWN -> null;
        };
        Scalar operand = call.operand(0);
        var aligned = Comparisons.against(call.type(0), literal.getType());
        return (row, outer) -> {
            Object value = aligned.apply(operand.evaluate(row, outer));
            if (value == null) {
                return ofNull;
            }
            return bisects
                    ? bisect(sorted, value)
                    : sorted.stream().anyMatch(span -> !span.startsAfter(value) && !span.endsBefore(value));
        };
    }

    private static Span span(Range<?> range, RelDataType type) {
        return new Span(
                range.hasLowerBound() ? end(range.lowerEndpoint(), type) : null,
                range.hasLowerBound() && range.lowerBoundType() == BoundType.CLOSED,
                range.hasUpperBound() ? end(range.upperEndpoint(), type) : null,
                range.hasUpperBound() && range.upperBoundType() == BoundType.CLOSED);
    }

    /** The end of a range need not fit the type of the values in it. */
    private static @Nullable Object end(Object value, RelDataType type) {
        return SqlTypeUtil.isExactNumeric(type) ? value : Datums.of(value, type);
    }

    private static boolean isOrdered(List<Span> spans) {
        for (int i = 0; i < spans.size(); i++) {
            Span span = spans.get(i);
            if ((span.low != null && Order.compare(span.low, span.high) > 0)
                    || (i > 0 && Order.compare(spans.get(i - 1).high, span.low) > 0)) {
                return false;
            }
        }
        return true;
    }

    private static boolean bisect(List<Span> spans, Object value) {
        int low = 0;
        int high = spans.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (spans.get(middle).startsAfter(value)) {
                high = middle;
            } else if (spans.get(middle).endsBefore(value)) {
                low = middle + 1;
            } else {
                return true;
            }
        }
        return false;
    }
}
