package dev.reckon.engine.analyze.linked;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toMap;

import com.google.common.collect.Sets;
import dev.reckon.engine.analyze.CatalogStatistics;
import dev.reckon.engine.analyze.Source;
import dev.reckon.engine.analyze.read.Workers;
import dev.reckon.engine.catalog.CatalogTable;
import dev.reckon.stats.TableName;
import dev.reckon.stats.linked.TableSample;
import dev.reckon.stats.linked.domain.KeyDomain;
import dev.reckon.stats.linked.domain.KeyDomains;
import dev.reckon.stats.linked.gather.Manifest;
import dev.reckon.stats.linked.gather.SampleGroup;
import dev.reckon.stats.linked.gather.SampleSource;
import dev.reckon.stats.linked.gather.Sampler;
import dev.reckon.stats.linked.gather.UniqueCheck;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Brings the samples of some tables up to date: finds their domains, and samples each group that has changed. */
final class SamplingRun {
    private final CatalogStatistics statistics;
    private final SampleFiles files;
    private final List<CatalogTable> tables;
    /** In order. */
    private final Set<String> names;

    private final SampleOptions options;
    private final int sampleRows;
    private final Map<TableName, CatalogSource> sources = new HashMap<>();

    SamplingRun(CatalogStatistics statistics, SampleFiles files, List<CatalogTable> tables, SampleOptions options) {
        this.statistics = statistics;
        this.files = files;
        this.tables = tables;
        this.names = tables.stream().map(CatalogTable::name).sorted().collect(toCollection(LinkedHashSet::new));
        this.options = options;
        sampleRows = options.rows()
                .orElseGet(() -> tables.stream()
                        .flatMap(table -> files.of(table.name()).stream())
                        .mapToInt(file -> file.header().sampleRows())
                        .filter(rows -> rows > 0)
                        .max()
                        .orElse(SampleOptions.DEFAULT_ROWS));
        for (CatalogTable table : tables) {
            if (sampleRowsOf(table) > 0) {
                CatalogSource.of(table, leftOutOf(table), statistics)
                        .ifPresent(source -> sources.put(source.name(), source));
            }
        }
    }

    /** Writes what differs. A thorough run overlooks no changed file, and reads a database's tables even if they seem unchanged. */
    void run(boolean thorough) {
        if (!thorough) {
            sources.replaceAll((name, source) -> source.overlookingFewChanges(versionsSampled(name)));
        }
        Map<String, Map<String, MemorySegment>> contents = new HashMap<>();
        boolean startOver = thorough && tables.stream().anyMatch(table -> Source.isWhole(statistics.sourcesOf(table)));
        try (Workers groups = statistics.reader().workers();
                Workers passes = statistics.reader().workers()) {
            Executor executor = task -> {
                var _ = passes.submit(Executors.callable(task)); // the task reports its own outcome
            };
            List<Future<Map<String, Map<String, MemorySegment>>>> results =
                    Manifest.of(List.copyOf(sources.values()), findDomains(), sampleRows).stream()
                            .map(manifest -> groups.submit(() -> contentsOf(manifest, startOver, executor)))
                            .toList();
            results.forEach(result -> contents.putAll(Workers.await(result)));
        } finally {
            statistics.reader().kept().clear();
        }
        for (CatalogTable table : tables) {
            Map<String, MemorySegment> sections = headerOf(table).with(contents.getOrDefault(table.name(), Map.of()));
            if (!isStored(table.name(), sections)) {
                files.write(table.name(), sections);
            }
        }
    }

    private Map<String, String> versionsSampled(TableName table) {
        return files.of(table.bare())
                .flatMap(SampleFile::manifest)
                .map(manifest -> manifest.tables().get(table))
                .map(Manifest.Table::partitions)
                .orElse(Map.of());
    }

    private List<KeyDomain> findDomains() {
        return KeyDomains.find(
                sources.values().stream().collect(toMap(SampleSource::name, SampleSource::estimates)),
                key -> UniqueCheck.isUnique(Objects.requireNonNull(sources.get(key.table())), key));
    }

