package dev.reckon.engine;

import dev.reckon.engine.analyze.AnalyzedTable;
import dev.reckon.engine.analyze.show.StatisticsView;
import dev.reckon.engine.backend.Backend;
import dev.reckon.engine.catalog.Catalog;
import dev.reckon.engine.catalog.CatalogTable;
import dev.reckon.engine.catalog.Names;
import dev.reckon.engine.embedded.EmbeddedDuckDb;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.engine.rollup.Rollups;
import dev.reckon.engine.sql.DeepStack;
import dev.reckon.engine.sql.Query;
import dev.reckon.engine.sql.SqlFrontEnd;
import dev.reckon.engine.text.SqlText;
import dev.reckon.optimizer.Plan;
import dev.reckon.optimizer.session.Session;
import dev.reckon.optimizer.session.SessionProperties;
import dev.reckon.stats.linked.domain.KeyDomain;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * An open catalog, with its statistics and its engine. It serves many threads, each through a {@link Client}.
 *
 * {@snippet :
 * try (Reckon reckon = Reckon.open("tpch", new Settings())) {
 *     List<List<Object>> rows = reckon.connect().query("SELECT count(*) FROM orders").toList();
 * }
 * }
 *
 * <p>Bad input of any kind ends in a {@link ReckonException}.
 */
public final class Reckon implements AutoCloseable {
    private final EmbeddedDuckDb duckDb;
    private final Site site;
    private final Rollups rollups;
    private final Catalog catalog;
    private final Planner planner;
    private final Session defaults;

    private Reckon(EmbeddedDuckDb duckDb, Site site, Settings settings) {
        this.duckDb = duckDb;
        this.site = site;
        Listener listener = settings.listener();
        this.rollups = new Rollups(
                site.catalog(),
                site.backend(),
                duckDb,
                settings.statisticsFolder(),
                listener::warning,
                listener::progress);
        this.catalog = rollups.catalog();
        this.planner = new Planner(site, rollups, settings, duckDb);
        this.defaults = settings.session(site.defaults(), planner.properties());
    }

    /** Opens {@code tpch}, {@code tpch:SCALE}, a JDBC URL or a folder. No table is read until it is needed. */
    public static Reckon open(String catalog, Settings settings) {
        EmbeddedDuckDb duckDb = new EmbeddedDuckDb();
        Site site = null;
        try {
            site = Site.open(catalog, settings, duckDb);
            return new Reckon(duckDb, site, settings);
        } catch (RuntimeException e) {
            try (duckDb;
                    Site _ = site) {
                throw e;
            }
        }
    }

    /** A new client, whose session starts from the settings. */
    public Client connect() {
        return new Client(this, defaults);
    }

    /** The tables. The levels of rollups are among the names on offer. */
    public Catalog catalog() {
        return catalog;
    }

    /** Builds, lists, refreshes and drops rollups. */
    public Rollups rollups() {
        return rollups;
    }

    /** What runs the plans. */
    public Backend backend() {
        return site.backend();
    }

    /** The session properties that can be set. */
    public SessionProperties properties() {
        return planner.properties();
    }

    /** The table of this name, in any letter case. */
    public CatalogTable table(String name) {
        return catalog()
                .table(name)
                .or(() -> Names.find(name, catalog().namesOnOffer()).flatMap(catalog()::table))
                .orElseThrow(() -> new ReckonException(
                        Names.unknown("table", name, catalog().namesOnOffer())));
    }

    /** A query as it is written, over its tables as they are now. */
    public Query convert(SqlText query) {
        return new SqlFrontEnd(catalog()).convert(query);
    }

    /** Optimizes a query, after gathering whatever statistics its tables lack. */
    public Plan plan(Query query, Session session) {
        return DeepStack.call(query.text(), () -> planner.plan(query, session, new Cancellation()));
    }

    /**
     * Gathers the statistics of these tables, or with no names of all.
     *
     * @param verifyKeys also checks declared keys against every row, so that those that hold become facts
     */
    public List<AnalyzedTable> analyze(List<String> tables, boolean verifyKeys) {
        return planner.analyze(namedOrAll(tables), verifyKeys);
    }

    /** The statistics of some tables or, if none is named, of all; gathered first if need be. */
    public List<StatisticsView> statistics(List<String> tables) {
        return planner.views(namedOrAll(tables));
    }

    private List<CatalogTable> namedOrAll(List<String> tables) {
        List<String> names = tables.isEmpty() ? catalog().tableNames() : tables;
        return names.parallelStream().map(this::table).toList();
    }

    /** The key domains in which a table was last sampled. */
    public List<KeyDomain> domains(String table) {
        return planner.domains(table(table));
    }

    @Override
    public void close() {
        try (duckDb;
                site) {
            planner.close();
        }
    }

    Optional<Path> writableFolder() {
        return site.writableFolder();
    }

    Planner planner() {
        return planner;
    }
}
