package dev.reckon.benchmarks.overhead;

import com.google.common.math.Quantiles;
import dev.reckon.engine.Reckon;
import dev.reckon.engine.Settings;
import dev.reckon.engine.catalog.FileTable;
import dev.reckon.engine.embedded.DuckDbText;
import dev.reckon.engine.sql.Query;
import dev.reckon.engine.text.SqlText;
import dev.reckon.optimizer.session.Session;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;

/** Times small queries through {@code jdbc:reckon:tpch}, beside their parts and beside DuckDB on the same files. */
public final class SmallQueryBenchmark {
    private static final int ROUNDS = 1000;

    private static final List<String> QUERIES = List.of("SELECT n_name FROM nation WHERE n_nationkey = 7", """
            SELECT r_name, count(*) FROM supplier JOIN nation ON s_nationkey = n_nationkey
            JOIN region ON n_regionkey = r_regionkey WHERE s_acctbal > 0 GROUP BY r_name""");

    private SmallQueryBenchmark() {}

    /** Prints median milliseconds. Takes no arguments. */
    public static void main(String[] arguments) throws Exception {
        try (Reckon reckon = Reckon.open("tpch", new Settings());
                Connection ours = DriverManager.getConnection("jdbc:reckon:tpch");
                Connection duckDb = DriverManager.getConnection("jdbc:duckdb:")) {
            createViews(reckon, duckDb);
            System.out.println("convert  +plan   DuckDB  Reckon  prepared  Reckon / (convert + plan + DuckDB)");
            for (String sql : QUERIES) {
                try (PreparedStatement prepared = ours.prepareStatement(sql)) {
                    double[] ms = medians(List.of(
                            () -> reckon.convert(SqlText.of(sql)),
                            () -> plan(reckon, sql),
                            () -> run(duckDb, sql),
                            () -> run(ours, sql),
                            () -> drain(prepared.executeQuery())));
                    System.out.printf(
                            "%7.2f %6.2f %8.2f %7.2f %9.2f  %.2f%n",
                            ms[0], ms[1], ms[2], ms[3], ms[4], ms[3] / (ms[1] + ms[2]));
                }
            }
        }
    }

    /** The tasks take turns, and the first half of the rounds is warm-up. */
    private static double[] medians(List<Callable<?>> tasks) throws Exception {
        double[][] times = new double[tasks.size()][ROUNDS / 2];
        for (int round = 0; round < ROUNDS; round++) {
            for (int task = 0; task < tasks.size(); task++) {
                long start = System.nanoTime();
                tasks.get(task).call();
                times[task][round % (ROUNDS / 2)] = (System.nanoTime() - start) / 1e6;
            }
        }
        return Arrays.stream(times).mapToDouble(Quantiles.median()::compute).toArray();
    }

    private static Object plan(Reckon reckon, String sql) {
        Query query = reckon.convert(SqlText.of(sql));
        return reckon.plan(query, Session.defaults());
    }

    private static int run(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            return drain(statement.executeQuery(sql));
        }
    }

    private static int drain(ResultSet rows) throws SQLException {
        try (rows) {
            int length = 0;
            while (rows.next()) {
                length += rows.getString(1).length();
            }
            return length;
        }
    }

    private static void createViews(Reckon reckon, Connection duckDb) throws SQLException {
        try (Statement statement = duckDb.createStatement()) {
            for (String name : List.of("supplier", "nation", "region")) {
                String file = DuckDbText.fileToRead(
                        ((FileTable) reckon.table(name)).files().getFirst().path());
                statement.execute("CREATE VIEW " + name + " AS FROM read_parquet(" + file + ")");
            }
        }
    }
}
