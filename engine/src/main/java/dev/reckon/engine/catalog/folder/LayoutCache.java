package dev.reckon.engine.catalog.folder;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.hash.Hashing;
import dev.reckon.engine.catalog.format.Layout;
import dev.reckon.stats.store.Store;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.slf4j.LoggerFactory;

/** Keeps layouts between runs, since finding one reads a CSV file to its end, or starts DuckDB for a Parquet file. */
final class LayoutCache {
    /** Raise this when the same files would get another layout. */
    private static final int VERSION = 9;

    private static final String FILE = "layout";

    private final ObjectMapper json = new ObjectMapper();
    private final Store store;

    LayoutCache(Path folder) {
        this.store = new Store(folder);
    }

    /** The table's stored layout if it was found from the same source, and otherwise a new one. */
    Layout get(Path table, String source, Supplier<Layout> find) {
        Store ofTable = store.child(table.toString());
        String section = digest(VERSION + source);
        try {
            Optional<MemorySegment> stored = ofTable.read(FILE).flatMap(file -> file.section(section));
            if (stored.isPresent()) {
                return json.readValue(stored.get().toArray(ValueLayout.JAVA_BYTE), Layout.class);
            }
        } catch (IOException e) {
            LoggerFactory.getLogger(LayoutCache.class).debug("Replacing the damaged layout of {}", table, e);
        }
        Layout layout = find.get();
        try {
            ofTable.write(FILE, Map.of(section, MemorySegment.ofArray(json.writeValueAsBytes(layout))));
        } catch (IOException e) {
            LoggerFactory.getLogger(LayoutCache.class)
                    .warn("Could not store the layout of {}: {}", table, e.getMessage());
        }
        return layout;
    }

    private static String digest(String text) {
        return Hashing.murmur3_128().hashString(text, StandardCharsets.UTF_8).toString();
    }
}
