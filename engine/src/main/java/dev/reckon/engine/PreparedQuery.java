package dev.reckon.engine;

import dev.reckon.engine.backend.Rows;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.engine.sql.DeepStack;
import dev.reckon.engine.sql.Query;
import dev.reckon.engine.text.SqlText;
import dev.reckon.optimizer.Plan;
import dev.reckon.optimizer.session.Session;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A query to run many times. It keeps its plan until a table, a rollup or the client's session changes. For one thread. */
public final class PreparedQuery {
    private record Planned(Plan plan, Planner.Request request, ReadFiles files) {}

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
        return cancellation.interrupting(() -> {
            if (!isCurrent()) {
                convertAgain();
            }
            return runAsConverted(parameters, cancellation);
        });
    }

    Result.Table runAsConverted(List<? extends @Nullable Object> parameters, Cancellation cancellation) {
        if (parameters.size() != query.parameterTypes().size()) {
            throw query.text()
                    .start()
                    .error("The query has %d ? marks, but %d values were given"
                            .formatted(query.parameterTypes().size(), parameters.size()));
        }
        return DeepStack.call(query.text(), () -> {
            Rows rows = start(parameters, cancellation);
            return new Result.Table(query.columnNames(), rows);
        });
    }

    /** For a caller that has acted on the columns already, which starting over may change. */
    Rows runWithSameColumns(Cancellation cancellation) {
        Query before = query;
        Rows rows = runAsConverted(List.of(), cancellation).rows();
        if (!query.columnNames().equals(before.columnNames())
                || !query.rel().getRowType().equals(before.rel().getRowType())) {
            rows.close();
            throw new ReckonException("A table's columns changed while the query ran. Run it again.");
        }
        return rows;
    }

    /** If a file changes on the way to the first row, it starts over with a plan that relies on nothing in the data. */
    private Rows start(List<? extends @Nullable Object> parameters, Cancellation cancellation) {
        Session session = client.session();
        Planner.Request request = reckon.planner().request(query, parameters, session);
        if (planned == null || !planned.request().equals(request)) {
            Plan plan = reckon.planner().planToRun(request, cancellation);
            planned = new Planned(plan, request, ReadFiles.of(plan.rel()));
        }
        ReadFiles files = planned.files();
        try {
            Rows rows = new StartedRows(
                    cancellation.watch(reckon.backend().run(planned.plan().rel(), parameters)), files::checkUnchanged);
            if (files.changed().isEmpty()) {
                return rows;
            }
            rows.close();
        } catch (ReckonException e) {
            if (files.changed().isEmpty()) {
                throw e;
            }
        }
        convertAgain();
        Plan lasting = reckon.planner().lastingPlan(query, session, cancellation);
        return new StartedRows(cancellation.watch(reckon.backend().run(lasting.rel(), parameters)), () -> {});
    }

    private boolean isCurrent() {
        return query.tables().stream()
                .allMatch(table -> reckon.catalog().table(table.name()).equals(Optional.of(table)));
    }

    private void convertAgain() {
        query = reckon.convert(query.text());
        planned = null;
    }
}
