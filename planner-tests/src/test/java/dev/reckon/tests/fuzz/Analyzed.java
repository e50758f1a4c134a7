package dev.reckon.tests.fuzz;

import dev.reckon.engine.analyze.CatalogStatistics;
import dev.reckon.engine.analyze.Progress;
import dev.reckon.engine.analyze.linked.LinkedSamples;
import dev.reckon.engine.analyze.linked.SampleOptions;
import dev.reckon.engine.backend.Backend;
import dev.reckon.engine.catalog.Catalog;
import dev.reckon.engine.catalog.CatalogTable;
import dev.reckon.engine.embedded.EmbeddedDuckDb;
import dev.reckon.engine.layout.LaidOutTable;
import dev.reckon.engine.measure.Measurements;
import dev.reckon.engine.sql.Query;
import dev.reckon.engine.sql.SqlFrontEnd;
import dev.reckon.optimizer.Optimizer;
import dev.reckon.optimizer.Plan;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A catalog with the statistics that it had when it was analyzed. Unlike the engine it never refreshes them, so that
 * stale ones reach the optimizer, and it looks at each table once only.
 */
final class Analyzed implements Catalog {
    private final Catalog catalog;
    private final Path store;
    private final CatalogStatistics statistics;
    private final LinkedSamples samples;
    private final Map<String, Optional<CatalogTable>> snapshots = new HashMap<>();
    private final List<String> names;

    Analyzed(Catalog catalog, Database database, Path store, EmbeddedDuckDb duckDb) {
        this.catalog = catalog;
        this.store = store;
        this.names = catalog.tableNames();
        this.statistics = new CatalogStatistics(catalog, store, duckDb, 1, _ -> {});
        this.samples = new LinkedSamples(catalog, statistics, SampleOptions.ofRows(database.sampleRows()), _ -> {});
        List<CatalogTable> tables =
                names.stream().map(name -> catalog.table(name).orElseThrow()).toList();
        statistics.analyze(tables, database.verifyKeys(), Progress.NONE);
        samples.analyze(tables);
    }

    Query convert(String sql) {
        return new SqlFrontEnd(this).convert(sql);
    }

    Optimizer optimizer(Backend backend, Tuning tuning) {
        Optimizer.Builder builder = new Measurements(this, backend, store, _ -> {})
                .addTo(Optimizer.builder())
                .target(tuning.distort(backend.target()));
        return (tuning.estimates() == 0 ? builder : builder.estimates(new ArbitraryEstimates(tuning.estimates())))
                .build();
    }

    Plan plan(Query query, Backend backend, Tuning tuning) {
        LaidOutTable.verify(query.tables());
        return optimizer(backend, tuning)
                .withStatistics(samples.attachTo(statistics.provider(query.tables())))
                .optimize(query.rel(), tuning.session());
    }

    @Override
    public String location() {
        return catalog.location();
    }

    @Override
    public List<String> tableNames() {
        return names;
    }

    @Override
    public Optional<CatalogTable> table(String name) {
        return snapshots.computeIfAbsent(name, catalog::table);
    }

    @Override
    public boolean hasOpaqueTypes() {
        return catalog.hasOpaqueTypes();
    }

    @Override
    public void close() {
        try (catalog) {
            statistics.close();
        }
    }
}
