package dev.reckon.optimizer.facts;

import com.google.common.base.Ascii;
import com.google.common.collect.BoundType;
import com.google.common.collect.Range;
import dev.reckon.optimizer.interpret.range.Limits;
import dev.reckon.optimizer.interpret.range.ValueSet;
import dev.reckon.optimizer.interpret.range.ValueTypes;
import dev.reckon.stats.value.Kind;
import dev.reckon.stats.value.Value;
import dev.reckon.stats.value.ValueType;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.RangeSets;

/** Puts a column's facts into words. */
final class FactText {
    private static final int RANGES_SHOWN = 4;
    private static final int CHARACTERS_SHOWN = 24;

    private FactText() {}

    static String of(NodeFacts facts, int field, RelDataType sqlType) {
        ValueSet values = facts.column(field);
        if (!values.hasValues()) {
            return values.hasNull() ? "always null" : "no rows";
        }
        List<String> parts = new ArrayList<>();
        if (!values.hasNull()) {
            parts.add("not null");
        }
        if (facts.maxRows() > 1 && facts.isUnique(ImmutableBitSet.of(field))) {
            parts.add("unique");
        }
        if (!values.containsAll(Limits.of(sqlType))) {
            parts.add(values(values, ValueTypes.of(sqlType)));
        }
        return String.join(", ", parts);
    }

    private static String values(ValueSet values, ValueType type) {
        if (values.rangeCount() > RANGES_SHOWN) {
            return "in %,d ranges within %s"
                    .formatted(values.rangeCount(), range(values.hull().ranges().getFirst(), type));
        }
        List<String> ranges =
                values.ranges().stream().map(range -> range(range, type)).toList();
        return values.onlyValue() == null
                ? "in " + String.join(" or ", ranges)
                : "= " + ranges.getFirst() + (values.hasNull() ? " or null" : "");
    }

    private static String range(Range<Value> range, ValueType type) {
        if (RangeSets.isPoint(range) || isNaN(range)) {
            return value(range.lowerEndpoint(), type);
        }
        String from = !range.hasLowerBound()
                ? "(.."
                : (range.lowerBoundType() == BoundType.CLOSED ? "[" : "(") + value(range.lowerEndpoint(), type);
        String to = !range.hasUpperBound()
                ? "..)"
                : value(range.upperEndpoint(), type) + (range.upperBoundType() == BoundType.CLOSED ? "]" : ")");
        return from + ", " + to;
    }

    /** No value is above NaN, so its range may have no end. */
    private static boolean isNaN(Range<Value> range) {
        return range.hasLowerBound()
                && range.lowerEndpoint() instanceof Value.OfDouble(double low)
                && Double.isNaN(low);
    }

    private static String value(Value value, ValueType type) {
        try {
            String text = type.format(value).replaceAll("\\p{Cntrl}", "?");
            return type.kind() == Kind.STRING ? "'" + Ascii.truncate(text, CHARACTERS_SHOWN, "...") + "'" : text;
        } catch (DateTimeException beyondTheCalendar) {
            return "infinity";
        }
    }
}
