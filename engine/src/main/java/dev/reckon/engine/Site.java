package dev.reckon.engine;

import dev.reckon.engine.analyze.Scanner;
import dev.reckon.engine.backend.Backend;
import dev.reckon.engine.backend.calcite.CalciteBackend;
import dev.reckon.engine.backend.calcite.SplitBackend;
import dev.reckon.engine.backend.duckdb.DuckDbBackend;
import dev.reckon.engine.backend.postgres.PostgresBackend;
import dev.reckon.engine.backend.postgres.PostgresCatalog;
import dev.reckon.engine.catalog.Catalog;
import dev.reckon.engine.catalog.folder.FolderCatalog;
import dev.reckon.engine.catalog.tpch.TpchData;
import dev.reckon.engine.embedded.EmbeddedDuckDb;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.engine.layout.LayoutCatalog;
import dev.reckon.engine.layout.TpchLayouts;
import dev.reckon.optimizer.session.Session;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Optional;

/**
 * A catalog, and the back end that runs plans over it. This is the one place that knows every kind of each.
 *
 * @param writableFolder where CREATE TABLE may write
 * @param cluster where the engine is Spark
 */
record Site(Catalog catalog, Backend backend, Optional<Path> writableFolder, Optional<Cluster> cluster)
        implements AutoCloseable {
    private static final String TPCH = "tpch";

    static Site open(String location, Settings settings, EmbeddedDuckDb duckDb) {
        if (PostgresCatalog.accepts(location)) {
            return postgres(location, settings);
        }
        // A URL may hold a password, so it stays out of the messages.
        if (location.startsWith("jdbc:")) {
            throw new ReckonException("Of JDBC URLs, Reckon reads only those that start with jdbc:postgresql:");
        }
        Engine engine = settings.engine().orElse(Engine.DUCKDB);
        Optional<Cluster> cluster = engine == Engine.SPARK ? Optional.of(settings.cluster()) : Optional.empty();
        if (location.equals(Cluster.SESSION_TABLES) || location.matches("(?s)\\w{2,}://.*")) {
            Cluster spark = cluster.orElseThrow(
                    () -> new ReckonException(
                            "A catalog is a local folder, tpch, or a URL that starts with jdbc:postgresql:. Other URLs, and spark:, need the engine spark."));
            return new Site(
                    spark.catalog(location, settings.listener()::warning), spark.backend(), Optional.empty(), cluster);
        }
        Backend backend = switch (engine) {
            case DUCKDB -> new SplitBackend(new DuckDbBackend());
            case POSTGRES ->
                throw new ReckonException("The engine postgres needs a jdbc:postgresql: URL as its catalog");
            case CALCITE -> new CalciteBackend();
            case SPARK -> cluster.orElseThrow().backend();
        };
        boolean generated = location.equals(TPCH) || location.startsWith(TPCH + ":");
        Path folder = generated ? tpch(location, settings, duckDb) : Path.of(location);
        FolderCatalog files = new FolderCatalog(
                folder,
                duckDb,
                Optional.of(settings.statisticsFolder().resolve("layouts")),
                settings.listener()::warning);
        Catalog tables = generated
                ? new TpchLayouts(files, (table, share) -> settings.listener().progress("Generating " + table, share))
                : files;
        Catalog catalog = new LayoutCatalog(tables, settings.statisticsFolder(), settings.listener()::warning);
        return new Site(catalog, backend, Optional.of(folder), cluster);
    }

    private static Site postgres(String url, Settings settings) {
        if (settings.engine().orElse(Engine.POSTGRES) != Engine.POSTGRES) {
            throw new ReckonException("The tables of a PostgreSQL database need the engine postgres");
        }
        PostgresCatalog catalog = new PostgresCatalog(url);
        return new Site(catalog, new SplitBackend(new PostgresBackend(catalog)), Optional.empty(), Optional.empty());
    }

    private static Path tpch(String location, Settings settings, EmbeddedDuckDb duckDb) {
        String scale = location.substring(TPCH.length());
        if (!scale.matches("(:(\\d+\\.?\\d*|\\.\\d+))?")) {
            throw new ReckonException("Expected a scale, as in tpch:0.1, but found " + location);
        }
        return TpchData.folder(
                settings.cacheFolder(),
                scale.isEmpty() ? TpchData.DEFAULT_SCALE : new BigDecimal(scale.substring(1)),
                duckDb,
                share -> settings.listener().progress("Generating " + location, share));
    }

    /** What reads tables for ANALYZE, unless this machine does. */
    Optional<Scanner> scanner() {
        return cluster.flatMap(spark -> spark.scanner(writableFolder.isPresent()));
    }

    /** The session properties that suit the engine. */
    Session defaults() {
        return cluster.map(Cluster::defaults).orElseGet(Session::defaults);
    }

    @Override
    public void close() {
        try (catalog) {
            backend.close();
        }
    }
}
