package dev.reckon.tests.backend;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reckon.engine.Engine;
import dev.reckon.engine.Reckon;
import dev.reckon.optimizer.session.Session;
import dev.reckon.testing.Answer;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Small queries of kinds that optimizers have got wrong. Each folder has its tables, its query and the right rows. */
@ExtendWith(Engines.Resolver.class)
class CasesTest {
    private static final Path CASES = Path.of("src/test/resources/cases");

    static List<Arguments> cases() throws IOException {
        try (Stream<Path> folders = Files.list(CASES)) {
            return folders.sorted()
                    .flatMap(folder -> Engines.ALL.stream()
                            .map(engine -> Arguments.of(folder.getFileName().toString(), engine)))
                    .toList();
        }
    }

    @ParameterizedTest(name = "{0} on {1}")
    @MethodSource("cases")
    void givesTheRightRows(String name, Engine engine, Engines engines) throws IOException, SQLException {
        Path folder = CASES.resolve(name);
        String sql = Files.readString(folder.resolve("query.sql"));
        List<String> expected = Files.readAllLines(folder.resolve("expected.csv")).stream()
                .skip(1)
                .toList();
        try (Reckon reckon = engines.open(engine, folder)) {
            for (Session session : Engines.sessions(engine)) {
                assertThat(csv(Engines.optimized(reckon, sql, session)))
                        .as("optimized with %s", session)
                        .containsExactlyInAnyOrderElementsOf(expected);
            }
            assertThat(csv(Engines.asWritten(reckon, sql)))
                    .as("as written")
                    .containsExactlyInAnyOrderElementsOf(expected);
        }
    }

    private static List<String> csv(Answer answer) {
        return answer.rows().stream()
                .map(row -> row.stream().map(CasesTest::cell).collect(joining(",")))
                .toList();
    }

    private static String cell(Object value) {
        return switch (value) {
            case null -> "";
            case BigDecimal number -> number.toPlainString();
            default -> value.toString();
        };
    }
}
