package dev.reckon.engine;

import dev.reckon.engine.analyze.AnalyzedTable;
import dev.reckon.engine.analyze.CatalogStatistics;
import dev.reckon.engine.analyze.Progress;
import dev.reckon.engine.analyze.linked.LinkedSamples;
import dev.reckon.engine.analyze.show.StatisticsView;
import dev.reckon.engine.backend.Backend;
import dev.reckon.engine.backend.Rows;
import dev.reckon.engine.catalog.CatalogTable;
import dev.reckon.engine.embedded.EmbeddedDuckDb;
import dev.reckon.engine.layout.LaidOutTable;
import dev.reckon.engine.measure.Measurements;
import dev.reckon.engine.rollup.Rollups;
import dev.reckon.engine.rollup.offer.Offer;
import dev.reckon.engine.rollup.offer.TimeBinding;
import dev.reckon.engine.rollup.store.LevelTable;
import dev.reckon.engine.sql.Query;
import dev.reckon.optimizer.Optimizer;
import dev.reckon.optimizer.Plan;
import dev.reckon.optimizer.fetch.Fetcher;
import dev.reckon.optimizer.physical.JoinOptions;
import dev.reckon.optimizer.rollup.UseRollups;
import dev.reckon.optimizer.session.Session;
import dev.reckon.optimizer.session.SessionProperties;
import dev.reckon.stats.StatisticsProvider;
import dev.reckon.stats.linked.domain.KeyDomain;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.util.CompositeList;
import org.jspecify.annotations.Nullable;

/** The optimizer, joined to all that is known of one catalog's data. */
final class Planner implements AutoCloseable {
    /** A query over snapshots of its tables and their rollups. A plan that was made for one is right for an equal one. */
    record Request(RelNode rel, List<CatalogTable> tables, Offer offer, Session session) {}

    private final CatalogStatistics statistics;
    private final LinkedSamples samples;
    private final Rollups rollups;
    private final Backend backend;
    private final Optimizer optimizer;
    private final Measurements measurements;
    private final Progress progress;
    private final boolean usesLayouts;

    Planner(Site site, Rollups rollups, Settings settings, EmbeddedDuckDb duckDb) {
        Listener listener = settings.listener();
        this.statistics = new CatalogStatistics(
                site.catalog(),
                settings.statisticsFolder(),
                duckDb,
                Runtime.getRuntime().availableProcessors(),
                listener::warning,
                site.scanner());
        this.samples = new LinkedSamples(site.catalog(), statistics, settings.sampleOptions(), listener::warning);
        this.rollups = rollups;
        this.backend = site.backend();
        this.measurements = new Measurements(site.catalog(), backend, settings.statisticsFolder(), listener::warning);
        this.optimizer =
                measurements.addTo(Optimizer.builder()).target(backend.target()).build();
        this.usesLayouts = JoinOptions.appliesTo(backend.target());
        this.progress =
                (table, done, total) -> listener.progress("Analyzing " + table, (double) done / Math.max(1, total));
    }

    SessionProperties properties() {
        return optimizer.properties();
    }

    /** A plan for the query's snapshots of its tables, and for no others. */
    Plan plan(Query query, Session session, Cancellation cancellation) {
        return plan(request(query, List.of(), session), cancellation);
    }

    /** All that the plan for one run of a query depends on, as it is now. */
    Request request(Query query, List<? extends @Nullable Object> parameters, Session session) {
        Offer offer = session.get(UseRollups.USE_ROLLUPS) ? Offer.of(query.tables(), rollups::levelsOf) : Offer.NONE;
        RelNode rel = offer.isEmpty() || !session.get(Fetcher.FACTS_FROM_DATA)
                ? query.rel()
                : TimeBinding.apply(query.rel(), parameters, Instant.now());
        return new Request(rel, query.tables(), offer, session);
    }

