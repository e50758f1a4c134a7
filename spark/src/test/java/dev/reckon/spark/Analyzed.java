package dev.reckon.spark;

import dev.reckon.engine.analyze.AnalyzedTable;
import dev.reckon.engine.analyze.CatalogStatistics;
import dev.reckon.engine.analyze.Progress;
import dev.reckon.engine.analyze.Scanner;
import dev.reckon.engine.analyze.linked.LinkedSamples;
import dev.reckon.engine.analyze.linked.SampleOptions;
import dev.reckon.engine.catalog.Catalog;
import dev.reckon.engine.catalog.CatalogTable;
import dev.reckon.engine.catalog.folder.FolderCatalog;
import dev.reckon.engine.embedded.DuckDbText;
import dev.reckon.engine.embedded.EmbeddedDuckDb;
import dev.reckon.engine.sql.Query;
import dev.reckon.engine.sql.SqlFrontEnd;
import dev.reckon.optimizer.Optimizer;
import dev.reckon.optimizer.session.Session;
import dev.reckon.spark.analyze.SparkScanner;
import dev.reckon.spark.catalog.SparkTable;
import dev.reckon.stats.Attachment;
import dev.reckon.stats.Partition;
import dev.reckon.stats.StatisticsProvider;
import dev.reckon.stats.StatisticsRequest;
import dev.reckon.stats.TableName;
import dev.reckon.stats.TableStatistics;
import dev.reckon.stats.linked.TableSample;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.TableScan;
import org.apache.spark.sql.SparkSession;

/** A catalog with its statistics and samples, as a planner would have them. */
public final class Analyzed implements AutoCloseable {
    public final Catalog catalog;
    public final CatalogStatistics statistics;
    public final LinkedSamples samples;
    private final EmbeddedDuckDb duckDb = new EmbeddedDuckDb();

    private Analyzed(Function<EmbeddedDuckDb, Catalog> opener, Path store, Optional<Scanner> cluster) {
        Consumer<String> noWarnings = warning -> {
            throw new AssertionError(warning);
        };
        catalog = opener.apply(duckDb);
        statistics = new CatalogStatistics(
                catalog, store, duckDb, Runtime.getRuntime().availableProcessors(), noWarnings, cluster);
        samples = new LinkedSamples(catalog, statistics, SampleOptions.AS_BEFORE, noWarnings);
    }

    /** A local folder, read by the scanner where that takes it on. */
    public static Analyzed folder(Path folder, Path store, Optional<Scanner> cluster) {
        return new Analyzed(duckDb -> new FolderCatalog(folder, duckDb), store, cluster);
    }

    public static Analyzed onSpark(SparkSession spark, Catalog catalog, Path store) {
        return new Analyzed(_ -> catalog, store, Optional.of(new SparkScanner(spark)));
    }

    /** Writes the rows of a DuckDB query as Parquet. */
    public static void parquet(Path target, String query, String... options) throws IOException, SQLException {
        Files.createDirectories(target.getParent());
        try (EmbeddedDuckDb writer = new EmbeddedDuckDb(1);
                Connection connection = writer.connect();
                Statement statement = connection.createStatement()) {
            statement.execute("COPY (%s) TO %s (%s)"
                    .formatted(
                            query,
                            DuckDbText.literal(target.toString()),
                            Stream.concat(Stream.of("FORMAT parquet"), Stream.of(options))
                                    .collect(Collectors.joining(", "))));
        }
    }

    public CatalogTable table(String name) {
        return catalog.table(name).orElseThrow();
    }

    public List<CatalogTable> tables() {
        return catalog.tableNames().stream().map(this::table).toList();
    }

    /** Gathers the column statistics of some tables, and says what it did for each. */
    public List<String> summarize(List<CatalogTable> tables) {
        return statistics.analyze(tables, false, Progress.NONE).stream()
                .map(AnalyzedTable::describe)
                .toList();
    }

    public String summarize(String table) {
        return summarize(List.of(table(table))).getFirst();
    }

    /** Gathers everything of every table. */
    public List<String> analyze() {
        List<CatalogTable> tables = tables();
        List<String> done = summarize(tables);
        samples.analyze(tables);
        return done;
    }

    /** For a table as it is now, with no refresh. */
    public StatisticsProvider provider(String table) {
        return samples.attachTo(statistics.provider(List.of(table(table))));
    }

    public TableStatistics of(String table) {
        return provider(table)
                .statistics(StatisticsRequest.wholeTable(TableName.of(table), Set.of()))
                .orElseThrow();
    }

    public List<Partition> partitions(String table) {
        return provider(table).partitions(TableName.of(table), Set.of());
    }

    public TableSample sample(String table) {
        return provider(table)
                .attachment(TableName.of(table), new Attachment<>(TableSample.SECTION, TableSample::decode))
                .orElseThrow();
    }

    /** The first scan of the plan for a query. */
    public TableScan scanOf(String sql) {
        Query query = new SqlFrontEnd(catalog).convert(sql);
        RelNode node = Optimizer.builder()
                .statistics(statistics.provider(query.tables()))
                .build()
                .optimize(query.rel(), Session.defaults())
                .rel();
        while (!(node instanceof TableScan scan)) {
            node = node.getInput(0);
        }
        return scan;
    }

    /** The rows that such a scan reads, as text. */
    public List<String> scanned(SparkSession spark, String sql) {
        TableScan scan = scanOf(sql);
        return scan.getTable().unwrap(SparkTable.class).rows(spark, scan).collectAsList().stream()
                .map(row -> row.mkString("|"))
                .toList();
    }

    @Override
    public void close() {
        statistics.close();
        duckDb.close();
    }
}
