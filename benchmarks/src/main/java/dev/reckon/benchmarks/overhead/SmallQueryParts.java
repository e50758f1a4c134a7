package dev.reckon.benchmarks.overhead;

import dev.reckon.engine.Reckon;
import dev.reckon.engine.Settings;
import dev.reckon.engine.sql.Query;
import dev.reckon.engine.text.SqlText;
import dev.reckon.optimizer.session.Session;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;

/** Times a query through {@code jdbc:reckon:} beside its parts. */
final class SmallQueryParts {
    private SmallQueryParts() {}

    static void header() {
        Row.header("Case", "Parse and check", "Plan", "DuckDB", "Sum", "New text", "Same text", "Prepared");
    }

    static void print(Case chosen, Path catalog, Path statistics, Duration time) throws Exception {
        try (Reckon reckon = Reckon.open(catalog.toString(), new Settings().statisticsFolder(statistics));
                Runner duckDb = new PlainDuckDb(chosen, catalog, false);
                Connection connection = Way.connect(catalog, statistics);
                Statement statement = connection.createStatement();
                PreparedStatement prepared = connection.prepareStatement(chosen.query())) {
            Query[] converted = new Query[1];
            List<Double> ms = Rounds.medians(
                    time,
                    round -> converted[0] = reckon.convert(SqlText.of(chosen.query(round))),
                    _ -> reckon.plan(converted[0], Session.defaults()),
                    round -> duckDb.run(Job.QUERY, round),
                    round -> Runner.execute(statement, chosen.query(round)),
                    _ -> Runner.execute(statement, chosen.query(0)),
                    round -> {
                        prepared.setBigDecimal(1, BigDecimal.valueOf(round % 100, 2));
                        Runner.drain(prepared.executeQuery());
                    });
            double sum = ms.get(0) + ms.get(1) + ms.get(2);
            Row.print(chosen, ms.get(0), ms.get(1), ms.get(2), sum, ms.get(3), ms.get(4), ms.get(5));
        }
    }
}
