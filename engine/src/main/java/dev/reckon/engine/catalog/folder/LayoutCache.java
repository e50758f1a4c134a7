package dev.reckon.engine.catalog.folder;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.hash.Hashing;
import dev.reckon.stats.store.SectionFile;
import dev.reckon.stats.store.Store;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.slf4j.LoggerFactory;

/**
 * Keeps what was found out about one table's files between runs, since that reads a CSV file to its end, or starts DuckDB
 * for a Parquet file. Safe for many threads.
 */
final class LayoutCache {
    /** Raise this when the same files would get another layout, or a survey has other fields. */
    private static final int VERSION = 11;

    private static final String FILE = "layout";
    private static final ObjectMapper JSON = new ObjectMapper();

    private final Path table;
    private final Optional<Store> store;
    private final Optional<SectionFile> stored;
    private final Map<String, MemorySegment> used = new ConcurrentHashMap<>();
    private volatile boolean changed;

    /** With no folder, nothing is kept. */
    LayoutCache(Optional<Path> folder, Path table) {
        this.table = table;
        this.store = folder.map(path -> new Store(path).child(table.toString()));
        this.stored = store.flatMap(this::read);
    }

    /** What was stored if it was found from the same source, and otherwise what is found now. */
    <T> Optional<T> get(String source, Class<T> type, Supplier<Optional<T>> find) {
        String name = Hashing.murmur3_128()
                .hashString(VERSION + source, StandardCharsets.UTF_8)
                .toString();
        Optional<MemorySegment> section = stored.flatMap(file -> file.section(name));
        if (section.isPresent()) {
            try {
                T known = JSON.readValue(section.get().toArray(ValueLayout.JAVA_BYTE), type);
                used.put(name, section.get());
                return Optional.of(known);
            } catch (IOException e) {
                noteDamage(e);
            }
        }
        Optional<T> found = find.get();
        found.ifPresent(value -> used.put(name, encode(value)));
        changed = true;
        return found;
    }

    /** If anything had to be found, stores all that was asked for in place of what was there. */
    void save() {
        try {
            if (changed && store.isPresent()) {
                store.get().write(FILE, used);
            }
        } catch (IOException e) {
            LoggerFactory.getLogger(LayoutCache.class)
                    .warn("Could not store the layout of {}: {}", table, e.getMessage());
        }
    }

    private Optional<SectionFile> read(Store ofTable) {
        try {
            return ofTable.read(FILE);
        } catch (IOException e) {
            noteDamage(e);
            return Optional.empty();
        }
    }

    private void noteDamage(IOException cause) {
        LoggerFactory.getLogger(LayoutCache.class).debug("Replacing the damaged layout of {}", table, cause);
    }

    private static MemorySegment encode(Object value) {
        try {
            return MemorySegment.ofArray(JSON.writeValueAsBytes(value));
        } catch (JsonProcessingException e) {
            throw new IllegalStateException(e);
        }
    }
}
