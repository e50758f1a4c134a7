package dev.reckon.engine.backend.calcite.value;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelFieldCollation.NullDirection;
import org.jspecify.annotations.Nullable;

/** How datums compare: NULL above NaN above every number, -0.0 as 0.0, and strings by code point. */
public final class Order {
    private Order() {}

    /** Compares two datums of one type, or two numbers. */
    public static int compare(@Nullable Object a, @Nullable Object b) {
        if (a instanceof Long x && b instanceof Long y) {
            return Long.compare(x, y);
        }
        if (a == null || b == null) {
            return Boolean.compare(a == null, b == null);
        }
        return switch (a) {
            case String string -> compareCodePoints(string, (String) b);
            case Number number -> compareNumbers(number, (Number) b);
            case List<?> list -> Arrays.compare(list.toArray(), ((List<?>) b).toArray(), Order::compare);
            default -> compareNaturally(a, b);
        };
    }

    /** Compares two datums in a key's direction and NULL order. */
    public static int compare(@Nullable Object a, @Nullable Object b, RelFieldCollation key) {
        int order = compare(a, b);
        boolean reversed = ((a == null || b == null) && key.nullDirection != NullDirection.UNSPECIFIED)
                ? key.nullDirection == NullDirection.FIRST
                : key.direction.isDescending();
        return reversed ? Integer.compare(0, order) : order;
    }

    /** Compares rows by some of their fields. */
    public static Comparator<Object[]> ofRows(List<RelFieldCollation> order) {
        RelFieldCollation[] keys = order.toArray(RelFieldCollation[]::new);
        return (a, b) -> {
            for (RelFieldCollation key : keys) {
                int result = compare(a[key.getFieldIndex()], b[key.getFieldIndex()], key);
                if (result != 0) {
                    return result;
                }
            }
            return 0;
        };
    }

    /** An object that {@code equals} another's exactly when two datums of one type are not distinct. */
    public static @Nullable Object key(@Nullable Object datum) {
        if (datum instanceof Double value) {
            return value + 0.0;
        }
        if (datum instanceof List<?> list) {
            List<@Nullable Object> keys = new ArrayList<>(list.size());
            list.forEach(part -> keys.add(key(part)));
            return keys;
        }
        return datum;
    }

    /** The {@link #key} of some of a row's fields together. */
    public static Function<Object[], @Nullable Object> keyOf(List<Integer> fields) {
        int[] positions = fields.stream().mapToInt(Integer::intValue).toArray();
        if (positions.length == 1) {
            int only = positions[0];
            return row -> key(row[only]);
        }
        return row -> {
            Object[] keys = new Object[positions.length];
            for (int i = 0; i < keys.length; i++) {
                keys[i] = key(row[positions[i]]);
            }
            return Arrays.asList(keys);
        };
    }

    private static int compareNumbers(Number a, Number b) {
        if (a instanceof Double || b instanceof Double) {
            return Double.compare(a.doubleValue() + 0.0, b.doubleValue() + 0.0);
        }
        BigDecimal exact = Numbers.exact(a);
        return exact.compareTo(Numbers.exact(b));
    }

    /** Java compares UTF-16 units, in which a surrogate pair is below the code points from U+E000 to U+FFFF. */
    private static int compareCodePoints(String a, String b) {
        int shared = Math.min(a.length(), b.length());
        for (int i = 0; i < shared; i++) {
            if (a.charAt(i) != b.charAt(i)) {
                return Integer.compare(a.codePointAt(i), b.codePointAt(i));
            }
        }
        return Integer.compare(a.length(), b.length());
    }

    @SuppressWarnings("unchecked")
    private static int compareNaturally(Object a, Object b) {
        return ((Comparable<Object>) a).compareTo(b);
    }
}
