package dev.reckon.optimizer.rollup;

import com.google.common.collect.Range;
import com.google.common.math.LongMath;
import dev.reckon.optimizer.interpret.range.Limits;
import dev.reckon.optimizer.interpret.range.Literals;
import dev.reckon.optimizer.interpret.range.ValueSet;
import dev.reckon.rules.expression.Conjuncts;
import dev.reckon.stats.value.Value;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/** Sets of times, which are longs in the unit of their column. */
final class TimeRanges {
    private TimeRanges() {}

    /** The times from one to another, both included. An open end is the least or the greatest long. */
    record Span(long first, long last) {
        ValueSet times() {
            return Limits.longs(first, last);
        }
    }

    /**
     * A condition that is true just where a column holds one of some times.
     *
     * @throws Misfit if SQL has no literal for a bound, as in the year 10000
     */
    static RexNode condition(RexBuilder rex, RexNode column, ValueSet times) {
        if (times.hasAllValues()) {
            return times.hasNull() ? rex.makeLiteral(true) : rex.makeCall(SqlStdOperatorTable.IS_NOT_NULL, column);
        }
        List<RexNode> terms = new ArrayList<>();
        spans(times).forEach(span -> terms.add(within(rex, column, span)));
        if (times.hasNull()) {
            terms.add(rex.makeCall(SqlStdOperatorTable.IS_NULL, column));
        }
        return Conjuncts.or(rex, terms);
    }

    /** The ranges of a set, ascending. */
    static List<Span> spans(ValueSet times) {
        List<Span> spans = new ArrayList<>(times.rangeCount());
        for (Range<Value> range : times.ranges()) {
            spans.add(new Span(
                    range.hasLowerBound() ? ((Value.OfLong) range.lowerEndpoint()).value() : Long.MIN_VALUE,
                    range.hasUpperBound() ? ((Value.OfLong) range.upperEndpoint()).value() : Long.MAX_VALUE));
        }
        return spans;
    }

    /** The buckets that lie wholly within a set. NULL is a bucket of its own. */
    static ValueSet wholeBuckets(ValueSet times, long period) {
        List<ValueSet> whole = new ArrayList<>();
        for (Span span : spans(times)) {
            long first = span.first == Long.MIN_VALUE
                    ? span.first
                    : LongMath.saturatedMultiply(Math.ceilDiv(span.first, period), period);
            long last = span.last == Long.MAX_VALUE
                    ? span.last
                    : LongMath.saturatedSubtract(span.last, Math.floorMod(span.last + 1, period));
            whole.add(Limits.longs(first, last));
        }
        return ValueSet.union(whole).withNull(times.hasNull());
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

    private static RexNode within(RexBuilder rex, RexNode column, Span span) {
        ValueSet possible = Limits.of(column.getType());
        if (!possible.intersects(span.times())) {
            return rex.makeLiteral(false);
        }
        List<RexNode> bounds = new ArrayList<>(2);
        if (possible.intersects(ValueSet.below(Value.of(span.first)))) {
            bounds.add(cut(
                    rex,
                    column,
                    span.first,
                    SqlStdOperatorTable.GREATER_THAN_OR_EQUAL,
                    SqlStdOperatorTable.GREATER_THAN));
        }
        if (possible.intersects(ValueSet.above(Value.of(span.last)))) {
            bounds.add(cut(
                    rex, column, span.last + 1, SqlStdOperatorTable.LESS_THAN, SqlStdOperatorTable.LESS_THAN_OR_EQUAL));
        }
        return bounds.isEmpty() ? condition(rex, column, ValueSet.NOT_NULL) : Conjuncts.and(rex, bounds);
    }

    /** Compares with a time or, where the column's type cannot spell that, with the one before it. */
    private static RexNode cut(RexBuilder rex, RexNode column, long time, SqlOperator at, SqlOperator before) {
        RexLiteral literal = Literals.literal(rex, Value.of(time), column.getType());
        if (literal != null) {
            return rex.makeCall(at, column, literal);
        }
        RexLiteral earlier = Literals.literal(rex, Value.of(time - 1), column.getType());
        if (earlier == null) {
            throw new Misfit("a bound on its time lies outside the years 1 to 9999");
        }
        return rex.makeCall(before, column, earlier);
    }
}
