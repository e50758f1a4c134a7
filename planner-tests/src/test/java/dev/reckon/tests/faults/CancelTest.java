package dev.reckon.tests.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reckon.engine.Cancellation;
import dev.reckon.engine.Listener;
import dev.reckon.engine.Reckon;
import dev.reckon.engine.Settings;
import dev.reckon.engine.statement.Statement;
import dev.reckon.engine.text.SqlText;
import dev.reckon.optimizer.explain.ExplainFormat;
import dev.reckon.optimizer.session.Session;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A statement that is cancelled while it gathers statistics stops there, and spoils nothing for the next. */
class CancelTest {
    @ParameterizedTest
    @ValueSource(
            strings = {"ANALYZE", "SHOW STATS FOR orders", "SELECT name FROM orders JOIN customers c ON customer = c.id"
            })
    void stopsAnalysis(String sql, @TempDir Path root) throws IOException {
        Shop shop = Shop.in(root);
        Cancellation cancellation = new Cancellation();
        List<String> warnings = new CopyOnWriteArrayList<>();
        Listener canceller = new Listener() {
            @Override
            public void warning(String message) {
                warnings.add(message);
            }

            @Override
            public void progress(String task, double share) {
                if (!cancellation.isCancelled()) {
                    cancellation.cancel();
                }
            }
        };
        try (Reckon reckon = Reckon.open(
                shop.data().toString(), new Settings().cacheFolder(root).listener(canceller))) {
            assertThatThrownBy(() -> reckon.connect().execute(Statement.parse(SqlText.of(sql)), cancellation))
                    .isInstanceOf(CancellationException.class);
            assertThat(Thread.interrupted()).isFalse();
            assertThat(Shop.filesUnder(shop.statistics()))
                    .noneMatch(file -> file.toString().matches(".*(summaries|\\.reckon)-.*"));
            assertThat(reckon.plan(reckon.convert(SqlText.of(Shop.QUERY.formatted("orders"))), Session.defaults())
                            .explain(ExplainFormat.TEXT))
                    .contains("600 by fact");
        }
        assertThat(warnings).isEmpty();
    }
}
