package dev.reckon.engine.layout;

import dev.reckon.engine.catalog.Catalog;
import dev.reckon.engine.catalog.CatalogTable;
import dev.reckon.engine.catalog.FileTable;
import dev.reckon.engine.catalog.folder.FolderCatalog;
import dev.reckon.engine.catalog.tpch.GeneratedTable;
import dev.reckon.engine.error.ReckonException;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ObjDoubleConsumer;
import java.util.stream.Stream;

/**
 * The TPC-H tables, and two more forms of the four that join on their first key: {@code orders_bs} is bucketed and
 * sorted, and {@code orders_b} is bucketed alike but shuffled. Each is written when it is first asked for.
 */
public final class TpchLayouts implements Catalog {
    private static final String SORTED = "_bs";
    private static final String SHUFFLED = "_b";
    private static final int BUCKETS = 32;
    private static final Map<String, List<String>> KEYS = Map.of(
            "orders", List.of("o_orderkey"),
            "lineitem", List.of("l_orderkey", "l_linenumber"),
            "part", List.of("p_partkey"),
            "partsupp", List.of("ps_partkey", "ps_suppkey"));
    private static final List<String> NAMES = KEYS.keySet().stream()
            .flatMap(table -> Stream.of(table + SORTED, table + SHUFFLED))
            .toList();

    private final FolderCatalog tpch;
    private final ObjDoubleConsumer<String> progress;
    private final Set<String> checked = ConcurrentHashMap.newKeySet();

    /** Tells {@code progress} of each table that it writes, and of the share that is done. */
    public TpchLayouts(FolderCatalog tpch, ObjDoubleConsumer<String> progress) {
        this.tpch = tpch;
        this.progress = progress;
    }

    @Override
    public String location() {
        return tpch.location();
    }

    @Override
    public List<String> tableNames() {
        return tpch.tableNames();
    }

    @Override
    public List<String> namesOnOffer() {
        return Stream.concat(tableNames().stream(), NAMES.stream())
                .distinct()
                .sorted()
                .toList();
    }

    @Override
    public Optional<String> nameIn(String schema, String table) {
        return tpch.nameIn(schema, table);
    }

    @Override
    public Optional<CatalogTable> table(String name) {
        if (NAMES.contains(name) && !(checked.contains(name) && tpch.table(name).isPresent())) {
            generateUnlessWhole(name);
            checked.add(name);
        }
        return tpch.table(name);
    }

    @Override
    public void close() {
        tpch.close();
    }

    private synchronized void generateUnlessWhole(String name) {
        GeneratedTable table = new GeneratedTable(tpch.folder().resolve(name));
        try {
            if (Files.exists(table.folder()) && !table.isWhole()) {
                table.discard();
            }
            if (!Files.exists(table.folder())) {
                progress.accept(name, 0);
                write(name);
                table.seal();
                progress.accept(name, 1);
            }
        } catch (IOException e) {
            throw ReckonException.ofFile(table.folder(), e);
        } catch (ReckonException e) {
            // Another process may have been quicker, with the same rows.
            if (tpch.table(name).isEmpty()) {
                throw e;
            }
        }
    }

    private void write(String name) {
        String base = name.substring(0, name.lastIndexOf('_'));
        List<String> keys = KEYS.getOrDefault(base, List.of());
        Map<String, List<String>> options = new TreeMap<>();
        options.put(Layout.BUCKETED_BY, keys.subList(0, 1));
        options.put(Layout.BUCKET_COUNT, List.of(String.valueOf(BUCKETS)));
        if (name.endsWith(SORTED)) {
            options.put(Layout.SORTED_BY, keys);
        }
        FileTable source = (FileTable) tpch.table(base).orElseThrow();
        new TableWriter(tpch.folder(), name, options).copyShuffled(source);
    }
}
