package dev.reckon.engine.backend.sql;

import com.google.common.collect.BoundType;
import com.google.common.collect.Range;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.util.RangeSets;
import org.apache.calcite.util.Sarg;

/** Writes SEARCH as flat IN lists and ranges, however many values it has. */
final class Searches {
    private Searches() {}

    static <C extends Comparable<C>> String write(String operand, Sarg<C> sarg, Function<Object, String> literal) {
        String test = test(operand, sarg, literal);
        return switch (sarg.nullAs) {
            case UNKNOWN -> test;
            case TRUE -> "(" + operand + " IS NULL OR " + test + ")";
            case FALSE -> "(" + operand + " IS NOT NULL AND " + test + ")";
        };
    }

    private static <C extends Comparable<C>> String test(
            String operand, Sarg<C> sarg, Function<Object, String> literal) {
        if (sarg.isNone()) {
            return "(" + operand + " IS NULL AND NULL)";
        }
        if (sarg.isAll()) {
            return "(" + operand + " IS NOT NULL OR NULL)";
        }
        if (sarg.isComplementedPoints()) {
            List<String> excluded = sarg.rangeSet.complement().asRanges().stream()
                    .map(point -> literal.apply(point.lowerEndpoint()))
                    .toList();
            return "(" + list(operand, excluded, " <> ", " NOT IN ") + ")";
        }
        List<String> points = new ArrayList<>();
        List<String> terms = new ArrayList<>();
        for (Range<C> range : sarg.rangeSet.asRanges()) {
            if (RangeSets.isPoint(range)) {
                points.add(literal.apply(range.lowerEndpoint()));
            } else {
                terms.add(range(operand, range, literal));
            }
        }
        if (!points.isEmpty()) {
            terms.add(list(operand, points, " = ", " IN "));
        }
        return "(" + String.join(" OR ", terms) + ")";
    }

    private static String list(String operand, List<String> values, String forOne, String forMany) {
        return values.size() == 1
                ? operand + forOne + values.getFirst()
                : operand + forMany + "(" + String.join(", ", values) + ")";
    }

    private static <C extends Comparable<C>> String range(
            String operand, Range<C> range, Function<Object, String> literal) {
        List<String> bounds = new ArrayList<>();
        if (range.hasLowerBound()) {
            String operator = range.lowerBoundType() == BoundType.OPEN ? " > " : " >= ";
            bounds.add(operand + operator + literal.apply(range.lowerEndpoint()));
        }
        if (range.hasUpperBound()) {
            String operator = range.upperBoundType() == BoundType.OPEN ? " < " : " <= ";
            bounds.add(operand + operator + literal.apply(range.upperEndpoint()));
        }
        return String.join(" AND ", bounds);
    }
}
