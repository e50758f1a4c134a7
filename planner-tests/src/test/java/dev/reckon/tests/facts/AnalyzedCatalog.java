package dev.reckon.tests.facts;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.reckon.engine.analyze.CatalogStatistics;
import dev.reckon.engine.analyze.Progress;
import dev.reckon.engine.backend.duckdb.DuckDbBackend;
import dev.reckon.engine.catalog.Catalog;
import dev.reckon.engine.catalog.CatalogTable;
import dev.reckon.engine.catalog.folder.FolderCatalog;
import dev.reckon.engine.embedded.EmbeddedDuckDb;
import dev.reckon.optimizer.Optimizer;
import dev.reckon.optimizer.Plan;
import dev.reckon.optimizer.explain.ExplainFormat;
import dev.reckon.optimizer.session.Session;
import dev.reckon.optimizer.target.Target;
import dev.reckon.stats.StatisticsProvider;
import dev.reckon.testing.TestCatalog;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;

/** Tables that were analyzed once, with their keys verified. Files that change afterwards are not read again. */
final class AnalyzedCatalog implements AutoCloseable {
    private final TestCatalog tables;
    private final EmbeddedDuckDb duckDb = new EmbeddedDuckDb(1);
    private final Catalog catalog;
    private final CatalogStatistics statistics;
    private final Target target;

    AnalyzedCatalog(TestCatalog tables) {
        this.tables = tables;
        this.catalog = new FolderCatalog(tables.folder(), duckDb);
        this.statistics =
                new CatalogStatistics(catalog, tables.folder().resolveSibling("verified"), duckDb, 1, _ -> {});
        try (DuckDbBackend backend = new DuckDbBackend()) {
            this.target = backend.target();
        }
        statistics.analyze(snapshots(), true, Progress.NONE);
    }

    TestCatalog tables() {
        return tables;
    }

    Optimizer.Builder optimizer() {
        return Optimizer.builder().statistics(provider()).target(target);
    }

    StatisticsProvider provider() {
        return statistics.provider(snapshots());
    }

    Plan plan(String sql, Session session) {
        return optimizer().build().optimize(tables.convert(sql), session);
    }

    @CanIgnoreReturnValue
    Plan assertRight(String sql, Session session) {
        RelNode query = tables.convert(sql);
        Plan plan = optimizer().build().optimize(query, session);
        assertThat(tables.run(plan.rel()).differenceFrom(tables.run(query)))
                .as(() -> sql + "\n" + session + "\n" + plan.explain(ExplainFormat.TEXT))
                .isEmpty();
        return plan;
    }

    /** The nodes of a plan that are of some class, from the top down. */
    static <T extends RelNode> List<T> nodes(RelNode plan, Class<T> kind) {
        List<T> found = new ArrayList<>();
        if (kind.isInstance(plan)) {
            found.add(kind.cast(plan));
        }
        plan.getInputs().forEach(input -> found.addAll(nodes(input, kind)));
        return found;
    }

    private List<CatalogTable> snapshots() {
        return catalog.tableNames().stream()
                .<CatalogTable>map(name -> catalog.table(name).orElseThrow())
                .toList();
    }

    @Override
    public void close() {
        try (tables;
                duckDb) {
            statistics.close();
        }
    }
}
