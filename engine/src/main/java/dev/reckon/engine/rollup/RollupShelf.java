package dev.reckon.engine.rollup;

import dev.reckon.engine.catalog.Fingerprint;
import dev.reckon.engine.catalog.Names;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.engine.rollup.store.RollupFolder;
import dev.reckon.stats.store.Store;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** The folders of one catalog's rollups. Other processes write there too, so each look goes to the disk. */
final class RollupShelf {
    /** With the underscore, no catalog that the statistics folder lies in takes the parts for a table's. */
    private static final String FOLDER = "_rollups";

    private record Read(Fingerprint manifest, Optional<OpenRollup> rollup) {}

    private final Store store;
    private final Consumer<String> warnings;
    private final Map<Path, Read> known = new ConcurrentHashMap<>();

    RollupShelf(Path statistics, String catalog, Consumer<String> warnings) {
        this.store = new Store(statistics.toAbsolutePath().normalize().resolve(FOLDER)).child(catalog);
        this.warnings = warnings;
    }

    RollupFolder folderOf(String rollup) {
        return new RollupFolder(store.child(Names.key(rollup)).folder());
    }

    /** The folders that hold a rollup, whether or not it can be read. */
    List<RollupFolder> folders() {
        List<RollupFolder> folders = new ArrayList<>();
        for (File entry : Objects.requireNonNullElse(store.folder().toFile().listFiles(), new File[0])) {
            RollupFolder folder = new RollupFolder(entry.toPath());
            if (folder.manifestFile().toFile().exists()) {
                folders.add(folder);
            }
        }
        return folders;
    }

    /** The rollups by name. One that cannot be read gets a warning, once, as queries can do without it. */
    List<OpenRollup> rollups() {
        return folders().stream()
                .flatMap(folder -> open(folder).stream())
                .sorted(Comparator.comparing(rollup -> rollup.definition().name()))
                .toList();
    }

    private Optional<OpenRollup> open(RollupFolder folder) {
        try {
            Fingerprint now = Fingerprint.of(folder.manifestFile());
            return known.compute(
                            folder.path(),
                            (_, last) ->
                                    last != null && last.manifest().equals(now) ? last : new Read(now, read(folder)))
                    .rollup();
        } catch (IOException justDropped) {
            return Optional.empty();
        }
    }

    private Optional<OpenRollup> read(RollupFolder folder) {
        try {
            return folder.read().map(manifest -> new OpenRollup(folder, manifest, warnings));
        } catch (ReckonException e) {
            warnings.accept(String.valueOf(e.getMessage()));
            return Optional.empty();
        }
    }
}
