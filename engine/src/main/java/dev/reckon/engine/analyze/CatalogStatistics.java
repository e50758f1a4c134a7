package dev.reckon.engine.analyze;

import dev.reckon.engine.analyze.read.TableReader;
import dev.reckon.engine.analyze.read.Workers;
import dev.reckon.engine.catalog.Catalog;
import dev.reckon.engine.catalog.CatalogTable;
import dev.reckon.engine.catalog.FileTable;
import dev.reckon.engine.embedded.EmbeddedDuckDb;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.stats.StatisticsProvider;
import dev.reckon.stats.store.DamagedStoreException;
import dev.reckon.stats.store.SectionFile;
import dev.reckon.stats.store.Store;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * The statistics of one catalog: it gathers them, stores them, and provides them. Its methods take snapshots of tables,
 * and call something a fact only if it is true of that very snapshot. Safe for many threads.
 */
public final class CatalogStatistics implements AutoCloseable {
    private final Catalog catalog;
    private final Store store;
    private final EmbeddedDuckDb duckDb;
    private final TableReader reader;
    private final Optional<Scanner> cluster;
    private final Consumer<String> messages;
    private final Map<String, KnownTable> known = new ConcurrentHashMap<>();
    /** The version at which each table could not be analyzed, so that not every statement tries again. */
    private final Map<String, String> failedVersions = new ConcurrentHashMap<>();

    /** Reads every table in this process. */
    public CatalogStatistics(
            Catalog catalog, Path folder, EmbeddedDuckDb duckDb, int threads, Consumer<String> messages) {
        this(catalog, folder, duckDb, threads, messages, Optional.empty());
    }

    /**
     * @param folder holds a folder of statistics for each catalog
     * @param threads how many read at once
     * @param messages takes warnings for the user
     * @param cluster reads the tables that it takes on
     */
    public CatalogStatistics(
            Catalog catalog,
            Path folder,
            EmbeddedDuckDb duckDb,
            int threads,
            Consumer<String> messages,
            Optional<Scanner> cluster) {
        this.cluster = cluster;
        this.catalog = catalog;
        this.store = new Store(folder).child(catalog.location());
        this.duckDb = duckDb;
        this.reader = new TableReader(duckDb, threads);
        this.messages = messages;
    }

    /**
     * Reads the tables' new and changed files, and all rows of tables in a database. Forgets files and tables that are
     * gone.
     *
     * @param verifyKeys also checks the declared keys of files against every row; those that hold become facts
     * @throws ReckonException for the first table that could not be analyzed, once the others have been
     */
    public synchronized List<AnalyzedTable> analyze(
            Collection<? extends CatalogTable> tables, boolean verifyKeys, Progress progress) {
        List<KnownTable> before = tables.stream().distinct().map(this::load).toList();
        List<TableAnalysis> analyses = before.stream()
                .filter(table -> !table.isCurrent() || Source.isWhole(table.sources()))
                .map(table -> analysisOf(table, table.file().filter(_ -> !Source.isWhole(table.sources()))))
                .toList();
        for (ReckonException failure : run(analyses, progress).values()) {
            throw failure;
        }
        Map<String, Integer> filesRead = new HashMap<>();
        analyses.forEach(
                each -> filesRead.put(each.table().name(), each.outdated().size()));
        try {
            store.retain(catalog.tableNames());
        } catch (IOException e) {
            throw cannotWrite(store, e);
        }
        return before.stream()
                .map(KnownTable::table)
                .map(table -> new AnalyzedTable(
                        table.name(),
                        known(table).rows(),
                        Source.isWhole(sourcesOf(table)) ? 0 : sourcesOf(table).size(),
                        filesRead.getOrDefault(table.name(), 0),
                        verifyKeys ? verifyKeys(table) : List.of()))
                .toList();
    }

    /**
     * Gathers what is missing or out of date for a statement's tables, and costs next to nothing if nothing is. A
     * table that cannot be analyzed gets a warning, as that costs only accuracy.
     */
    public void refresh(Collection<? extends CatalogTable> tables, Progress progress) {
        if (!covers(tables)) {
            readOutdated(tables, progress);
        }
    }

    /** Whether {@link #refresh} has nothing to read. */
    public boolean covers(Collection<? extends CatalogTable> tables) {
        return tables.stream().map(this::known).noneMatch(this::needsReading);
    }

    /** Statistics of these snapshots, from the store as it is. It reads none of their rows. */
    public StatisticsProvider provider(Collection<? extends CatalogTable> tables) {
        Map<String, KnownTable> byName = HashMap.newHashMap(tables.size());
        tables.forEach(table -> byName.put(table.name(), known(table)));
        return new SnapshotProvider(byName);
    }

