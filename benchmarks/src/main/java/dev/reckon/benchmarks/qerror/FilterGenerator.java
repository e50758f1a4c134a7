package dev.reckon.benchmarks.qerror;

import dev.reckon.engine.embedded.DuckDbText;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes up filters on one table, with constants from rows drawn at random, so that frequent values come up often. */
final class FilterGenerator {
    private static final List<String> COMPARISONS = List.of("=", "<>", "<", "<=", ">", ">=");

    private final List<String> columns;
    private final List<List<@Nullable Object>> rows;
    private final Random random;

    /** The kinds of filter. */
    enum Form {
        COMPARISON,
        BETWEEN,
        IN_LIST,
        IS_NULL,
        LIKE,
        ARITHMETIC,
        AND_OF_TWO_COLUMNS,
        OR_OF_TWO_COLUMNS,
        COLUMN_AND_COLUMN
    }

    FilterGenerator(List<String> names, List<List<@Nullable Object>> rows, Random random) {
        this.columns = names.stream().map(DuckDbText::identifier).toList();
        this.rows = rows;
        this.random = random;
    }

    /** A filter of some form, or nothing if the column that was drawn does not suit it. */
    Optional<String> next(Form form) {
        int column = random.nextInt(columns.size());
        String name = columns.get(column);
        return switch (form) {
            case COMPARISON -> comparison(column);
            case BETWEEN -> between(column);
            case IN_LIST ->
                Optional.of(Stream.generate(() -> draw(column))
                                .limit(5)
                                .flatMap(Optional::stream)
                                .map(FilterGenerator::literal)
                                .collect(Collectors.joining(", ")))
                        .filter(list -> !list.isEmpty())
                        .map(list -> name + (random.nextBoolean() ? " IN (" : " NOT IN (") + list + ")");
            case IS_NULL -> Optional.of(name + (random.nextBoolean() ? " IS NULL" : " IS NOT NULL"));
            case LIKE ->
                draw(column)
                        .filter(String.class::isInstance)
                        .flatMap(text -> pattern((String) text))
                        .map(pattern -> name + " LIKE " + literal(pattern));
            case ARITHMETIC ->
                draw(column)
                        .filter(Integer.class::isInstance)
                        .map(value -> "CAST(%s AS BIGINT) * 2 + 7 < %d".formatted(name, 2L * (Integer) value + 7));
            case AND_OF_TWO_COLUMNS, OR_OF_TWO_COLUMNS ->
                comparison(column)
                        .flatMap(first -> comparison(random.nextInt(columns.size()))
                                .map(second -> first + (form == Form.AND_OF_TWO_COLUMNS ? " AND " : " OR ") + second));
            case COLUMN_AND_COLUMN -> {
                int other = random.nextInt(columns.size());
                boolean comparable = other != column
                        && Stream.of(column, other)
                                .allMatch(either -> draw(either)
                                        .filter(Integer.class::isInstance)
                                        .isPresent());
                yield comparable ? Optional.of(name + " < " + columns.get(other)) : Optional.empty();
            }
        };
    }

    private Optional<String> comparison(int column) {
        return draw(column)
                .map(value -> "%s %s %s"
                        .formatted(
                                columns.get(column),
                                COMPARISONS.get(random.nextInt(COMPARISONS.size())),
                                literal(value)));
    }

    private Optional<String> between(int column) {
        return draw(column)
                .flatMap(one -> draw(column)
                        .map(other -> "%s BETWEEN SYMMETRIC %s AND %s"
                                .formatted(columns.get(column), literal(one), literal(other))));
    }

    private Optional<String> pattern(String text) {
        String letters = text.replaceAll("[^A-Za-z0-9].*", "").strip();
        return letters.length() < 3
                ? Optional.empty()
                : Optional.of(
                        random.nextBoolean() ? letters.substring(0, 2) + "%" : "%" + letters.substring(1, 3) + "%");
    }

    private Optional<Object> draw(int column) {
        return Optional.ofNullable(rows.get(random.nextInt(rows.size())).get(column));
    }

    private static String literal(Object value) {
        return switch (value) {
            case String text -> DuckDbText.literal(text);
            case LocalDate date -> "DATE '" + date + "'";
            case LocalDateTime time -> "TIMESTAMP '%1$tF %1$tT'".formatted(time);
            case Number _, Boolean _ -> value.toString();
            default -> DuckDbText.literal(value.toString());
        };
    }
}
