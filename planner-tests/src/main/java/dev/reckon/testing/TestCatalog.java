package dev.reckon.testing;

import static java.util.stream.Collectors.joining;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.reckon.engine.Engine;
import dev.reckon.engine.Reckon;
import dev.reckon.engine.Settings;
import dev.reckon.engine.embedded.DuckDbErrors;
import dev.reckon.engine.embedded.DuckDbText;
import dev.reckon.engine.embedded.EmbeddedDuckDb;
import dev.reckon.engine.text.SqlText;
import dev.reckon.optimizer.Plan;
import dev.reckon.optimizer.explain.ExplainFormat;
import dev.reckon.optimizer.session.Session;
import dev.reckon.optimizer.session.SessionProperty;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/**
 * Tables in a temporary folder, and queries over them. The oracle is the query as written, run on DuckDB with none of
 * Reckon's planning.
 *
 * {@snippet :
 * try (TestCatalog catalog = new TestCatalog().table("t", "k INTEGER, v VARCHAR", "(1, 'a'), (NULL, 'b')")) {
 *     assertThat(catalog.asWritten("SELECT v FROM t WHERE k IS NULL").lines()).containsExactly("b");
 *     catalog.assertRight("SELECT a.v FROM t a JOIN t b ON a.k = b.k");
 * }
 * }
 */
public final class TestCatalog implements AutoCloseable {
    private final Path scratch;
    private final Path folder;
    private final EmbeddedDuckDb duckDb = new EmbeddedDuckDb(1);
    private final Reckon reckon;

    /** A catalog with no tables yet. */
    public TestCatalog() {
        this(null);
    }

    private TestCatalog(@Nullable Path existing) {
        try {
            scratch = Files.createTempDirectory("reckon-test");
            folder = existing != null ? existing : Files.createDirectory(scratch.resolve("catalog"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        reckon = open(Engine.DUCKDB);
    }

    /** The tables of a folder that exists already, and that closing leaves as it is. */
    public static TestCatalog over(Path folder) {
        return new TestCatalog(folder);
    }

    /**
     * Adds or replaces a table, as a Parquet file.
     *
     * @param name a table's name, or a path such as {@code sales/year=2024/a} for one file of a table
     * @param columns as in CREATE TABLE
     * @param values as after VALUES, or empty for no rows
     */
    @CanIgnoreReturnValue
    public TestCatalog table(String name, String columns, String values) {
        String insert = values.isBlank() ? "" : "INSERT INTO staged VALUES " + values + ";";
        return export(name, "CREATE TEMPORARY TABLE staged (" + columns + ");" + insert, "FROM staged");
    }

    /** Adds or replaces a table whose values, null or anything that prints as SQL reads it, are given row by row. */
    @CanIgnoreReturnValue
    public TestCatalog table(String name, String columns, List<? extends List<?>> rows) {
        return table(name, columns, rows.stream().map(TestCatalog::tuple).collect(joining(", ")));
    }

    /** Adds or replaces a table with the rows of a DuckDB query, such as {@code SELECT range AS id FROM range(99)}. */
    @CanIgnoreReturnValue
    public TestCatalog tableAs(String name, String duckDbQuery) {
        return export(name, "", duckDbQuery);
    }

    /** Adds or replaces a text file: a CSV table, {@code schema.sql} or {@code statistics.json}. */
    @CanIgnoreReturnValue
    public TestCatalog file(String path, String text) {
        try {
            Files.writeString(newFile(path), text);
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The catalog's folder. */
    public Path folder() {
        return folder;
    }

    /** These tables on an engine that reads files. The caller closes it. */
    public Reckon open(Engine engine) {
        return Reckon.open(
                folder.toString(),
                new Settings()
                        .engine(engine)
                        .cacheFolder(scratch.resolve("cache"))
                        .statisticsFolder(scratch.resolve("statistics")));
    }

    /** A query in relational algebra, not optimized. */
    public RelNode convert(String sql) {
        return reckon.convert(SqlText.of(sql)).rel();
    }

    /** The rows of any logical plan over these tables, on DuckDB. */
    public Answer run(RelNode plan) {
        return Answer.of(reckon.backend().run(plan));
    }

    /** The rows of a query as it is written. */
    public Answer asWritten(String sql) {
        return run(convert(sql));
    }

    /** A query's plan for DuckDB, made with statistics. */
    public Plan plan(String sql, Session session) {
        return reckon.plan(reckon.convert(SqlText.of(sql)), session);
    }

    /** The rows of a query's plan. */
    public Answer query(String sql, Session session) {
        return run(plan(sql, session).rel());
    }

    /** The rows of a query's plan, in the default session. */
    public Answer query(String sql) {
        return query(sql, Session.defaults());
    }

    /** Fails unless a query's plan gives the rows of the query as written. Returns the plan, to look at. */
    @CanIgnoreReturnValue
    public Plan assertRight(String sql, Session session) {
        Plan plan = plan(sql, session);
        Optional<String> difference = run(plan.rel()).differenceFrom(asWritten(sql));
        if (difference.isPresent()) {
            throw new AssertionError("The plan's rows are not those of the query as written.\n%s\n%s\nSession: %s\n%s"
                    .formatted(difference.get(), sql, session, plan.explain(ExplainFormat.TEXT)));
        }
        return plan;
    }

    /** The same, in the default session. */
    @CanIgnoreReturnValue
    public Plan assertRight(String sql) {
        return assertRight(sql, Session.defaults());
    }

    /** Fails unless the rows are right with a property on and with it off. Returns whether it changed the plan. */
    @CanIgnoreReturnValue
    public boolean assertRightOnAndOff(String sql, SessionProperty<Boolean> property) {
        Plan on = assertRight(sql, Session.defaults().with(property, true));
        Plan off = assertRight(sql, Session.defaults().with(property, false));
        return !RelOptUtil.toString(on.rel()).equals(RelOptUtil.toString(off.rel()));
    }

    @Override
    public void close() {
        try (duckDb;
                reckon) {
            MoreFiles.deleteRecursively(scratch, RecursiveDeleteOption.ALLOW_INSECURE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String tuple(List<?> row) {
        return row.stream()
                .map(value -> value == null ? "NULL" : DuckDbText.literal(value.toString()))
                .collect(joining(", ", "(", ")"));
    }

    private TestCatalog export(String name, String preparation, String query) {
        try (Connection connection = duckDb.connect();
                Statement statement = connection.createStatement()) {
            String file = DuckDbText.literal(newFile(name + ".parquet").toString());
            statement.execute(preparation + "COPY (" + query + ") TO " + file + " (FORMAT parquet)");
            return this;
        } catch (SQLException e) {
            throw DuckDbErrors.translate(e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Path newFile(String path) throws IOException {
        Path file = folder.resolve(path);
        Files.createDirectories(Objects.requireNonNull(file.getParent()));
        return file;
    }
}