    /**
     * Where a table with a rollup lacks statistics, a first plan shows whether they are needed. The optimizer's asking
     * for them would not: it asks too if only the ends of a time range are read from the table.
     */
    Plan plan(Request request, Cancellation cancellation) {
        Offer offer = request.offer();
        List<CatalogTable> known = List.copyOf(CompositeList.of(request.tables(), offer.tables()));
        if (!offer.isEmpty() && !isGathered(request.tables())) {
            gather(request.tables().stream()
                    .filter(table -> !offer.covers(table))
                    .toList());
            AtomicBoolean passedOver = new AtomicBoolean();
            Plan plan = optimize(request, stored(known), () -> passedOver.set(true), cancellation);
            if (!passedOver.get()) {
                return plan;
            }
        }
        return optimize(request, provider(known), () -> {}, cancellation);
    }

    /** The same, where nobody will look at the estimates. A {@link LoneScan} then makes do with the facts that are stored. */
    Plan planToRun(Request request, Cancellation cancellation) {
        if (usesLayouts || !LoneScan.is(request.rel())) {
            return plan(request, cancellation);
        }
        if (request.offer().isEmpty() && request.tables().stream().allMatch(LoneScan::isQuickToAnalyze)) {
            statistics.refresh(withoutLevels(request.tables()), progress);
        }
        List<CatalogTable> known =
                CompositeList.of(request.tables(), request.offer().tables());
        return optimize(request, statistics.provider(known), () -> {}, cancellation);
    }

    /** A plan that stays right whatever happens to the data. */
    Plan lastingPlan(Query query, Session session, Cancellation cancellation) {
        return plan(
                new Request(query.rel(), query.tables(), Offer.NONE, session.with(Fetcher.FACTS_FROM_DATA, false)),
                cancellation);
    }

    /** Runs a plan to its end, and then counts the rows that each of its operators really gives. */
    Map<RelNode, Long> measure(Plan plan, Session session, Cancellation cancellation) {
        long resultRows = 0;
        try (Rows rows = cancellation.watch(backend.run(plan.rel()))) {
            while (rows.next()) {
                resultRows++;
            }
        }
        return measurements.measure(plan.rel(), resultRows, session, cancellation::isCancelled);
    }

    List<AnalyzedTable> analyze(List<CatalogTable> named, boolean verifyKeys) {
        List<CatalogTable> tables = withoutLevels(named);
        List<AnalyzedTable> analyzed = statistics.analyze(tables, verifyKeys, progress);
        samples.analyze(tables);
        return analyzed.stream()
                .map(table -> LaidOutTable.report(table, tables))
                .toList();
    }

    List<StatisticsView> views(List<CatalogTable> tables) {
        StatisticsProvider provider = provider(tables);
        return tables.stream()
                .map(table -> new StatisticsView(table, provider, domains(table)))
                .toList();
    }

    List<KeyDomain> domains(CatalogTable table) {
        return samples.domainsOf(table.name());
    }

    @Override
    public void close() {
        statistics.close();
    }

    private Plan optimize(
            Request request, StatisticsProvider provider, Runnable passedOver, Cancellation cancellation) {
        return optimizer
                .withStatistics(provider)
                .withRollups(request.offer().provider(request.rel().getCluster(), passedOver))
                .optimize(request.rel(), request.session(), cancellation::isCancelled);
    }

    /** Gathers first what is missing or out of date. */
    private StatisticsProvider provider(List<CatalogTable> tables) {
        gather(tables);
        return stored(tables);
    }

    private boolean isGathered(List<CatalogTable> tables) {
        List<CatalogTable> gathered = withoutLevels(tables);
        return statistics.covers(gathered) && samples.cover(gathered);
    }

    private void gather(List<CatalogTable> tables) {
        List<CatalogTable> gathered = withoutLevels(tables);
        statistics.refresh(gathered, progress);
        if (usesLayouts) {
            LaidOutTable.verify(tables);
        }
        samples.refresh(gathered);
    }

    private StatisticsProvider stored(List<CatalogTable> tables) {
        return samples.attachTo(statistics.provider(tables));
    }

    /** A level of a rollup declares its figures. */
    private static List<CatalogTable> withoutLevels(List<CatalogTable> tables) {
        return tables.stream().filter(table -> !(table instanceof LevelTable)).toList();
    }
}
