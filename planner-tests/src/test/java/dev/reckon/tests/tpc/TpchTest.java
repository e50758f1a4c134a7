package dev.reckon.tests.tpc;

import dev.reckon.engine.Engine;
import dev.reckon.engine.catalog.tpch.TpchData;
import dev.reckon.engine.embedded.EmbeddedDuckDb;
import dev.reckon.optimizer.session.Session;
import dev.reckon.testing.tpc.TpcQuery;
import dev.reckon.tests.backend.Engines;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The 22 queries against the reference answers at scale 0.01. */
@ExtendWith(Engines.Resolver.class)
class TpchTest {
    private static Path folder;

    @BeforeAll
    static void generate(@TempDir Path parent) {
        try (EmbeddedDuckDb duckDb = new EmbeddedDuckDb()) {
            folder = TpchData.folder(parent, new BigDecimal("0.01"), duckDb, _ -> {});
        }
    }

    static List<Arguments> queries() {
        return Engines.ALL.stream()
                .flatMap(engine -> TpcQuery.tpch().stream().map(query -> Arguments.of(query, engine)))
                .toList();
    }

    @ParameterizedTest(name = "{0} on {1}")
    @MethodSource("queries")
    void givesTheReferenceAnswer(TpcQuery query, Engine engine, Engines engines) throws IOException, SQLException {
        for (Session session : Engines.sessions(engine)) {
            query.assertTpchAnswer(Engines.optimized(engines.shared(engine, folder), query.sql(), session));
        }
    }
}
