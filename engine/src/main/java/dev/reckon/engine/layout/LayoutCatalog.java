package dev.reckon.engine.layout;

import dev.reckon.engine.catalog.Catalog;
import dev.reckon.engine.catalog.CatalogTable;
import dev.reckon.engine.catalog.FileTable;
import dev.reckon.engine.embedded.EmbeddedDuckDb;
import dev.reckon.stats.store.Store;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** A catalog in which each table that is declared to be bucketed or sorted is a {@link LaidOutTable}. */
public final class LayoutCatalog implements Catalog {
    private final Catalog catalog;
    private final Verifier verifier;
    private final Map<String, LaidOutTable> latest = new ConcurrentHashMap<>();

    /** Keeps what it verifies in a folder of statistics. */
    public LayoutCatalog(Catalog catalog, Path statistics, Consumer<String> warnings) {
        this.catalog = catalog;
        this.verifier = new Verifier(new Store(statistics).child(catalog.location()), new EmbeddedDuckDb(1), warnings);
    }

    @Override
    public String location() {
        return catalog.location();
    }

    @Override
    public List<String> tableNames() {
        return catalog.tableNames();
    }

    @Override
    public List<String> namesOnOffer() {
        return catalog.namesOnOffer();
    }

    @Override
    public Optional<String> find(String written) {
        return catalog.find(written);
    }

    @Override
    public Optional<String> nameIn(String schema, String table) {
        return catalog.nameIn(schema, table);
    }

    @Override
    public Optional<CatalogTable> table(String name) {
        return catalog.table(name)
                .map(table -> table instanceof FileTable files && declaresLayout(files) ? laidOut(files) : table);
    }

    @Override
    public void close() {
        try (catalog) {
            verifier.duckDb().close();
        }
    }

    private static boolean declaresLayout(FileTable table) {
        Map<String, List<String>> options = table.declaredOptions();
        return options.containsKey(Layout.BUCKETED_BY) || options.containsKey(Layout.SORTED_BY);
    }

    private LaidOutTable laidOut(FileTable table) {
        return latest.compute(
                table.name(),
                (_, last) -> (last != null && last.plain().equals(table)) ? last : new LaidOutTable(table, verifier));
    }
}
