package dev.reckon.benchmarks.overhead;

import dev.reckon.engine.Client;
import dev.reckon.engine.Reckon;
import dev.reckon.engine.Settings;
import dev.reckon.engine.backend.Rows;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;

/** How Reckon is called. */
enum Way {
    LIBRARY,
    JDBC,
    /** A new process for each job, which prints its result as CSV. */
    CLI;

    boolean can(Job job) {
        return this != JDBC || job != Job.ROLLUP;
    }

    Runner open(Case chosen, Path catalog, Path statistics, Path launcher) throws SQLException {
        return switch (this) {
            case LIBRARY -> {
                Reckon reckon = Reckon.open(catalog.toString(), new Settings().statisticsFolder(statistics));
                yield new Library(chosen, reckon, reckon.connect());
            }
            case JDBC -> new Jdbc(chosen, connect(catalog, statistics));
            case CLI -> new CommandLine(chosen, catalog, statistics, launcher);
        };
    }

    static Connection connect(Path catalog, Path statistics) throws SQLException {
        Properties settings = new Properties();
        settings.setProperty("stats", statistics.toString());
        return DriverManager.getConnection("jdbc:reckon:" + catalog, settings);
    }

    private record Library(Case chosen, Reckon reckon, Client client) implements Runner {
        @Override
        public long run(Job job, int round) {
            switch (job) {
                case ANALYZE -> reckon.analyze(List.of(), false);
                case ROLLUP -> reckon.rollups().build(Job.ROLLUP_SPEC);
                case EXPLAIN -> client.execute("EXPLAIN " + chosen.query(round));
                case QUERY -> {
                    return drain(client.query(chosen.query(round)));
                }
            }
            return 0;
        }

        private static long drain(Rows rows) {
            try (rows) {
                Object[] row = new Object[rows.rowType().getFieldCount()];
                long count = 0;
                for (; rows.next(); count++) {
                    Arrays.setAll(row, rows::get);
                }
                return count;
            }
        }

        @Override
        public void close() {
            reckon.close();
        }
    }

    private record Jdbc(Case chosen, Connection connection) implements Runner {
        @Override
        public long run(Job job, int round) throws SQLException {
            try (Statement statement = connection.createStatement()) {
                return Runner.execute(
                        statement,
                        switch (job) {
                            case ANALYZE -> "ANALYZE";
                            case EXPLAIN -> "EXPLAIN " + chosen.query(round);
                            case QUERY -> chosen.query(round);
                            case ROLLUP -> throw new IllegalArgumentException("JDBC builds no rollups");
                        });
            }
        }

        @Override
        public void close() throws SQLException {
            connection.close();
        }
    }

    private record CommandLine(Case chosen, Path catalog, Path statistics, Path launcher) implements Runner {
        @Override
        public long run(Job job, int round) throws IOException, InterruptedException {
            List<String> line = new ArrayList<>(
                    List.of(launcher.toString(), Row.label(job), catalog.toString(), "--stats=" + statistics));
            line.addAll(
                    switch (job) {
                        case ANALYZE -> List.of();
                        case EXPLAIN -> List.of(chosen.query(round));
                        case QUERY -> List.of(chosen.query(round), "--format=csv");
                        case ROLLUP ->
                            List.of("--spec="
                                    + Files.writeString(statistics.resolveSibling("spec.json"), Job.ROLLUP_SPEC));
                    });
            launch(line);
            return 0;
        }
    }

    static void launch(List<String> line) throws IOException, InterruptedException {
        Process process =
                new ProcessBuilder(line).redirectOutput(Redirect.DISCARD).start();
        String messages = new String(process.getErrorStream().readAllBytes(), StandardCharsets.UTF_8);
        if (process.waitFor() != 0) {
            throw new IOException(line + " failed: " + messages);
        }
    }
}
