package dev.reckon.tests.backend;

import dev.reckon.engine.Engine;
import dev.reckon.engine.Reckon;
import dev.reckon.testing.Answer;
import dev.reckon.testing.SemanticCheck;
import dev.reckon.testing.TestCatalog;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** One query has one answer on every back end, optimized or not. The queries are in {@code semantics.txt} and {@code sketches.txt}. */
@ExtendWith(Engines.Resolver.class)
class SemanticsTest {
    private static final TestCatalog CATALOG = SemanticCheck.tables();

    static List<Arguments> checks() throws IOException {
        List<Arguments> checks = new ArrayList<>();
        for (Engine engine : Engines.ALL) {
            SemanticCheck.in(Path.of("src/test/resources"), engine)
                    .forEach(check -> checks.add(Arguments.of(check, engine)));
        }
        return checks;
    }

    @AfterAll
    static void close() {
        CATALOG.close();
    }

    @ParameterizedTest(name = "{0} on {1}")
    @MethodSource("checks")
    void hasOneAnswer(SemanticCheck check, Engine engine, Engines engines) throws IOException, SQLException {
        Reckon reckon = engines.shared(engine, CATALOG.folder());
        check.assertOn(() -> Engines.asWritten(reckon, check.sql()));
        check.assertOn(() -> Answer.of(reckon.connect().query(check.sql())));
    }
}
