package dev.reckon.engine.analyze.linked;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Maps;
import dev.reckon.engine.analyze.CatalogStatistics;
import dev.reckon.engine.catalog.CatalogTable;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.stats.TableName;
import dev.reckon.stats.store.DamagedStoreException;
import dev.reckon.stats.store.Store;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.function.Consumer;

/** The sample files of a catalog's tables, each opened once. Safe for many threads. */
final class SampleFiles {
    /** Repeats a header's list of the columns left out, so that losing a sample does not bring them back. */
    private static final String UNSAMPLED = "unsampled";

    private final CatalogStatistics statistics;
    private final Consumer<String> warnings;
    private final Map<String, Optional<SampleFile>> opened = new ConcurrentHashMap<>();
    private final ConcurrentMap<ByteBuffer, Set<String>> peers = new ConcurrentHashMap<>();

    SampleFiles(CatalogStatistics statistics, Consumer<String> warnings) {
        this.warnings = warnings;
        this.statistics = statistics;
    }

    Optional<SampleFile> of(String table) {
        return opened.computeIfAbsent(
                table, _ -> statistics.readStored(table, SampleFile.NAME).map(file -> new SampleFile(file, peers)));
    }

    /** The tables that were sampled with this one, itself included. */
    List<String> groupOf(String table) {
        return of(table)
                .flatMap(SampleFile::manifest)
                .map(manifest ->
                        manifest.tables().keySet().stream().map(TableName::bare).toList())
                .orElse(List.of(table));
    }

    /** The columns that were left out last time. If that can no longer be told, all are. */
    List<String> leftOutOf(CatalogTable table) {
        Optional<SampleFile> sample = of(table.name());
        try {
            return sample.isPresent()
                    ? sample.get().header().leftOut()
                    : statistics
                            .storeOf(table.name())
                            .read(UNSAMPLED)
                            .map(file -> List.copyOf(file.sectionNames()))
                            .orElse(List.of());
        } catch (DamagedStoreException _) {
            warnings.accept("The list of the unsampled columns of " + table.name()
                    + " is damaged, so all are left out until unsampled_columns is set again");
            return table.columnNames();
        } catch (IOException e) {
            throw ReckonException.ofFile(statistics.storeOf(table.name()).folder(), e);
        }
    }

    /** Whether the tables are sampled as they are now, and linked wherever they share a domain. */
    boolean cover(Collection<? extends CatalogTable> tables, SampleOptions options) {
        Set<String> names = tables.stream().map(CatalogTable::name).collect(toSet());
        Set<String> linked = new HashSet<>();
        for (CatalogTable table : tables) {
            SampleFile file = of(table.name()).orElse(null);
            if (file == null
                    || !file.header().version().equals(statistics.versionOf(table))
                    || !options.areMetBy(file.header(), table)
                    || !file.header().peers().containsAll(names)) {
                return false;
            }
            if (linked.add(table.name())) {
                for (String other : groupOf(table.name())) {
                    if (names.contains(other)
                            && linked.add(other)
                            && of(other).filter(file::sharesManifestWith).isEmpty()) {
                        return false;
                    }
                }
            }
        }
        return true;
    }

    /** Looks at the store again, which another process may have written. */
    void reopen() {
        opened.clear();
        peers.clear();
    }

    void write(String table, Map<String, MemorySegment> sections) {
        try {
            Store store = statistics.storeOf(table);
            SampleFile file = new SampleFile(store.write(SampleFile.NAME, sections), peers);
            opened.put(table, Optional.of(file));
            if (file.header().leftOut().isEmpty()) {
                store.remove(UNSAMPLED);
            } else {
                store.write(UNSAMPLED, Maps.toMap(file.header().leftOut(), _ -> MemorySegment.ofArray(new byte[0])));
            }
        } catch (IOException e) {
            throw new ReckonException(
                    "cannot write the sample of " + table + " to "
                            + statistics.storeOf(table).folder() + ": " + e.getMessage(),
                    e);
        }
    }
}
