package dev.reckon.optimizer.rollup;

import static org.apache.calcite.sql.fun.SqlStdOperatorTable.GREATER_THAN;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.GREATER_THAN_OR_EQUAL;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.IS_NOT_NULL;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.IS_NULL;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.LESS_THAN;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.LESS_THAN_OR_EQUAL;

import com.google.common.collect.Range;
import com.google.common.math.LongMath;
import dev.reckon.optimizer.interpret.range.Limits;
import dev.reckon.optimizer.interpret.range.Literals;
import dev.reckon.optimizer.interpret.range.ValueSet;
import dev.reckon.rules.expression.Conjuncts;
import dev.reckon.stats.value.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlOperator;

/** Sets of times, which are longs in the unit of their column. */
public final class TimeRanges {
    private TimeRanges() {}

    /** The times from one to another, both included. An open end is the least or the greatest long. */
    public record Span(long first, long last) {
        public ValueSet times() {
            return Limits.longs(first, last);
        }
    }

    /** Compares a column with a time that SQL has no literal for, such as one in the year 10000. */
    public interface FarBound {
        RexNode compare(SqlOperator comparison, long time);
    }

    /** A condition that is TRUE just where a column holds one of some times. */
    public static RexNode condition(RexBuilder rex, RexNode column, ValueSet times, FarBound far) {
        if (times.hasAllValues()) {
            return times.hasNull() ? rex.makeLiteral(true) : rex.makeCall(IS_NOT_NULL, column);
        }
        List<RexNode> terms = new ArrayList<>();
        spans(times).forEach(span -> terms.add(within(rex, column, span, far)));
        if (times.hasNull()) {
            terms.add(rex.makeCall(IS_NULL, column));
        }
        return Conjuncts.or(rex, terms);
    }

    /** The ranges of a set, ascending. */
    public static List<Span> spans(ValueSet times) {
        List<Span> spans = new ArrayList<>(times.rangeCount());
        for (Range<Value> range : times.ranges()) {
            spans.add(new Span(
                    range.hasLowerBound() ? ((Value.OfLong) range.lowerEndpoint()).value() : Long.MIN_VALUE,
                    range.hasUpperBound() ? ((Value.OfLong) range.upperEndpoint()).value() : Long.MAX_VALUE));
        }
        return spans;
    }

    /** The buckets that lie wholly within a set. NULL is a bucket of its own. */
    public static ValueSet wholeBuckets(ValueSet times, long period) {
        List<ValueSet> whole = new ArrayList<>();
        for (Span span : spans(times)) {
            long head = span.first == Long.MIN_VALUE ? 0 : Math.floorMod(-span.first, period);
            long tail = span.last == Long.MAX_VALUE ? 0 : Math.floorMod(span.last + 1, period);
            if (span.first <= Long.MAX_VALUE - head && span.last >= Long.MIN_VALUE + tail) {
                whole.add(Limits.longs(span.first + head, span.last - tail));
            }
        }
        return ValueSet.union(whole).withNull(times.hasNull());
    }

    /** A set and, if it has more ranges than the limit, the shortest of the gaps between them. */
    public static ValueSet fewer(ValueSet times, int limit) {
        if (times.rangeCount() <= limit) {
            return times;
        }
        return times.union(ValueSet.union(spans(times.hull().minus(times)).stream()
                .sorted(Comparator.comparingLong(gap -> LongMath.saturatedSubtract(gap.last, gap.first)))
                .limit(times.rangeCount() - limit)
                .map(Span::times)
                .toList()));
    }

    /** Those ranges of a set, and its NULL, that meet another set. */
    static ValueSet meeting(ValueSet times, ValueSet others) {
        if (times.equals(ValueSet.ALL) && !others.isEmpty()) {
            return times; // which needs no condition at all
        }
        return ValueSet.union(spans(times).stream()
                        .map(Span::times)
                        .filter(others::intersects)
                        .toList())
                .withNull(times.hasNull() && others.hasNull());
    }

    private static RexNode within(RexBuilder rex, RexNode column, Span span, FarBound far) {
        ValueSet possible = Limits.of(column.getType());
        if (!possible.intersects(span.times())) {
            return rex.makeLiteral(false);
        }
        List<RexNode> bounds = new ArrayList<>(2);
        if (possible.intersects(ValueSet.below(Value.of(span.first)))) {
            bounds.add(cut(rex, column, span.first, GREATER_THAN_OR_EQUAL, GREATER_THAN, far));
        }
        if (possible.intersects(ValueSet.above(Value.of(span.last)))) {
            bounds.add(cut(rex, column, span.last + 1, LESS_THAN, LESS_THAN_OR_EQUAL, far));
        }
        return bounds.isEmpty() ? rex.makeCall(IS_NOT_NULL, column) : Conjuncts.and(rex, bounds);
    }

    /** Compares with a time or, where the column's type cannot spell that, with the one before it. */
    private static RexNode cut(
            RexBuilder rex, RexNode column, long time, SqlOperator at, SqlOperator before, FarBound far) {
        RexLiteral literal = Literals.literal(rex, Value.of(time), column.getType());
        if (literal != null) {
            return rex.makeCall(at, column, literal);
        }
        RexLiteral earlier = Literals.literal(rex, Value.of(time - 1), column.getType());
        return earlier != null ? rex.makeCall(before, column, earlier) : far.compare(at, time);
    }
}
