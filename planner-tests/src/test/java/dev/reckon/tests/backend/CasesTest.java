package dev.reckon.tests.backend;

import dev.reckon.engine.Engine;
import dev.reckon.engine.Reckon;
import dev.reckon.optimizer.session.Session;
import dev.reckon.testing.QueryCase;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Small queries of kinds that optimizers have got wrong. Each folder has its tables, its query and the right rows. */
@ExtendWith(Engines.Resolver.class)
class CasesTest {
    private static final Path CASES = Path.of("src/test/resources/cases");

    static List<Arguments> cases() throws IOException {
        return QueryCase.in(CASES).stream()
                .flatMap(one -> Engines.ALL.stream().map(engine -> Arguments.of(one, engine)))
                .toList();
    }

    @ParameterizedTest(name = "{0} on {1}")
    @MethodSource("cases")
    void givesTheRightRows(QueryCase one, Engine engine, Engines engines) throws IOException, SQLException {
        try (Reckon reckon = engines.open(engine, one.folder())) {
            for (Session session : Engines.sessions(engine)) {
                one.assertRight(Engines.optimized(reckon, one.sql(), session), "optimized with " + session);
            }
            one.assertRight(Engines.asWritten(reckon, one.sql()), "as written");
        }
    }
}
