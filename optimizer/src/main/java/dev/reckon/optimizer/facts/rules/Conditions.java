package dev.reckon.optimizer.facts.rules;

import com.google.common.collect.ImmutableRangeSet;
import com.google.common.collect.Range;
import dev.reckon.optimizer.interpret.range.Literals;
import dev.reckon.optimizer.interpret.range.ValueSet;
import dev.reckon.stats.value.Value;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUnknownAs;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.util.Sarg;
import org.jspecify.annotations.Nullable;

/** Writes a set of values as conditions on a column. */
final class Conditions {
    /** A longer list costs an engine about as much as the join that it would spare. */
    private static final int LONGEST_LIST = 1_000;

    private Conditions() {}

    /** Conjuncts that every value of a set meets, and as few others as can be written briefly. */
    static List<RexNode> around(RexBuilder builder, RexNode column, ValueSet values) {
        if (!values.hasValues()) {
            return List.of(builder.makeLiteral(false));
        }
        RexNode list =
                values.rangeCount() > 1 && values.rangeCount() <= LONGEST_LIST ? search(builder, column, values) : null;
        if (list != null) {
            return List.of(list);
        }
        List<RexNode> conjuncts = new ArrayList<>();
        Value only = values.onlyValue();
        if (only != null) {
            compare(builder, SqlStdOperatorTable.EQUALS, column, only, conjuncts);
            return conjuncts;
        }
        compare(builder, SqlStdOperatorTable.GREATER_THAN_OR_EQUAL, column, values.low(), conjuncts);
        compare(builder, SqlStdOperatorTable.LESS_THAN_OR_EQUAL, column, values.high(), conjuncts);
        return conjuncts;
    }

    private static void compare(
            RexBuilder builder, SqlOperator comparison, RexNode column, @Nullable Value value, List<RexNode> into) {
        RexLiteral literal = value == null ? null : Literals.literal(builder, value, column.getType());
        if (literal != null) {
            into.add(builder.makeCall(comparison, column, literal));
        }
    }

    /** Only closed ranges of longs and single strings are listed, whose order Calcite cannot see differently. */
    private static <C extends Comparable<C>> @Nullable RexNode search(
            RexBuilder builder, RexNode column, ValueSet values) {
        ImmutableRangeSet.Builder<C> ranges = ImmutableRangeSet.builder();
        for (Range<Value> range : values.ranges()) {
            if (!range.hasLowerBound() || !range.hasUpperBound() || !isListable(range)) {
                return null;
            }
            C low = constant(builder, column, range.lowerEndpoint());
            C high = constant(builder, column, range.upperEndpoint());
            if (low == null || high == null) {
                return null;
            }
            ranges.add(Range.closed(low, high));
        }
        RexLiteral sarg = builder.makeSearchArgumentLiteral(
                Sarg.of(RexUnknownAs.UNKNOWN, ranges.build()),
                builder.getTypeFactory().createTypeWithNullability(column.getType(), false));
        return builder.makeCall(SqlStdOperatorTable.SEARCH, column, sarg);
    }

    private static boolean isListable(Range<Value> range) {
        return switch (range.lowerEndpoint()) {
            case Value.OfLong _ -> true;
            case Value.OfBytes bytes -> bytes.equals(range.upperEndpoint());
            case Value.OfDouble _ -> false;
        };
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // the literals of one type hold one class
    private static <C extends Comparable<C>> @Nullable C constant(RexBuilder builder, RexNode column, Value value) {
        RexLiteral literal = Literals.literal(builder, value, column.getType());
        return literal == null ? null : (C) literal.getValueAs(Comparable.class);
    }
}
