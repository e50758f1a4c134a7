package dev.reckon.engine.analyze;

import dev.reckon.stats.store.SectionFile;
import dev.reckon.stats.store.SectionWriter;
import dev.reckon.stats.store.Store;
import java.io.IOException;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;

/**
 * The files that hold the summaries of a table's sources where those are very many, a few hundred in each. A volume is
 * named by the version of what it covers, so it never changes: a refresh writes only those that it must, and a plan
 * opens only those that it needs. Safe for many threads.
 */
final class Volumes {
    private final Store store;
    private final BiFunction<Store, String, Optional<SectionFile>> opener;
    private final Map<String, Optional<SectionFile>> opened = new ConcurrentHashMap<>();

    /** Those in a table's store. The opener gives a file unless it is absent or damaged. */
    Volumes(Store table, BiFunction<Store, String, Optional<SectionFile>> opener) {
        this.store = table.child("volumes");
        this.opener = opener;
    }

    boolean has(String volume) {
        return store.has(volume);
    }

    Optional<SectionFile> open(String volume) {
        return opened.computeIfAbsent(volume, _ -> opener.apply(store, volume));
    }

    SectionWriter writer(String volume) throws IOException {
        return store.writer(volume);
    }

    /** Removes the others. A process that still wants one makes do with the whole table's estimates. */
    void retain(Collection<String> volumes) throws IOException {
        store.retain(volumes);
    }
}
