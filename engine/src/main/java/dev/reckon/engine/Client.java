package dev.reckon.engine;

import static dev.reckon.engine.text.Counted.counted;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import dev.reckon.engine.analyze.AnalyzedTable;
import dev.reckon.engine.analyze.show.StatisticsView;
import dev.reckon.engine.backend.Rewrite;
import dev.reckon.engine.backend.Rows;
import dev.reckon.engine.catalog.Names;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.engine.layout.TableWriter;
import dev.reckon.engine.sql.DeepStack;
import dev.reckon.engine.sql.Query;
import dev.reckon.engine.statement.Statement;
import dev.reckon.engine.text.SqlText;
import dev.reckon.engine.text.Token;
import dev.reckon.optimizer.Plan;
import dev.reckon.optimizer.explain.ExplainFormat;
import dev.reckon.optimizer.explain.ExplainOptions;
import dev.reckon.optimizer.session.Session;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Runs one user's statements, and keeps that user's session properties between them. */
public final class Client {
    private final Reckon reckon;
    private final SessionState session;
    private final RecentQueries recent = new RecentQueries(this::prepare);

    Client(Reckon reckon, Session defaults) {
        this.reckon = reckon;
        this.session = new SessionState(reckon.properties(), defaults);
    }

    /** The session properties as they are now. */
    public Session session() {
        return session.current();
    }

    /** Runs a query. The caller closes the rows. */
    public Rows query(String sql) {
        return select(SqlText.of(sql), new Cancellation()).rows();
    }

    /** Checks a query, to be run later and more than once. */
    public PreparedQuery prepare(SqlText query) {
        return new PreparedQuery(reckon, this, query);
    }

    /** The engine's own SQL for a query's plan. It relies on nothing in the data, so it may be kept. */
    public Rewrite rewrite(SqlText query) {
        return DeepStack.call(query, () -> {
            Plan plan = reckon.planner().lastingPlan(reckon.convert(query), session(), new Cancellation());
            return reckon.backend().rewrite(plan.rel());
        });
    }

    /** Runs a statement of any kind. */
    public Result execute(String sql) {
        return execute(Statement.parse(SqlText.of(sql)), new Cancellation());
    }

    /** Runs a statement of any kind, unless another thread cancels it. */
    public Result execute(Statement statement, Cancellation cancellation) {
        return cancellation.interrupting(() -> dispatch(statement, cancellation));
    }

    private Result dispatch(Statement statement, Cancellation cancellation) {
        if (!(statement instanceof Statement.Select)) {
            recent.forget();
        }
        return switch (statement) {
            case Statement.Select(SqlText query) -> select(query, cancellation);
            case Statement.Explain explain -> DeepStack.call(explain.query(), () -> explain(explain, cancellation));
            case Statement.SetSession(Token name, String value) -> session.set(name, value);
            case Statement.ResetSession(var name) -> session.reset(name);
            case Statement.ShowSession(var name) -> session.show(name);
            case Statement.Analyze(List<Token> tables) -> analyze(tables);
            case Statement.ShowStats(Token table) ->
                ListedRows.table(
                        StatisticsView.ROW_COLUMNS,
                        reckon.statistics(List.of(tableName(table))).getFirst().rows());
            case Statement.ShowTables() ->
                ListedRows.ofText(
                        List.of("table"),
                        reckon.catalog().namesOnOffer().stream().map(List::of).toList());
            case Statement.Describe(Token table) -> describe(table);
            case Statement.CreateTable create -> create(create, cancellation);
        };
    }

    private Result.Table select(SqlText query, Cancellation cancellation) {
        return recent.run(query, cancellation);
    }

    private Result explain(Statement.Explain explain, Cancellation cancellation) {
        Query query = reckon.convert(explain.query());
        if (explain.analyze() && !query.parameterTypes().isEmpty()) {
            throw explain.query()
                    .start()
                    .error("EXPLAIN ANALYZE runs the query, so it needs a value in place of each ?");
        }
        Plan plan = reckon.planner().plan(query, session(), cancellation);
        ExplainFormat format = explain.format().orElse(ExplainFormat.TEXT);
        ExplainOptions options = explain.analyze()
                ? explain.options().withActualRows(reckon.planner().measure(plan, session(), cancellation))
                : explain.options();
        return new Result.Explained(plan.explanation(options).format(format), format);
    }

    private Result analyze(List<Token> tables) {
        List<AnalyzedTable> analyzed =
                reckon.analyze(tables.stream().map(this::tableName).toList(), false);
        return new Result.Done(analyzed.stream().map(AnalyzedTable::describe).collect(joining("\n")), 0);
    }

    private Result create(Statement.CreateTable create, Cancellation cancellation) {
        Token name = create.name();
        Path folder =
                reckon.writableFolder().orElseThrow(() -> new ReckonException("This catalog cannot be written to"));
        if (Names.find(name.text(), reckon.catalog().namesOnOffer()).isPresent()) {
            throw name.position().error("Table " + name + " exists already");
        }
        TableWriter writer = new TableWriter(folder, name.text(), create.options());
        PreparedQuery query = prepare(create.query());
        long rows = writer.write(
                query.query().columnNames(),
                query.query().rel().getRowType(),
                () -> query.runWithSameColumns(cancellation));
        return new Result.Done("Created " + name.text() + " with " + counted(rows, "row"), rows);
    }

    private Result describe(Token table) {
        return ListedRows.ofText(
                List.of("column", "type"),
                reckon.table(tableName(table)).columns().stream()
                        .map(column -> List.of(column.name(), column.type().toString()))
                        .toList());
    }

    private String tableName(Token written) {
        List<String> names = reckon.catalog().namesOnOffer();
        List<String> parts = Splitter.on('.').limit(2).splitToList(written.text());
        return Names.find(written.text(), names)
                .or(() -> parts.size() == 2
                        ? reckon.catalog().nameIn(parts.getFirst(), parts.getLast())
                        : Optional.empty())
                .orElseGet(() -> Names.resolve("table", written, names));
    }
}
