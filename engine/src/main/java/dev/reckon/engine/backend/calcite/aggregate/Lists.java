package dev.reckon.engine.backend.calcite.aggregate;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.reckon.engine.backend.calcite.value.Numbers;
import dev.reckon.engine.backend.calcite.value.Order;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.rules.function.ByKeyFunction.Policy;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The aggregate functions of a whole list of rows, which is in the order of WITHIN GROUP. */
final class Lists {
    private Lists() {}

    static @Nullable Object array(Invocation call, List<Object[]> rows) {
        List<Object> values = rows.stream()
                .map(row -> row[call.argument(0)])
                .filter(value -> value != null || !call.ignoresNulls())
                .toList();
        return values.isEmpty() && call.type().isNullable() ? null : values;
    }

    static @Nullable Object concatenation(Invocation call, List<Object[]> rows) {
        StringBuilder text = null;
        for (Object[] row : rows) {
            Object value = row[call.argument(0)];
            if (value != null) {
                Object separator = call.arguments().size() > 1 ? row[call.argument(1)] : ",";
                text = text == null ? new StringBuilder() : text.append(Objects.toString(separator, ""));
                text.append(value);
            }
        }
        return text == null ? null : text.toString();
    }

    /** Of values that tie, the least. */
    static @Nullable Object mode(Invocation call, List<Object[]> rows) {
        return values(rows, call.argument(0)).stream()
                .sorted(Order::compare)
                .collect(groupingBy(Order::key, LinkedHashMap::new, counting()))
                .entrySet()
                .stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse(null);
    }

    static @Nullable Object percentile(Invocation call, List<Object[]> rows, boolean continuous) {
        List<Object> values = values(rows, call.order().getFirst().getFieldIndex());
        if (values.isEmpty() || !(rows.getFirst()[call.argument(0)] instanceof Number given)) {
            return null;
        }
        double fraction = given.doubleValue();
        if (!continuous) {
            // As doubles, 0.07 times 100 is above 7.
            BigDecimal rank = BigDecimal.valueOf(fraction).multiply(BigDecimal.valueOf(values.size()));
            return values.get(Math.max(0, rank.setScale(0, RoundingMode.CEILING).intValue() - 1));
        }
        double position = fraction * (values.size() - 1);
        double below = ((Number) values.get((int) position)).doubleValue();
        double above = ((Number) values.get((int) Math.ceil(position))).doubleValue();
        return Numbers.as(below + (above - below) * (position % 1), call.type());
    }

    /** {@code max_by(value, key, n)}. */
    static @Nullable Object best(Invocation call, Policy policy, List<Object[]> rows) {
        int value = call.argument(0);
        int key = call.argument(1);
        List<Object[]> ranked = rows.stream()
                .filter(row -> ByKey.competes(policy, row[value], row[key]))
                .sorted((a, b) -> ByKey.rank(policy, a[key], b[key]))
                .toList();
        if (ranked.isEmpty()) {
            return null;
        }
        if (!(ranked.getFirst()[call.argument(2)] instanceof Long count && count > 0)) {
            throw new ReckonException("The count of " + call.function().getName() + " must be above 0");
        }
        return ranked.stream().limit(count).map(row -> row[value]).toList();
    }

    private static List<Object> values(List<Object[]> rows, int field) {
        return rows.stream().map(row -> row[field]).filter(Objects::nonNull).toList();
    }
}
