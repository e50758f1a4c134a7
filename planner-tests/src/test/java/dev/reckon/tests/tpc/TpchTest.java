package dev.reckon.tests.tpc;

import static org.assertj.core.api.Assertions.assertThat;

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
import org.assertj.core.data.Offset;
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
            assertReferenceAnswer(
                    query,
                    Engines.optimized(engines.shared(engine, folder), query.sql(), session)
                            .rows());
        }
    }

    private static void assertReferenceAnswer(TpcQuery query, List<List<Object>> rows) {
        List<List<String>> reference = query.tpchAnswer();
        assertThat(rows).hasSameSizeAs(reference);
        for (int row = 0; row < rows.size(); row++) {
            assertThat(rows.get(row)).zipSatisfy(reference.get(row), TpchTest::assertSameValue);
        }
    }

    private static void assertSameValue(Object value, String reference) {
        switch (value) {
            // The reference has averages and quotients only to the places that it shows, two at least.
            case Double number -> {
                int places = Math.clamp(new BigDecimal(reference).scale(), 2, 9);
                assertThat(number).isCloseTo(Double.parseDouble(reference), Offset.offset(0.5 / Math.pow(10, places)));
            }
            case BigDecimal number -> assertThat(number).isEqualByComparingTo(reference);
            case null, default -> assertThat(String.valueOf(value)).isEqualTo(reference);
        }
    }
}
