package dev.reckon.tests.physical;

import com.google.common.base.Splitter;
import dev.reckon.engine.Engine;
import dev.reckon.engine.Reckon;
import dev.reckon.engine.Settings;
import dev.reckon.engine.text.SqlText;
import dev.reckon.optimizer.Plan;
import dev.reckon.optimizer.explain.ExplainFormat;
import dev.reckon.optimizer.session.Session;
import dev.reckon.testing.Answer;
import dev.reckon.testing.TestCatalog;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;

/** A temporary catalog on the in-process engine, with the query as written on DuckDB for an oracle. */
final class InProcess implements AutoCloseable {
    final TestCatalog tables = new TestCatalog();
    final List<String> warnings = new CopyOnWriteArrayList<>();
    Reckon reckon = open();

    /** Forgets all that is in memory, as a new process would. */
    void reopen() {
        reckon.close();
        reckon = open();
    }

    void execute(String statement) {
        reckon.connect().execute(statement);
    }

    /** Settings are written as {@code workers=4 merge_join=force}. */
    Plan plan(String sql, String settings) {
        Session session = Session.defaults();
        for (Map.Entry<String, String> setting : Splitter.on(' ')
                .omitEmptyStrings()
                .withKeyValueSeparator('=')
                .split(settings)
                .entrySet()) {
            session = session.with(setting.getKey(), setting.getValue());
        }
        return reckon.plan(reckon.convert(SqlText.of(sql)), session);
    }

    Answer run(RelNode plan) {
        return Answer.of(reckon.backend().run(plan));
    }

    Answer asWritten(String sql) {
        return run(reckon.convert(SqlText.of(sql)).rel());
    }

    /** Fails unless the plan gives the oracle's rows, and in its order if the query ends in ORDER BY. */
    RelNode assertRight(String sql, String settings) {
        Plan plan = plan(sql, settings);
        Answer expected = tables.asWritten(sql);
        Answer actual = run(plan.rel());
        String difference = actual.differenceFrom(expected).orElse(null);
        if (difference == null
                && sql.matches("(?s).*ORDER BY [^)]*")
                && !actual.lines().equals(expected.lines())) {
            difference = "Out of order: " + actual.lines() + " for " + expected.lines();
        }
        if (difference != null) {
            throw new AssertionError(String.join("\n", difference, sql, settings, plan.explain(ExplainFormat.TEXT)));
        }
        return plan.rel();
    }

    /** The nodes of a plan that are of some class, from the root down. */
    static <T> List<T> nodes(RelNode plan, Class<T> type) {
        return all(plan).filter(type::isInstance).map(type::cast).toList();
    }

    private static Stream<RelNode> all(RelNode node) {
        return Stream.concat(Stream.of(node), node.getInputs().stream().flatMap(InProcess::all));
    }

    private Reckon open() {
        return Reckon.open(
                tables.folder().toString(),
                new Settings()
                        .cacheFolder(tables.folder().resolveSibling("cache"))
                        .listener(warnings::add)
                        .engine(Engine.CALCITE));
    }

    @Override
    public void close() {
        try (tables) {
            reckon.close();
        }
    }
}
