package dev.reckon.engine.measure;

import dev.reckon.optimizer.history.History;
import dev.reckon.stats.store.Store;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One catalog's history, read from the statistics store when it is first needed. Losing it costs only accuracy. */
final class StoredHistory {
    /** At 16 bytes each, a megabyte. */
    private static final int CAPACITY = 1 << 16;

    private static final String SECTION = "rows";

    private final Store store;
    private final String name;
    private final Consumer<String> warnings;
    private @Nullable History history;

    StoredHistory(Store store, String name, Consumer<String> warnings) {
        this.store = store;
        this.name = name;
        this.warnings = warnings;
    }

    synchronized History get() {
        if (history == null) {
            history = new History(CAPACITY);
            readInto(history);
        }
        return history;
    }

    /** Reads the file first, to keep what other processes have added since. */
    synchronized void update(Runnable change) {
        if (history != null) {
            readInto(history);
        }
        change.run();
        try {
            store.write(name, Map.of(SECTION, MemorySegment.ofArray(get().toBytes())));
        } catch (IOException e) {
            warnings.accept("Could not save the history of row counts in " + store.folder() + ": " + e.getMessage());
        }
    }

    private void readInto(History kept) {
        try {
            store.read(name).flatMap(file -> file.section(SECTION)).ifPresent(bytes -> kept.load(bytes.asByteBuffer()));
        } catch (IOException e) {
            warnings.accept("Could not read the history of row counts, which starts anew: " + e.getMessage());
        }
    }
}
