package dev.reckon.tests.faults;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reckon.optimizer.Optimizer;
import dev.reckon.optimizer.explain.ExplainFormat;
import dev.reckon.optimizer.session.Session;
import dev.reckon.testing.TestCatalog;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.junit.jupiter.api.Test;

/** An embedder's thread may have a small stack. */
class SmallStackTest {
    @Test
    void plansAndExplainsALongChainOfJoins() throws Exception {
        String joins = IntStream.rangeClosed(1, 300)
                .mapToObj(i -> " LEFT JOIN t t%1$d ON t%1$d.n = t%2$d.n".formatted(i, i - 1))
                .collect(joining());
        try (TestCatalog catalog = new TestCatalog().file("t.csv", "n\n1\n")) {
            RelNode query = catalog.convert("SELECT t300.n FROM t t0" + joins);
            FutureTask<String> plan = new FutureTask<>(() -> Optimizer.builder()
                    .build()
                    .optimize(query, Session.defaults())
                    .explain(ExplainFormat.TEXT));
            Thread.ofPlatform().stackSize(160 << 10).start(plan);
            assertThat(plan.get().lines().filter(line -> line.contains("Scan t")))
                    .hasSize(301);
        }
    }
}
