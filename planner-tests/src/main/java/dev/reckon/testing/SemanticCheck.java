package dev.reckon.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import dev.reckon.engine.Engine;
import dev.reckon.engine.error.ReckonException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/**
 * A line of {@code semantics.txt}: a query over the {@link #tables}, and its one answer.
 *
 * @param expected the rows with semicolons between them, or "fails" and a pattern for the message
 */
public record SemanticCheck(String sql, String expected) {
    private static final String FAILS = "fails ";

    /** The tables that the checks read. The caller closes them. */
    public static TestCatalog tables() {
        return new TestCatalog()
                .table(
                        "one",
                        "i INTEGER, zero INTEGER, absent INTEGER, big BIGINT, d DECIMAL(15, 2), f DOUBLE, nan DOUBLE,"
                                + " r REAL, s VARCHAR, odd VARCHAR, dt DATE, ts TIMESTAMP, tm TIME, b BOOLEAN",
                        "(7, 0, NULL, 9223372036854775807, 9999999999999.99, 2.5, 'NaN', 1.5, 'hello',"
                                + " 'a\\b''c' || chr(9) || chr(10) || '😀', '2020-01-31', '2021-03-14 02:30:15.123456',"
                                + " '10:20:30.5', true)")
                .table(
                        "t",
                        "k INTEGER, v INTEGER, s VARCHAR",
                        "(1, 10, 'a'), (1, 20, 'B'), (2, NULL, 'c'), (NULL, 40, NULL), (3, 2147483647, 'a')")
                .table("u", "k INTEGER, v INTEGER", "(1, 10), (NULL, 20), (4, NULL)")
                .table("vacant", "k INTEGER", "");
    }

    /** The checks in the files of a folder of resources, but for those that are marked as not for this engine. */
    public static List<SemanticCheck> in(Path resources, Engine engine) throws IOException {
        List<String> lines = new ArrayList<>(Files.readAllLines(resources.resolve("semantics.txt")));
        lines.addAll(Files.readAllLines(resources.resolve("sketches.txt")));
        return lines.stream()
                .filter(line -> !line.isBlank() && !line.startsWith("#"))
                .map(line -> Splitter.on("=>").trimResults().splitToList(line))
                .filter(parts -> parts.size() == 2 || !parts.get(2).contains(engine.toString()))
                .map(parts -> new SemanticCheck(query(parts.get(0)), parts.get(1)))
                .toList();
    }

    private static String query(String text) {
        return text.matches("(SELECT|WITH|VALUES) .*") ? text : "SELECT " + text + " FROM one";
    }

    /** Fails unless running the query ends as expected. */
    public void assertOn(Supplier<Answer> run) {
        if (expected.startsWith(FAILS)) {
            assertThatThrownBy(run::get)
                    .isInstanceOf(ReckonException.class)
                    .message()
                    .containsPattern(Pattern.compile(expected.substring(FAILS.length()), Pattern.CASE_INSENSITIVE));
            return;
        }
        List<String> rows = Splitter.on(';').trimResults().omitEmptyStrings().splitToList(expected);
        if (sql.matches(".*ORDER BY [^()]*")) {
            assertThat(run.get().lines()).containsExactlyElementsOf(rows);
        } else {
            assertThat(run.get().lines()).containsExactlyInAnyOrderElementsOf(rows);
        }
    }

    @Override
    public String toString() {
        return sql;
    }
}
