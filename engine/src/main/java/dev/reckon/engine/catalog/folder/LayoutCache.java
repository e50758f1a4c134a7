package dev.reckon.engine.catalog.folder;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.hash.Hashing;
import dev.reckon.engine.catalog.format.Layout;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.function.Supplier;
import org.slf4j.LoggerFactory;

/** Keeps layouts between runs, since finding one reads a CSV file to its end, or starts DuckDB for a Parquet file. */
final class LayoutCache {
    /** Raise this when the same files would get another layout. */
    private static final int VERSION = 4;

    record Entry(String source, Layout layout) {}

    private final ObjectMapper json = new ObjectMapper();
    private final Path folder;

    LayoutCache(Path folder) {
        this.folder = folder;
    }

    /** The table's stored layout if it was found from the same source, and otherwise a new one. */
    Layout get(Path table, String source, Supplier<Layout> find) {
        Path file = folder.resolve(digest(table.toString()) + ".json");
        String digest = digest(VERSION + source);
        try {
            if (Files.exists(file)) {
                Entry stored = json.readValue(file.toFile(), Entry.class);
                if (stored != null && digest.equals(stored.source())) {
                    return stored.layout();
                }
            }
        } catch (IOException e) {
            LoggerFactory.getLogger(LayoutCache.class).debug("Replacing the damaged {}", file, e);
        }
        Layout layout = find.get();
        store(file, new Entry(digest, layout));
        return layout;
    }

    private void store(Path file, Entry entry) {
        try {
            Path draft = Files.createTempFile(Files.createDirectories(folder), "layout", ".tmp");
            try {
                json.writeValue(draft.toFile(), entry);
                Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException e) {
            LoggerFactory.getLogger(LayoutCache.class).warn("Could not store {}", file, e);
        }
    }

    private static String digest(String text) {
        return Hashing.murmur3_128().hashString(text, StandardCharsets.UTF_8).toString();
    }
}
