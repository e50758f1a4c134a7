package dev.reckon.engine.backend.calcite.operator;

import dev.reckon.engine.backend.calcite.value.Order;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.rel.RelFieldCollation;
import org.jspecify.annotations.Nullable;

/** Sorts and limits, within each bucket. */
public final class Sorts {
    private static final int LEAST_BUFFER = 1024;

    private Sorts() {}

    /** The first rows of each bucket in an order, holding about twice that many. Ties keep their places. */
    public static Operator sort(Operator input, List<RelFieldCollation> order, long limit) {
        Comparator<Object[]> comparator = Order.ofRows(order);
        return input.eachBucket((bucket, _) -> RowCursor.deferred(() -> sorted(bucket, comparator, limit)));
    }

    /** Each bucket in an order, in which strings come as a function arranges them. */
    public static Operator collated(
            Operator input, List<RelFieldCollation> order, Function<Collection<String>, List<String>> arrange) {
        return input.eachBucket((bucket, _) -> RowCursor.deferred(() -> {
            List<Object[]> rows = new ArrayList<>(bucket.toList());
            Set<String> strings = new HashSet<>();
            for (RelFieldCollation key : order) {
                rows.stream()
                        .map(row -> row[key.getFieldIndex()])
                        .filter(String.class::isInstance)
                        .forEach(text -> strings.add((String) text));
            }
            if (strings.size() > 1) {
                Map<@Nullable Object, Object> ranks = new HashMap<>();
                arrange.apply(strings).forEach(text -> ranks.put(text, (long) ranks.size()));
                rows.sort(Comparator.comparing(
                        row -> Arrays.stream(row)
                                .map(value -> value instanceof String ? ranks.get(value) : value)
                                .toArray(),
                        Order.ofRows(order)));
            }
            return rows;
        }));
    }

    /** At most so many rows of each bucket, after skipping some. No row is asked for once there are enough. */
    public static Operator limit(Operator input, long offset, long fetch) {
        return input.eachBucket((bucket, _) -> RowCursor.enumerable(() -> new RowCursor() {
            private final Input rows = new Input(bucket);
            private long skipped;
            private long returned;

            @Override
            Object @Nullable [] fetch() {
                if (returned == fetch) {
                    return null;
                }
                while (skipped < offset && rows.next() != null) {
                    skipped++;
                }
                returned++;
                return rows.next();
            }

            @Override
            public void close() {
                rows.close();
            }
        }));
    }

    private static List<Object[]> sorted(Enumerable<Object[]> bucket, Comparator<Object[]> order, long limit) {
        List<Object[]> rows = new ArrayList<>();
        try (Input input = new Input(bucket)) {
            for (Object[] row = input.next(); row != null; row = input.next()) {
                rows.add(row);
                if (rows.size() >= LEAST_BUFFER && rows.size() / 2 > limit) {
                    keepFirst(rows, order, limit);
                }
            }
        }
        keepFirst(rows, order, limit);
        return rows;
    }

    private static void keepFirst(List<Object[]> rows, Comparator<Object[]> order, long limit) {
        rows.sort(order);
        rows.subList((int) Math.min(limit, rows.size()), rows.size()).clear();
    }
}
