package dev.reckon.testing;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A folder of tables, with a query in {@code query.sql} and its rows in {@code expected.csv}. */
public record QueryCase(Path folder) {
    /** The cases in a folder's sub-folders. */
    public static List<QueryCase> in(Path parent) throws IOException {
        try (Stream<Path> folders = Files.list(parent)) {
            return folders.sorted().map(QueryCase::new).toList();
        }
    }

    /** The query. */
    public String sql() throws IOException {
        return Files.readString(folder.resolve("query.sql"));
    }

    /** Fails unless an answer, got in the way described, has the right rows in some order. */
    public void assertRight(Answer answer, String how) throws IOException {
        List<String> expected = Files.readAllLines(folder.resolve("expected.csv"));
        assertThat(answer.rows().stream()
                        .map(row -> row.stream().map(QueryCase::cell).collect(joining(","))))
                .as(how)
                .containsExactlyInAnyOrderElementsOf(expected.subList(1, expected.size()));
    }

    private static String cell(@Nullable Object value) {
        return switch (value) {
            case null -> "";
            case BigDecimal number -> number.toPlainString();
            default -> value.toString();
        };
    }

    @Override
    public String toString() {
        return folder.getFileName().toString();
    }
}
