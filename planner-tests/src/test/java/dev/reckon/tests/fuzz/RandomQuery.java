package dev.reckon.tests.fuzz;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Writes one query over a database. It has one right answer, which PostgreSQL gives for all but the same text. */
final class RandomQuery {
    private final Dice dice;
    private final Database database;
    private final boolean risky;
    private final List<Named> named = new ArrayList<>();
    private int tablesLeft;
    private int aliases;
    private int columns;
    private boolean mayFail;

    /** A query of the WITH clause. */
    record Named(String name, List<Output> outputs) {}

    /** A query, and whether it has unguarded arithmetic. */
    record Written(Sql sql, boolean mayFail) {}

    private RandomQuery(Database database, long seed) {
        this.dice = new Dice(seed);
        this.database = database;
        this.risky = dice.oneIn(12);
        this.tablesLeft = dice.between(2, 6);
    }

    static Written over(Database database, long seed) {
        RandomQuery query = new RandomQuery(database, seed);
        return new Written(query.statement(), query.mayFail);
    }

    private Sql statement() {
        List<Sql> with = dice.oneIn(6) ? dice.repeat(1, dice.pick(1, 1, 2), this::common) : List.of();
        Sql rows = dice.oneIn(25) ? averages() : selects().of(someOutputs(), Scope.top(2));
        String keyword = with.stream().anyMatch(sql -> sql.forReckon().contains("(step")) ? "WITH RECURSIVE " : "WITH ";
        return Sql.of("{0}{1}", Sql.list(keyword, ", ", with), Sql.of(with.isEmpty() ? "{0}" : " {0}", rows));
    }

    private Sql common() {
        String name = "w" + named.size();
        if (dice.oneIn(10)) {
            named.add(new Named(name, List.of(new Output("step", Type.INTEGER))));
            return Sql.text(
                            "%1$s (step) AS (SELECT id %% 3 FROM %2$s UNION%3$s SELECT step + 2 FROM %1$s WHERE step < 2)"
                                    .formatted(name, table().name(), dice.pick("", " ALL")))
                    .optional();
        }
        List<Output> outputs = someOutputs();
        Sql rows = selects().of(outputs, Scope.top(1));
        named.add(new Named(name, outputs));
        tablesLeft = Math.max(tablesLeft, 3);
        return Sql.of(name + " AS ({0})", rows).optional();
    }

    private Sql averages() {
        Sources.Body body = sources().body(Scope.top(2));
        Sql key = dice.pick(body.scope().own()).sql();
        return Sql.of(
                "SELECT {0} AS k, {1} AS mean, {2} AS total{3} GROUP BY {0}",
                key, aggregates().average(body.scope()), aggregates().call(Type.DECIMAL, body.scope()), body.sql());
    }

    Values values() {
        return new Values(this, dice);
    }

    Conditions conditions() {
        return new Conditions(this, dice);
    }

    Subqueries subqueries() {
        return new Subqueries(this, dice);
    }

    Sources sources() {
        return new Sources(this, dice);
    }

    Aggregates aggregates() {
        return new Aggregates(this, dice);
    }

    Windows windows() {
        return new Windows(this, dice);
    }

    Selects selects() {
        return new Selects(this, dice);
    }

    Table table() {
        spendTable();
        return dice.pick(database.tables());
    }

    void spendTable() {
        tablesLeft--;
    }

    boolean hasTablesLeft() {
        return tablesLeft > 0;
    }

    List<Named> named() {
        return named;
    }

    String alias() {
        return "q" + aliases++;
    }

    List<Output> outputs(Type... types) {
        return Stream.of(types).map(type -> new Output("c" + columns++, type)).toList();
    }

    /** The first is an integer, to join on. */
    List<Output> someOutputs() {
        List<Type> types = new ArrayList<>(List.of(Type.INTEGER));
        types.addAll(dice.repeat(0, 3, () -> dice.oneIn(4) ? Type.BIGINT : Type.any(dice)));
        return outputs(types.toArray(Type[]::new));
    }

    boolean isRisky() {
        return risky;
    }

    void risk() {
        mayFail = true;
    }
}