    /** The sections of each table of a group. */
    private Map<String, Map<String, MemorySegment>> contentsOf(
            Manifest manifest, boolean startOver, Executor executor) {
        Optional<Map<String, SampleFile>> stored = startOver ? Optional.empty() : storedGroup(manifest);
        Optional<SampleFile> first = stored.map(group -> group.get(firstTable(manifest)));
        Optional<Manifest> before = first.flatMap(SampleFile::manifest);
        if (before.equals(Optional.of(manifest))) {
            return stored.orElseThrow().entrySet().stream()
                    .collect(toMap(Map.Entry::getKey, entry -> entry.getValue().sections()));
        }
        Sampler sampler = new Sampler(
                manifest,
                manifest.tables().keySet().stream()
                        .<SampleSource>map(sources::get)
                        .toList(),
                executor);
        SampleGroup group = before.filter(manifest::hasShapeOf)
                .flatMap(earlier -> SampleGroup.decode(
                        earlier,
                        first.flatMap(SampleFile::draws).orElseThrow(),
                        table -> files.of(table.bare()).orElseThrow().sample()))
                .map(sampler::refresh)
                .orElseGet(sampler::gather);
        return encode(group);
    }

    /** The files of a manifest's tables, if they were all written together. */
    private Optional<Map<String, SampleFile>> storedGroup(Manifest manifest) {
        Optional<SampleFile> first = files.of(firstTable(manifest));
        Map<String, SampleFile> group = new HashMap<>();
        for (TableName table : manifest.tables().keySet()) {
            files.of(table.bare())
                    .filter(file -> first.filter(file::sharesManifestWith).isPresent())
                    .ifPresent(file -> group.put(table.bare(), file));
        }
        return group.size() == manifest.tables().size() ? Optional.of(group) : Optional.empty();
    }

    private static Map<String, Map<String, MemorySegment>> encode(SampleGroup group) {
        MemorySegment manifest = MemorySegment.ofArray(group.manifest().encode());
        Map<String, Map<String, MemorySegment>> contents = new HashMap<>();
        for (TableName table : group.manifest().tables().keySet()) {
            Map<String, MemorySegment> sections = new HashMap<>();
            sections.put(SampleFile.MANIFEST, manifest);
            sections.put(
                    TableSample.SECTION,
                    MemorySegment.ofArray(group.sample(table).encode()));
            if (contents.isEmpty()) {
                sections.put(SampleFile.DRAWS, MemorySegment.ofArray(group.encodeDraws()));
            }
            contents.put(table.bare(), sections);
        }
        return contents;
    }

    private static String firstTable(Manifest manifest) {
        return manifest.tables().keySet().iterator().next().bare();
    }

    private boolean isStored(String table, Map<String, MemorySegment> sections) {
        Map<String, MemorySegment> stored =
                files.of(table).map(SampleFile::sections).orElse(Map.of());
        return stored.keySet().equals(sections.keySet())
                && stored.entrySet().stream()
                        .allMatch(section -> section.getValue().mismatch(sections.get(section.getKey())) < 0);
    }

    private SampleFile.Header headerOf(CatalogTable table) {
        Set<String> earlier = earlierHeader(table).map(SampleFile.Header::peers).orElse(Set.of());
        Set<String> peers = names.containsAll(earlier) ? names : new TreeSet<>(Sets.union(names, earlier));
        return new SampleFile.Header(statistics.versionOf(table), sampleRowsOf(table), leftOutOf(table), peers);
    }

    /** A table for which samples were turned off stays without, whatever it is joined with. */
    private int sampleRowsOf(CatalogTable table) {
        boolean off = options.rows().isEmpty()
                && earlierHeader(table)
                        .filter(header -> header.sampleRows() == 0)
                        .isPresent();
        return off ? 0 : sampleRows;
    }

    private List<String> leftOutOf(CatalogTable table) {
        return options.leftOutOf(table).orElseGet(() -> files.leftOutOf(table));
    }

    private Optional<SampleFile.Header> earlierHeader(CatalogTable table) {
        return files.of(table.name()).map(SampleFile::header);
    }
}
