package dev.reckon.tests.estimate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckon.engine.analyze.CatalogStatistics;
import dev.reckon.engine.analyze.Progress;
import dev.reckon.engine.catalog.CatalogTable;
import dev.reckon.engine.catalog.folder.FolderCatalog;
import dev.reckon.engine.embedded.EmbeddedDuckDb;
import dev.reckon.optimizer.estimate.ColumnEstimate;
import dev.reckon.optimizer.estimate.Estimator;
import dev.reckon.optimizer.estimate.RowEstimate;
import dev.reckon.optimizer.estimate.Selectivity;
import dev.reckon.optimizer.interpret.Interpreter;
import dev.reckon.optimizer.interpret.range.FunctionBounds;
import dev.reckon.optimizer.planning.Planning;
import dev.reckon.optimizer.rewrite.Normalizer;
import dev.reckon.optimizer.rewrite.RuleEngine;
import dev.reckon.optimizer.session.Session;
import dev.reckon.optimizer.target.Capability;
import dev.reckon.optimizer.target.Target;
import dev.reckon.stats.StatisticsRequest;
import dev.reckon.stats.TableName;
import dev.reckon.stats.TableStatistics;
import dev.reckon.testing.TestCatalog;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.TableScan;

/** The formulas alone over a test catalog: no samples, no facts, and the joins as they are written. */
final class Formulas implements AutoCloseable {
    private final TestCatalog catalog;
    private final TestCatalog store = new TestCatalog();
    private final EmbeddedDuckDb duckDb = new EmbeddedDuckDb(1);
    private final CatalogStatistics statistics;
    private final Map<String, TableStatistics> fetched = new HashMap<>();
    private final Planning planning =
            new Planning(Session.defaults(), Target.named("test").withCapabilities(Capability.MARK_JOIN));

    Formulas(TestCatalog catalog) {
        this.catalog = catalog;
        this.statistics =
                new CatalogStatistics(new FolderCatalog(catalog.folder(), duckDb), store.folder(), duckDb, 1, _ -> {});
    }

    TestCatalog catalog() {
        return catalog;
    }

    Estimator estimator() {
        return new Estimator(
                planning, this::statisticsOf, FunctionBounds.STANDARD, Interpreter.forEstimates(), List.of());
    }

    RelNode normalized(String sql) {
        return new Normalizer(List.of()).normalize(catalog.convert(sql), new RuleEngine(planning));
    }

    double rows(String sql) {
        return estimator().rows(normalized(sql)).rows();
    }

    Selectivity selectivity(String table, String condition) {
        Project project = (Project) catalog.convert("SELECT " + condition + ", 0 FROM " + table);
        return estimator().selectivity(project.getInput(), project.getProjects().getFirst());
    }

    void assertRowsWithin(double factor, String sql) {
        double actual = Math.max(1, number("SELECT count(*) FROM (" + sql + ") q"));
        assertThat(rows(sql))
                .as("estimate for %.0f rows of %s", actual, sql)
                .isBetween(actual / factor, actual * factor);
    }

    double number(String sql) {
        return ((Number) Objects.requireNonNull(
                        catalog.asWritten(sql).rows().getFirst().getFirst()))
                .doubleValue();
    }

    /** Every figure of every operator is a finite number within its limits. */
    static void assertSane(RelNode rel, Estimator estimator) {
        rel.getInputs().forEach(input -> assertSane(input, estimator));
        RowEstimate rows = estimator.rows(rel);
        assertThat(rows.rows()).isBetween(rows.source() == RowEstimate.Source.FACT ? 0.0 : 1.0, RowEstimate.MAX_ROWS);
        for (int field = 0; field < rel.getRowType().getFieldCount(); field++) {
            ColumnEstimate column = estimator.column(rel, field);
            assertThat(column.nullFraction()).isBetween(0.0, 1.0);
            assertThat(column.distinct()).isBetween(0.0, Math.max(1, rows.rows()));
            assertThat(column.width()).isBetween(0.0, 1e9);
            assertThat(column.describe()).doesNotContain("NaN distinct");
        }
    }

    private TableStatistics statisticsOf(TableScan scan) {
        CatalogTable table = scan.getTable().unwrapOrThrow(CatalogTable.class);
        return fetched.computeIfAbsent(table.name(), name -> {
            statistics.refresh(List.of(table), Progress.NONE);
            StatisticsRequest request =
                    StatisticsRequest.wholeTable(TableName.of(name), Set.copyOf(table.columnNames()));
            return statistics.provider(List.of(table)).statistics(request).orElseThrow();
        });
    }

    @Override
    public void close() {
        statistics.close();
        duckDb.close();
        store.close();
        catalog.close();
    }
}
