package dev.reckon.tests.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckon.engine.Reckon;
import dev.reckon.engine.text.SqlText;
import dev.reckon.optimizer.explain.ExplainFormat;
import dev.reckon.optimizer.session.Session;
import dev.reckon.testing.Answer;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Sixteen threads get what one would. */
class ThreadsTest {
    private static final int THREADS = 16;
    private static final List<String> QUERIES = List.of(
            Shop.QUERY.formatted("orders"),
            "SELECT name, sum(amount) FROM orders JOIN customers c ON customer = c.id WHERE name LIKE '%1' GROUP BY name",
            "SELECT count(*) FROM orders a JOIN orders b USING (customer) WHERE a.region = 0 AND b.amount < 40",
            "SELECT id FROM customers c WHERE 9000 < (SELECT sum(amount) FROM orders WHERE customer = c.id)");

    @TempDir
    Path root;

    @Test
    void oneOptimizerGivesEveryThreadTheSamePlan() throws Exception {
        List<String> warnings = new CopyOnWriteArrayList<>();
        try (Reckon reckon = Shop.in(root).open(warnings)) {
            reckon.analyze(List.of(), true);
            assertThat(onEveryThread(() -> QUERIES.stream()
                            .map(sql -> reckon.plan(reckon.convert(SqlText.of(sql)), Session.defaults())
                                    .explain(ExplainFormat.TEXT))
                            .toList()))
                    .hasSize(1);
        }
        assertThat(warnings).isEmpty();
    }

    @Test
    void oneCatalogServesEveryThreadWhileItsFilesAreRewritten() throws Exception {
        Shop shop = Shop.in(root);
        List<String> warnings = new CopyOnWriteArrayList<>();
        try (Reckon reckon = shop.open(warnings)) {
            Set<List<List<Object>>> answers = onEveryThread(() -> {
                shop.writeOrders();
                return reckon.connect().query(QUERIES.getFirst()).toList();
            });
            assertThat(answers)
                    .singleElement()
                    .extracting(rows -> new Answer(rows).toString())
                    .isEqualTo(Shop.ANSWER);
        }
        assertThat(warnings).isEmpty();
    }

    @Test
    void ofConnectionsThatCreateOneTableOneWins() throws Exception {
        Shop shop = Shop.in(root);
        AtomicInteger winners = new AtomicInteger();
        Set<String> answers = onEveryThread(() -> {
            try (Connection connection =
                            DriverManager.getConnection("jdbc:reckon:" + shop.data() + ";stats=" + shop.statistics());
                    Statement statement = connection.createStatement()) {
                try {
                    statement.execute("CREATE TABLE copy AS SELECT * FROM orders");
                    winners.incrementAndGet();
                } catch (SQLException e) {
                    assertThat(e.getMessage()).endsWith("exists already");
                }
                ResultSet row = statement.executeQuery(Shop.QUERY.formatted("copy"));
                return row.next() ? row.getLong(1) + ", " + row.getLong(2) : "";
            }
        });
        assertThat(answers).containsExactly(Shop.ANSWER);
        assertThat(winners).hasValue(1);
        assertThat(shop.drafts()).isEmpty();
    }

    /** The different results. */
    private static <T> Set<T> onEveryThread(Callable<T> task) throws InterruptedException, ExecutionException {
        Set<T> results = new HashSet<>();
        try (ExecutorService threads = Executors.newFixedThreadPool(THREADS)) {
            for (Future<T> result : threads.invokeAll(Collections.nCopies(Trials.times(THREADS), task))) {
                results.add(result.get());
            }
        }
        return results;
    }
}
