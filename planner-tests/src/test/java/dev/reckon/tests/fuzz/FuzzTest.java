package dev.reckon.tests.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckon.tests.backend.Engines;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Generated queries give PostgreSQL's answers on every engine, however they are planned. */
@ExtendWith(Engines.Resolver.class)
class FuzzTest {
    @Test
    void generatedQueriesKeepTheirAnswers(Engines engines) throws IOException, SQLException {
        long first = Long.getLong("reckon.fuzz.first", 300);
        long queries = Long.getLong("reckon.fuzz.queries", 200);
        try (Laboratory laboratory = new Laboratory(engines.postgres())) {
            Campaign campaign =
                    new Campaign(laboratory, Path.of(System.getProperty("reckon.fuzz.output", "target/fuzz")));
            campaign.run(first, first + queries, Integer.getInteger("reckon.fuzz.faults", 1));
            System.out.println(campaign.coverage());

            assertThat(campaign.faults().size()).isZero();
        }
    }
}
