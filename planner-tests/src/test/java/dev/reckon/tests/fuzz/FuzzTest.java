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
    private static final int SLICE = 200;

    /** A stretch of so many queries reaches every rule. */
    private static final int STRETCH = 5_000;

    @Test
    void generatedQueriesKeepTheirAnswers(Engines engines) throws IOException, SQLException {
        long first = Long.getLong("reckon.fuzz.first", 200);
        long queries = Long.getLong("reckon.fuzz.queries", SLICE);
        int mostFaults = Integer.getInteger("reckon.fuzz.faults", 1);
        try (Laboratory laboratory = new Laboratory(engines.postgres())) {
            Campaign campaign =
                    new Campaign(laboratory, Path.of(System.getProperty("reckon.fuzz.output", "target/fuzz")));
            Coverage coverage = campaign.coverage();
            for (long done = 0; done < queries && campaign.faults().size() < mostFaults; done += STRETCH) {
                campaign.run(first + done, first + Math.min(done + STRETCH, queries), mostFaults);
                System.out.println(coverage + "\nNever fired: " + coverage.missedRules());
            }

            assertThat(campaign.faults()).isEmpty();
            if (queries >= SLICE) {
                assertThat(coverage.missedJoins()).isEmpty();
            }
            if (queries >= STRETCH) {
                assertThat(coverage.missedRules()).isEmpty();
            }
        }
    }
}
