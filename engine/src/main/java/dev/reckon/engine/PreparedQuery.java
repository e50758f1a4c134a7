package dev.reckon.engine;

import dev.reckon.engine.sql.DeepStack;
import dev.reckon.engine.sql.Query;
import dev.reckon.engine.text.SqlText;
import dev.reckon.optimizer.Plan;
import dev.reckon.optimizer.session.Session;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A query to run many times. It keeps its plan until a table or the client's session changes. For one thread. */
public final class PreparedQuery {
    private record Planned(Plan plan, Session session) {}

    private final Reckon reckon;
    private final Client client;
    private Query query;
    private @Nullable Planned planned;

    PreparedQuery(Reckon reckon, Client client, SqlText text) {
        this.reckon = reckon;
        this.client = client;
        this.query = reckon.convert(text);
    }

    /** The query's columns and parameters, as of when it was prepared or last run. */
    public Query query() {
        return query;
    }

    /** Runs the query over its tables as they are now, with a value for each {@code ?}. */
    public Result.Table run(List<? extends @Nullable Object> parameters, Cancellation cancellation) {
        boolean current = query.tables().stream()
                .allMatch(table -> reckon.catalog().table(table.name()).equals(Optional.of(table)));
        if (!current) {
            query = reckon.convert(query.text());
            planned = null;
        }
        return runAsConverted(parameters, cancellation);
    }

    Result.Table runAsConverted(List<? extends @Nullable Object> parameters, Cancellation cancellation) {
        if (parameters.size() != query.parameterTypes().size()) {
            throw query.text()
                    .start()
                    .error("The query has %d ? marks, but %d values were given"
                            .formatted(query.parameterTypes().size(), parameters.size()));
        }
        return DeepStack.call(query.text(), () -> {
            Session session = client.session();
            if (planned == null || !planned.session().equals(session)) {
                planned = new Planned(reckon.planner().plan(query, session, cancellation), session);
            }
            return new Result.Table(
                    query.columnNames(),
                    new StartedRows(cancellation.watch(
                            reckon.backend().run(planned.plan().rel(), parameters))));
        });
    }
}
