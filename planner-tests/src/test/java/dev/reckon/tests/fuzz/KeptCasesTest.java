package dev.reckon.tests.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckon.engine.Engine;
import dev.reckon.tests.backend.Engines;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Generated queries that once went wrong, as they were shrunk, give their rows on every engine. */
@ExtendWith(Engines.Resolver.class)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class KeptCasesTest {
    private Laboratory laboratory;

    @BeforeAll
    void start(Engines engines) throws IOException {
        laboratory = new Laboratory(engines.postgres());
    }

    @AfterAll
    void stop() {
        if (laboratory != null) {
            laboratory.close();
        }
    }

    static List<Path> files() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("src/test/resources/fuzz"))) {
            return files.sorted().toList();
        }
    }

    @ParameterizedTest
    @MethodSource("files")
    void givesTheRightRows(Path file) throws IOException, SQLException, Trial.Unanswered {
        Case kept = Case.read(file);
        try (Installation installation = new Installation(laboratory, kept.database())) {
            Trial trial = new Trial(installation, kept);
            assertThat(trial.expected().lines()).containsExactlyInAnyOrderElementsOf(kept.rows());
            for (Engine engine : Engines.ALL) {
                assertThat(trial.run(engine, true, _ -> {})).isEmpty();
                assertThat(trial.run(engine, false, _ -> {})).isEmpty();
            }
        }
    }
}
