package dev.reckon.tests.backend;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.reckon.engine.Engine;
import dev.reckon.engine.Reckon;
import dev.reckon.engine.Settings;
import dev.reckon.engine.text.SqlText;
import dev.reckon.optimizer.session.Session;
import dev.reckon.testing.Answer;
import dev.reckon.testing.postgres.PostgresLoader;
import dev.reckon.testing.postgres.TemporaryPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.support.TypeBasedParameterResolver;

/** Opens the same tables on any engine. A whole test run shares one, and with it one PostgreSQL server. */
public final class Engines implements AutoCloseable {
    /** Every engine that runs on this machine alone. */
    public static final List<Engine> ALL = List.of(Engine.DUCKDB, Engine.CALCITE, Engine.POSTGRES);

    private static final String REQUIRED = "reckon.postgres.required";

    private final Path scratch;
    private final Map<List<Object>, Reckon> shared = new HashMap<>();
    private TemporaryPostgres postgres;

    /** Gives test methods an {@link Engines} parameter. */
    public static final class Resolver extends TypeBasedParameterResolver<Engines> {
        @Override
        public Engines resolveParameter(ParameterContext parameter, ExtensionContext context) {
            return context.getRoot().getStore(ExtensionContext.Namespace.GLOBAL).computeIfAbsent(Engines.class);
        }
    }

    Engines() throws IOException {
        scratch = Files.createTempDirectory("reckon-engines");
    }

    /** A folder's tables on an engine. The caller closes it. */
    public Reckon open(Engine engine, Path folder) throws IOException, SQLException {
        if (engine != Engine.POSTGRES) {
            return Reckon.open(folder.toString(), settings().engine(engine));
        }
        String url = postgres().newSchema();
        PostgresLoader.load(folder, url);
        return Reckon.open(url, settings());
    }

    /** The same, opened once for all tests and closed after them. */
    public Reckon shared(Engine engine, Path folder) throws IOException, SQLException {
        List<Object> key = List.of(engine, folder);
        if (!shared.containsKey(key)) {
            shared.put(key, open(engine, folder));
        }
        return shared.get(key);
    }

    /** Sessions that between them make an engine use each of its operators. */
    public static List<Session> sessions(Engine engine) {
        Session defaults = Session.defaults();
        return engine != Engine.CALCITE
                ? List.of(defaults)
                : List.of(
                        defaults,
                        defaults.with("merge_join", "force"),
                        defaults.with("merge_join", "never").with("workers", "3"),
                        defaults.with("merge_join", "force").with("workers", "3"));
    }

    /** The rows of a query's plan. */
    public static Answer optimized(Reckon reckon, String sql, Session session) {
        return Answer.of(reckon.backend()
                .run(reckon.plan(reckon.convert(SqlText.of(sql)), session).rel()));
    }

    /** The rows of a query that is not optimized. */
    public static Answer asWritten(Reckon reckon, String sql) {
        return Answer.of(reckon.backend().run(reckon.convert(SqlText.of(sql)).rel()));
    }

    /** Settings that keep all files in a temporary folder. */
    public Settings settings() {
        return new Settings().cacheFolder(scratch).statisticsFolder(scratch.resolve("statistics"));
    }

    /** The server. Where none is installed, the test is skipped, or fails if the system property demands one. */
    public TemporaryPostgres postgres() throws IOException {
        if (postgres == null) {
            Optional<Path> programs = TemporaryPostgres.findPrograms();
            assumeTrue(programs.isPresent() || Boolean.getBoolean(REQUIRED), "PostgreSQL is not installed");
            postgres = new TemporaryPostgres(programs.orElseThrow(
                    () -> new AssertionError(REQUIRED + " is true, but PostgreSQL's initdb was not found")));
        }
        return postgres;
    }

    @Override
    public void close() throws IOException {
        try (TemporaryPostgres _ = postgres) {
            shared.values().forEach(Reckon::close);
            MoreFiles.deleteRecursively(scratch, RecursiveDeleteOption.ALLOW_INSECURE);
        }
    }
}