    /** The {@link Versions version} of a snapshot, computed once. */
    public String versionOf(CatalogTable table) {
        return known(table).version();
    }

    /** What a snapshot's rows are read from, in order. */
    public List<Source> sourcesOf(CatalogTable table) {
        return known(table).sources();
    }

    /** What reads a table's rows. */
    public Scanner scannerOf(CatalogTable table) {
        return Stream.concat(cluster.stream(), Stream.of(new LocalScanner(reader)))
                .filter(scanner -> scanner.reads(table))
                .findFirst()
                .orElseThrow(() -> new ReckonException("Only a cluster can read " + table.name()));
    }

    /** Where all that is kept of a table goes. It is removed with the table. */
    public Store storeOf(String table) {
        return store.child(table);
    }

    /** A file of a table's store, unless it is absent, or is damaged: then it is removed, with a warning. */
    public Optional<SectionFile> readStored(String table, String file) {
        return readStored(table, storeOf(table), file);
    }

    private Optional<SectionFile> readStored(String table, Store holder, String file) {
        try {
            try {
                return holder.read(file);
            } catch (DamagedStoreException e) {
                messages.accept("The stored statistics of " + table + " (" + file
                        + ") are damaged and will be rebuilt: " + e.getMessage());
                holder.remove(file);
            }
        } catch (IOException e) {
            Workers.checkInterrupt();
            messages.accept("Cannot read the statistics of " + table + ": " + describe(e));
        }
        return Optional.empty();
    }

    public TableReader reader() {
        return reader;
    }

    @Override
    public void close() {
        reader.close();
    }

    static ReckonException cannotWrite(Store store, IOException failure) {
        return new ReckonException(
                "cannot write statistics to " + store.folder().getParent() + ": " + describe(failure), failure);
    }

    private static String describe(IOException failure) {
        return switch (failure) {
            case AccessDeniedException denied -> "no permission for " + denied.getFile();
            case FileAlreadyExistsException taken -> taken.getFile() + " is not a folder";
            default -> String.valueOf(failure.getMessage());
        };
    }

    private boolean needsReading(KnownTable table) {
        return !table.isCurrent()
                && !table.version().equals(failedVersions.get(table.table().name()));
    }

    private synchronized void readOutdated(Collection<? extends CatalogTable> tables, Progress progress) {
        List<TableAnalysis> analyses = tables.stream()
                .distinct()
                .map(this::known)
                .filter(this::needsReading)
                .map(table -> analysisOf(table, table.file()))
                .toList();
        Map<String, ReckonException> failures = run(analyses, progress);
        for (TableAnalysis analysis : analyses) {
            CatalogTable table = analysis.table();
            ReckonException failure = failures.get(table.name());
            if (failure != null) {
                failedVersions.put(table.name(), versionOf(table));
                messages.accept("Planning without fresh statistics of " + table.name() + ": " + failure.getMessage());
            }
        }
    }

    private TableAnalysis analysisOf(KnownTable table, Optional<SummaryFile> previous) {
        return new TableAnalysis(table.table(), table.sources(), previous, scannerOf(table.table()));
    }

    private Volumes volumesOf(String table) {
        return new Volumes(storeOf(table), (holder, volume) -> readStored(table, holder, volume));
    }

    private Map<String, ReckonException> run(List<TableAnalysis> analyses, Progress progress) {
        return new Analysis(analyses, progress).run(reader, store, this::volumesOf, (analysis, file) -> {
            KnownTable before = known(analysis.table());
            remember(new KnownTable(before.table(), before.sources(), Optional.of(file), before.verifiedKeys()));
        });
    }

    private List<AnalyzedTable.KeyCheck> verifyKeys(CatalogTable table) {
        if (!(table instanceof FileTable files) || files.files().isEmpty()) {
            return List.of();
        }
        KeyVerification verification = KeyVerification.run(files, catalog, duckDb);
        try {
            storeOf(table.name())
                    .write(VerifiedKeys.NAME, verification.holding().toSections());
        } catch (IOException e) {
            throw cannotWrite(store, e);
        }
        load(table);
        return verification.checks();
    }

    private KnownTable known(CatalogTable table) {
        KnownTable last = known.get(table.name());
        return last != null && (last.table() == table || last.table().equals(table)) ? last : load(table);
    }

    private KnownTable load(CatalogTable table) {
        return remember(new KnownTable(
                table,
                Source.of(table),
                readStored(table.name(), SummaryFile.NAME).map(file -> new SummaryFile(file, volumesOf(table.name()))),
                readStored(table.name(), VerifiedKeys.NAME)
                        .map(VerifiedKeys::of)
                        .orElse(VerifiedKeys.NONE)));
    }

    private KnownTable remember(KnownTable table) {
        known.put(table.table().name(), table);
        return table;
    }
}
