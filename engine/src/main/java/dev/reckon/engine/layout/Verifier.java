package dev.reckon.engine.layout;

import dev.reckon.engine.analyze.Versions;
import dev.reckon.engine.catalog.DataFile;
import dev.reckon.engine.catalog.FileTable;
import dev.reckon.engine.catalog.Fingerprints;
import dev.reckon.engine.embedded.EmbeddedDuckDb;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.stats.store.Decoder;
import dev.reckon.stats.store.Encoder;
import dev.reckon.stats.store.Store;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/**
 * Checks tables' files against their layouts, and keeps the outcome beside their statistics. A file is read again only
 * if its fingerprint, the way it is read or the layout has changed.
 *
 * @param store that of the catalog
 */
record Verifier(Store store, EmbeddedDuckDb duckDb, Consumer<String> warnings) {
    private static final String FILE = "layout";

    /** It changes with what is checked, so that older outcomes are passed over. */
    private static final String SECTION = "checks 2";

    /** A check for each of the table's files, in their order. */
    List<FileCheck> check(FileTable table, Layout layout) {
        Map<String, FileCheck> stored = read(table, layout);
        Map<String, FileCheck> current = new ConcurrentHashMap<>();
        List<FileCheck> checks = table.files().parallelStream()
                .map(file -> {
                    String version = Versions.of(table, file);
                    FileCheck check = stored.containsKey(version) ? stored.get(version) : check(table, file, layout);
                    current.put(version, check);
                    return check;
                })
                .toList();
        if (!current.equals(stored)) {
            write(table, layout, current);
        }
        return checks;
    }

    private FileCheck check(FileTable table, DataFile file, Layout layout) {
        Fingerprints.awaitSettled(file);
        FileCheck check = FileCheck.of(table, file, layout, duckDb);
        if (!Fingerprints.isUnchanged(file)) {
            throw new ReckonException(file.name() + " changed while it was read");
        }
        return check;
    }

    private Map<String, FileCheck> read(FileTable table, Layout layout) {
        Map<String, FileCheck> checks = new HashMap<>();
        try {
            store.child(table.name())
                    .read(FILE)
                    .flatMap(file -> file.section(SECTION))
                    .ifPresent(section -> {
                        Decoder in = new Decoder(section);
                        if (in.text().equals(layout.toString())) {
                            in.list(() -> Map.entry(in.text(), new FileCheck((int) in.signed(), in.flag(), in.flag())))
                                    .forEach(entry -> checks.put(entry.getKey(), entry.getValue()));
                        }
                    });
        } catch (IOException unreadable) {
            // The files are checked again, and the outcome replaces what was stored.
            checks.clear();
        }
        return checks;
    }

    private void write(FileTable table, Layout layout, Map<String, FileCheck> checks) {
        Encoder out = new Encoder();
        out.text(layout.toString());
        out.list(checks.entrySet(), entry -> {
            out.text(entry.getKey());
            out.signed(entry.getValue().bucket());
            out.flag(entry.getValue().sorted());
            out.flag(entry.getValue().nullKeys());
        });
        try {
            store.child(table.name()).write(FILE, Map.of(SECTION, out.toSegment()));
        } catch (IOException e) {
            warnings.accept("Cannot keep the verified layout of " + table.name() + ": " + e.getMessage());
        }
    }
}
