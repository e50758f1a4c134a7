package dev.reckon.tests.backend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import dev.reckon.engine.Engine;
import dev.reckon.engine.Reckon;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.testing.Answer;
import dev.reckon.testing.TestCatalog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** One query has one answer on every back end, optimized or not. The queries are in {@code semantics.txt} and {@code sketches.txt}. */
@ExtendWith(Engines.Resolver.class)
class SemanticsTest {
    private static final TestCatalog CATALOG = new TestCatalog()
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

    static List<Arguments> checks() throws IOException {
        return Stream.concat(
                        Files.readAllLines(Path.of("src/test/resources/semantics.txt")).stream(),
                        Files.readAllLines(Path.of("src/test/resources/sketches.txt")).stream())
                .filter(line -> !line.isBlank() && !line.startsWith("#"))
                .map(line -> Splitter.on("=>").trimResults().splitToList(line))
                .flatMap(parts -> Engines.ALL.stream()
                        .filter(engine -> parts.size() == 2 || !parts.get(2).contains(engine.toString()))
                        .map(engine -> Arguments.of(parts.get(0), engine, parts.get(1))))
                .toList();
    }

    @AfterAll
    static void close() {
        CATALOG.close();
    }

    @ParameterizedTest(name = "{0} on {1}")
    @MethodSource("checks")
    void hasOneAnswer(String query, Engine engine, String expected, Engines engines) throws IOException, SQLException {
        Reckon reckon = engines.shared(engine, CATALOG.folder());
        String sql = query.matches("(SELECT|WITH|VALUES) .*") ? query : "SELECT " + query + " FROM one";
        check(sql, () -> Engines.asWritten(reckon, sql), expected);
        check(sql, () -> Answer.of(reckon.connect().query(sql)), expected);
    }

    private static void check(String sql, Supplier<Answer> answer, String expected) {
        if (expected.startsWith("fails ")) {
            assertThatThrownBy(answer::get)
                    .isInstanceOf(ReckonException.class)
                    .message()
                    .containsPattern(Pattern.compile(expected.substring("fails ".length()), Pattern.CASE_INSENSITIVE));
            return;
        }
        List<String> rows = Splitter.on(';').trimResults().omitEmptyStrings().splitToList(expected);
        if (sql.matches(".*ORDER BY [^()]*")) {
            assertThat(answer.get().lines()).containsExactlyElementsOf(rows);
        } else {
            assertThat(answer.get().lines()).containsExactlyInAnyOrderElementsOf(rows);
        }
    }
}
