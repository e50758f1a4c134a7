package dev.reckon.benchmarks.cost;

import dev.reckon.optimizer.physical.OperatorCosts;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * Fits the unit costs of DuckDB, or of the PostgreSQL database whose JDBC URL is the argument, on one thread. It times
 * scans, joins and aggregates over a grid of sizes, with integer and with text keys, in temporary tables.
 */
public final class SqlEngineCosts {
    private static final int ROWS = 400_000;
    private static final int COPIES = 4;
    private static final int FEW = 50;
    private static final int RUNS = 3;

    private final Statement statement;
    private final CostFit fit = new CostFit();

    private SqlEngineCosts(Statement statement) {
        this.statement = statement;
    }

    /** Prints the fitted costs. */
    public static void main(String[] args) throws SQLException {
        boolean duckDb = args.length == 0;
        try (Connection connection = DriverManager.getConnection(duckDb ? "jdbc:duckdb:" : args[0]);
                Statement statement = connection.createStatement()) {
            statement.execute(
                    duckDb
                            ? "SET threads = 1; SET disabled_optimizers = 'join_order,build_side_probe_side'"
                            : "SET max_parallel_workers_per_gather = 0; SET jit = off");
            SqlEngineCosts costs = new SqlEngineCosts(statement);
            for (String key : List.of("CAST(%s * 7 AS INTEGER)", "'key' || (%s)")) {
                for (int keys : new int[] {100, 3_000, 30_000, 200_000}) {
                    costs.measure(key, keys, duckDb);
                }
            }
            costs.fit.print();
        }
    }

    private void measure(String key, int keys, boolean choosesSides) throws SQLException {
        create("facts", key, ROWS, keys);
        create("unique_keys", key, keys, keys);
        create("repeated_keys", key, COPIES * keys, keys);
        create("few", key, FEW, FEW);

        time("SELECT count(k), sum(v) FROM facts", costs -> costs.scan(ROWS));
        join("few", FEW, "few", FEW, FEW);
        join("facts", ROWS, "few", FEW, (double) ROWS * FEW / keys);
        join("facts", ROWS, "unique_keys", keys, ROWS);
        join("facts", ROWS, "repeated_keys", COPIES * keys, COPIES * ROWS);
        if (choosesSides) {
            join("unique_keys", keys, "facts", ROWS, ROWS);
            wideJoin("unique_keys", keys, "facts", ROWS);
        }
        wideJoin("facts", ROWS, "unique_keys", keys);
        time(
                "SELECT sum(a.v) FROM unique_keys a JOIN few b ON (a.v + b.w) % 1000003 = 0",
                costs -> costs.scan(keys + FEW) + costs.nestedLoopJoin(keys, FEW, 8, 1));
        time(
                "SELECT sum(n), sum(s) FROM (SELECT k, count(*) AS n, sum(v) AS s FROM facts GROUP BY k) AS g",
                costs -> costs.scan(ROWS) + costs.hashAggregate(ROWS, keys, 24));
        for (String table : List.of("facts", "unique_keys", "repeated_keys", "few")) {
            statement.execute("DROP TABLE " + table);
        }
    }

    /** Multiplying by a prime scatters the keys, and gives each the same number of rows. */
    private void create(String table, String key, int rows, int keys) throws SQLException {
        statement.execute("""
                CREATE TEMPORARY TABLE %s AS
                SELECT %s AS k, CAST(i AS INTEGER) AS v, i + 1 AS w, i + 2 AS x, i + 3 AS y
                FROM generate_series(CAST(1 AS BIGINT), %d) AS numbers (i);
                ANALYZE %1$s""".formatted(table, key.formatted("(i * 7919 % " + keys + ")"), rows));
    }

    private void join(String probe, int probeRows, String build, int buildRows, double output) throws SQLException {
        time(
                "SELECT sum(a.v), sum(b.v) FROM %s a JOIN %s b ON a.k = b.k".formatted(probe, build),
                costs -> costs.scan(probeRows + buildRows) + costs.hashJoin(probeRows, buildRows, 12, output));
    }

    private void wideJoin(String probe, int probeRows, String build, int buildRows) throws SQLException {
        time(
                "SELECT sum(a.v), sum(b.v + b.w + b.x + b.y) FROM %s a JOIN %s b ON a.k = b.k".formatted(probe, build),
                costs -> costs.scan(probeRows + buildRows) + costs.hashJoin(probeRows, buildRows, 36, ROWS));
    }

    private void time(String sql, ToDoubleFunction<OperatorCosts> cost) throws SQLException {
        long best = Long.MAX_VALUE;
        for (int run = 0; run < RUNS; run++) {
            long start = System.nanoTime();
            try (ResultSet rows = statement.executeQuery(sql)) {
                rows.next();
            }
            best = Math.min(best, System.nanoTime() - start);
        }

        fit.add((double) best, cost);
    }
}
