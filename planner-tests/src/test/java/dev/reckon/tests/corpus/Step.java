package dev.reckon.tests.corpus;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One record of a corpus file. */
sealed interface Step {
    /** Makes or changes a table or a view. */
    record Change(String sql) implements Step {}

    /**
     * A query and its answer.
     *
     * @param types a letter for each column: I for integers, R for reals, T for text
     * @param sort nosort, rowsort or valuesort
     * @param expected each value on a line, or one line with their number and hash
     * @param notForPostgres whether the corpus says that PostgreSQL has other semantics here
     */
    record Check(String sql, String types, String sort, List<String> expected, boolean notForPostgres) implements Step {
        boolean accepts(List<List<@Nullable Object>> rows) {
            if (rows.stream().anyMatch(row -> row.size() != types.length())) {
                return false;
            }
            Stream<String[]> texts = rows.stream().map(this::texts);
            List<String> values = switch (sort) {
                case "rowsort" ->
                    texts.sorted(Arrays::compare).flatMap(Arrays::stream).toList();
                case "valuesort" ->
                    texts.flatMap(Arrays::stream)
                            .sorted(Comparator.naturalOrder())
                            .toList();
                default -> texts.flatMap(Arrays::stream).toList();
            };
            return expected.equals(values) || expected.equals(List.of(digest(values)));
        }

        private String[] texts(List<@Nullable Object> row) {
            return IntStream.range(0, row.size())
                    .mapToObj(i -> text(row.get(i), types.charAt(i)))
                    .toArray(String[]::new);
        }

        /** As SQLite's runner prints it, which reads a word as the integer 0. */
        private static String text(@Nullable Object value, char type) {
            return switch (value) {
                case null -> "NULL";
                case Boolean truth -> text(truth ? 1 : 0, type);
                case Number number
                when type == 'I' ->
                    new BigDecimal(number.toString()).toBigInteger().toString();
                case Number number when type == 'R' -> String.format(Locale.ROOT, "%.3f", number.doubleValue());
                case String word when type == 'I' && word.matches("[a-z]*") -> "0";
                default -> value.toString().isEmpty() ? "(empty)" : value.toString();
            };
        }

        @SuppressWarnings("deprecation") // The corpus chose MD5.
        private static String digest(List<String> values) {
            return values.size() + " values hashing to "
                    + Hashing.md5().hashString(String.join("\n", values) + "\n", UTF_8);
        }
    }
}
