package dev.reckon.testing;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.reckon.engine.backend.Rows;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A query's rows, in the order in which they came. Answers compare by value: 2 equals 2.00, and floating-point numbers
 * may differ by the rounding that another order of additions brings.
 *
 * @param rows values of the classes that {@link Rows} lists
 */
public record Answer(List<List<@Nullable Object>> rows) {
    private static final double DOUBLE_TOLERANCE = 1e-9;
    private static final double FLOAT_TOLERANCE = 1e-5;
    private static final int ROWS_SHOWN = 20;

    /** Reads all rows of a cursor, and closes it. */
    public static Answer of(Rows rows) {
        return new Answer(rows.toList());
    }

    /** Each row as text, such as {@code 1, abc, NULL, 2.5}. Numbers have no trailing zeros. */
    public List<String> lines() {
        return rows.stream().map(Answer::line).toList();
    }

    /** How the two differ as multisets, if they do. */
    public Optional<String> differenceFrom(Answer expected) {
        List<List<@Nullable Object>> extra = without(expected);
        List<List<@Nullable Object>> missing = expected.without(this);
        extra.removeIf(row -> removeClose(missing, row));
        if (extra.isEmpty() && missing.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of("Expected %d rows and got %d.%s%s"
                .formatted(expected.rows.size(), rows.size(), listing("Missing", missing), listing("Extra", extra)));
    }

    /** Fails unless the two are equal as multisets. */
    @CanIgnoreReturnValue
    public Answer assertSameRowsAs(Answer expected) {
        Optional<String> difference = differenceFrom(expected);
        if (difference.isPresent()) {
            throw new AssertionError(difference.get());
        }
        return this;
    }

    private List<List<@Nullable Object>> without(Answer other) {
        Multiset<List<String>> theirs = HashMultiset.create();
        other.rows.forEach(row -> theirs.add(key(row)));
        List<List<@Nullable Object>> left = new ArrayList<>(rows);
        left.removeIf(row -> theirs.remove(key(row)));
        return left;
    }

    /** Unlike a line, it tells NULL from the string 'NULL', and a comma in a string from one between values. */
    private static List<String> key(List<@Nullable Object> row) {
        return row.stream()
                .map(value -> value instanceof String string ? "'" + string : text(value))
                .toList();
    }

    private static boolean removeClose(List<List<@Nullable Object>> candidates, List<@Nullable Object> row) {
        for (int i = 0; i < candidates.size(); i++) {
            if (isClose(candidates.get(i), row)) {
                candidates.remove(i);
                return true;
            }
        }
        return false;
    }

    private static boolean isClose(@Nullable Object first, @Nullable Object second) {
        if (first instanceof List<?> a && second instanceof List<?> b) {
            return a.size() == b.size() && IntStream.range(0, a.size()).allMatch(i -> isClose(a.get(i), b.get(i)));
        }
        if (first instanceof Number a && second instanceof Number b) {
            double tolerance = Math.max(tolerance(a), tolerance(b));
            double gap = Math.abs(a.doubleValue() - b.doubleValue());
            return text(a).equals(text(b))
                    || (Double.isFinite(gap) && gap < tolerance * Math.max(1, Math.abs(a.doubleValue())));
        }
        return (first instanceof String) == (second instanceof String)
                && text(first).equals(text(second));
    }

    private static double tolerance(Number number) {
        return switch (number) {
            case Double _ -> DOUBLE_TOLERANCE;
            case Float _ -> FLOAT_TOLERANCE;
            default -> 0;
        };
    }

    private static String listing(String title, List<List<@Nullable Object>> rows) {
        return rows.isEmpty()
                ? ""
                : rows.stream()
                        .limit(ROWS_SHOWN)
                        .map(Answer::line)
                        .collect(joining("\n  ", "\n" + title + " (" + rows.size() + "):\n  ", ""));
    }

    private static String line(List<?> values) {
        return values.stream().map(Answer::text).collect(joining(", "));
    }

    private static String text(@Nullable Object value) {
        return switch (value) {
            case null -> "NULL";
            case Number number
            when Double.isFinite(number.doubleValue()) ->
                new BigDecimal(number.toString()).stripTrailingZeros().toPlainString();
            case byte[] bytes -> "x'" + HexFormat.of().formatHex(bytes) + "'";
            case List<?> values -> "[" + line(values) + "]";
            default -> value.toString();
        };
    }

    @Override
    public String toString() {
        return String.join("\n", lines());
    }
}
