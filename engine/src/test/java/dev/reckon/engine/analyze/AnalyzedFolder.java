package dev.reckon.engine.analyze;

import dev.reckon.engine.analyze.show.StatisticsView;
import dev.reckon.engine.catalog.Catalog;
import dev.reckon.engine.catalog.CatalogTable;
import dev.reckon.engine.catalog.folder.FolderCatalog;
import dev.reckon.engine.embedded.DuckDbText;
import dev.reckon.engine.embedded.EmbeddedDuckDb;
import dev.reckon.stats.StatisticsProvider;
import dev.reckon.stats.StatisticsRequest;
import dev.reckon.stats.TableName;
import dev.reckon.stats.TableStatistics;
import dev.reckon.stats.linked.domain.KeyDomain;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A folder of data and a store of its statistics, both within a test's own folder. */
public final class AnalyzedFolder implements AutoCloseable {
    public final EmbeddedDuckDb duckDb = new EmbeddedDuckDb();
    public final List<String> messages = new ArrayList<>();
    public final Path data;
    public final Path store;
    public final Catalog catalog;
    public final CatalogStatistics statistics;

    public AnalyzedFolder(Path root) throws IOException {
        this(root, "store", 2);
    }

    public AnalyzedFolder(Path root, String storeName, int threads) throws IOException {
        data = Files.createDirectories(root.resolve("data"));
        store = root.resolve(storeName);
        catalog = new FolderCatalog(data, duckDb);
        statistics = new CatalogStatistics(catalog, store, duckDb, threads, messages::add);
    }

    public Path text(String name, String contents) throws IOException {
        return Files.writeString(newFile(name), contents);
    }

    public Path parquet(String name, String query, String... options) throws IOException, SQLException {
        Path file = newFile(name);
        try (Connection connection = duckDb.connect();
                Statement statement = connection.createStatement()) {
            statement.execute("COPY (" + query + ") TO " + DuckDbText.literal(file.toString()) + " (FORMAT parquet"
                    + String.join(
                            "",
                            Arrays.stream(options).map(option -> ", " + option).toList()) + ")");
        }
        return file;
    }

    public List<CatalogTable> tables() {
        return catalog.tableNames().stream().map(this::table).toList();
    }

    public CatalogTable table(String name) {
        return catalog.table(name).orElseThrow();
    }

    public List<AnalyzedTable> analyze() {
        return statistics.analyze(tables(), false, Progress.NONE);
    }

    /** For the tables as they are now, with no refresh. */
    public StatisticsProvider provider() {
        return statistics.provider(tables());
    }

    public TableStatistics of(String table) {
        return provider()
                .statistics(StatisticsRequest.wholeTable(TableName.of(table), Set.of()))
                .orElseThrow();
    }

    public StatisticsView view(String table, KeyDomain... domains) {
        return new StatisticsView(table(table), provider(), List.of(domains));
    }

    public List<Path> storedFiles() throws IOException {
        try (Stream<Path> all = Files.walk(store)) {
            return all.filter(Files::isRegularFile).sorted().toList();
        }
    }

    @Override
    public void close() {
        statistics.close();
        duckDb.close();
    }

    private Path newFile(String name) throws IOException {
        Files.createDirectories(data.resolve(name).getParent());
        return data.resolve(name);
    }
}
