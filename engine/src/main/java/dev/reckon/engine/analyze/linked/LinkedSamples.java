package dev.reckon.engine.analyze.linked;

import dev.reckon.engine.analyze.CatalogStatistics;
import dev.reckon.engine.analyze.Progress;
import dev.reckon.engine.analyze.read.Workers;
import dev.reckon.engine.catalog.Catalog;
import dev.reckon.engine.catalog.CatalogTable;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.stats.Attachment;
import dev.reckon.stats.Partition;
import dev.reckon.stats.StatisticsProvider;
import dev.reckon.stats.StatisticsRequest;
import dev.reckon.stats.TableName;
import dev.reckon.stats.TableStatistics;
import dev.reckon.stats.linked.TableSample;
import dev.reckon.stats.linked.domain.KeyDomain;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * The linked samples of one catalog. They follow its column statistics, so call each method after its namesake there.
 * Safe for many threads.
 */
public final class LinkedSamples {
    private final Catalog catalog;
    private final CatalogStatistics statistics;
    private final SampleOptions options;
    private final Consumer<String> messages;
    private final SampleFiles files;

    /** The versions of the sets of tables that could not be sampled, so that not every statement tries again. */
    private final Set<List<String>> failed = new HashSet<>();

    /** Keeps the samples beside the statistics, and gives warnings for the user to {@code messages}. */
    public LinkedSamples(
            Catalog catalog, CatalogStatistics statistics, SampleOptions options, Consumer<String> messages) {
        this.catalog = catalog;
        this.statistics = statistics;
        this.options = options;
        this.messages = messages;
        this.files = new SampleFiles(statistics, messages);
    }

    /**
     * Samples some tables, with those to which they were linked before. Of files, it reads only what has changed.
     *
     * @throws ReckonException if a table cannot be read, or a column to leave out does not exist
     */
    public synchronized void analyze(Collection<? extends CatalogTable> tables) {
        checkNames();
        files.reopen();
        new SamplingRun(statistics, files, withLinkedTables(tables), options).run(true);
    }

    /**
     * Sees to it that a statement's tables have current samples that are linked with each other. It costs next to
     * nothing if they do, and never reads a table that neither is among them nor was linked to one before. A failure
     * gives a warning, as it costs only accuracy.
     */
    public void refresh(Collection<? extends CatalogTable> tables) {
        if (!cover(tables)) {
            catchUp(tables);
        }
    }

    /** Whether {@link #refresh} has nothing to read. */
    public boolean cover(Collection<? extends CatalogTable> tables) {
        return files.cover(tables, options);
    }

    /** A provider that also has each table's sample as an attachment. */
    public StatisticsProvider attachTo(StatisticsProvider provider) {
        return new WithSamples(provider, files);
    }

    /** The domains in which a table has a key, as they were when it was last sampled. */
    public List<KeyDomain> domainsOf(String table) {
        return files.of(table).flatMap(SampleFile::manifest).stream()
                .flatMap(manifest -> manifest.domains().stream())
                .filter(domain -> domain.members().stream()
                        .anyMatch(member -> member.table().bare().equals(table)))
                .toList();
    }

    private synchronized void catchUp(Collection<? extends CatalogTable> tables) {
        List<String> versions =
                tables.stream().map(statistics::versionOf).sorted().toList();
        if (failed.contains(versions)) {
            return;
        }
        checkNames();
        files.reopen();
        try {
            if (!files.cover(tables, options)) {
                new SamplingRun(statistics, files, withLinkedTables(tables), options).run(false);
            }
        } catch (ReckonException e) {
            Workers.checkInterrupt();
            failed.add(versions);
            messages.accept("Planning without fresh samples: " + e.getMessage());
        }
    }

    /** A misspelt name would leave in what was meant to stay out. */
    private void checkNames() {
        for (String name : options.leftOut().orElse(List.of())) {
            boolean exists = catalog.tableNames().stream()
                    .flatMap(table -> readable(table).stream())
                    .anyMatch(table ->
                            !SampleOptions.columnsNamed(List.of(name), table).isEmpty());
            if (!exists) {
                throw new ReckonException("Cannot leave " + name + " out of the samples: no table has that column");
            }
        }
    }

    private List<CatalogTable> withLinkedTables(Collection<? extends CatalogTable> tables) {
        Map<String, CatalogTable> byName = new TreeMap<>();
        tables.forEach(table -> byName.put(table.name(), table));
        List<CatalogTable> linked = tables.stream()
                .flatMap(table -> files.groupOf(table.name()).stream())
                .distinct()
                .filter(name -> !byName.containsKey(name))
                .flatMap(name -> readable(name).stream())
                .toList();
        statistics.refresh(linked, Progress.NONE);
        linked.forEach(table -> byName.put(table.name(), table));
        return List.copyOf(byName.values());
    }

    /** A table that was not asked for and cannot be read just leaves its group. */
    private Optional<CatalogTable> readable(String table) {
        try {
            return catalog.table(table);
        } catch (ReckonException e) {
            messages.accept("Sampling without " + table + ": " + e.getMessage());
            return Optional.empty();
        }
    }

    private record WithSamples(StatisticsProvider provider, SampleFiles files) implements StatisticsProvider {
        @Override
        public Optional<TableStatistics> statistics(StatisticsRequest request) {
            return provider.statistics(request);
        }

        @Override
        public List<Partition> partitions(TableName table, Set<String> columns) {
            return provider.partitions(table, columns);
        }

        @Override
        public <T> Optional<T> attachment(TableName table, Attachment<T> attachment) {
            return attachment.name().equals(TableSample.SECTION)
                    ? files.of(table.bare()).flatMap(file -> file.attachment(attachment))
                    : provider.attachment(table, attachment);
        }

        @Override
        public boolean mayBlock() {
            return provider.mayBlock();
        }
    }
}
