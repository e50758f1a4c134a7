package dev.reckon.engine.rollup.store;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.util.concurrent.Striped;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.engine.rollup.store.ManifestJson.UnreadableException;
import dev.reckon.stats.store.Disk;
import dev.reckon.stats.store.Store;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.locks.Lock;
import java.util.stream.Stream;

/**
 * The folder of one rollup. Readers take no lock: they see one manifest or the next, and the parts of each are whole.
 * Writers take turns, so whatever a writer finds there that the manifest does not name was left by a failed one.
 */
public record RollupFolder(Path path) {
    private static final String MANIFEST = "manifest.json";
    private static final String LOCK = "lock";

    /** How long a replaced part stays, for queries that were planned before. */
    private static final Duration GRACE = Duration.ofHours(1);

    /** A file lock belongs to the whole process, which loses it when any thread closes the file. */
    private static final Striped<Lock> WRITING_THREADS = Striped.lock(64);

    /** What is done under the lock. */
    public interface Work<T> {
        T run(Writer writer) throws IOException;
    }

    public Path manifestFile() {
        return path.resolve(MANIFEST);
    }

    /**
     * The current state, if a build has ever finished.
     *
     * @throws ReckonException if it is damaged, or of a later format
     */
    public Optional<Manifest> read() {
        try {
            return load();
        } catch (IOException e) {
            throw ReckonException.ofFile(manifestFile(), e);
        }
    }

    /** Waits until no other thread or process writes here, and then does the work. */
    public <T> T write(Work<T> work) {
        try {
            new Store(path).create();
            Lock turn = WRITING_THREADS.get(path.toRealPath());
            turn.lock();
            try (FileChannel lock = FileChannel.open(path.resolve(LOCK), CREATE, WRITE)) {
                lock.lock();
                return work.run(new Writer(this));
            } finally {
                turn.unlock();
            }
        } catch (IOException e) {
            throw ReckonException.ofFile(path, e);
        }
    }

    private Optional<Manifest> load() throws IOException {
        try {
            return Optional.of(ManifestJson.read(Files.readAllBytes(manifestFile())));
        } catch (NoSuchFileException absent) {
            return Optional.empty();
        }
    }

    /** The right to change the folder. */
    public static final class Writer {
        private final RollupFolder folder;

        private Writer(RollupFolder folder) {
            this.folder = folder;
        }

        public Path path() {
            return folder.path;
        }

        /** The current state. A damaged one counts as none, but one of a later format is refused. */
        public Optional<Manifest> current() throws IOException {
            try {
                return folder.load();
            } catch (UnreadableException e) {
                if (e.newer) {
                    throw e;
                }
                return Optional.empty();
            }
        }

        /** A path in the folder that nothing has had before. */
        public Path newPath() {
            return path().resolve(UUID.randomUUID().toString());
        }

        /** Makes a state the current one. The parts of the one before that it lacks are retired. */
        public Manifest commit(Manifest next, Optional<Manifest> before, Instant now) throws IOException {
            Map<String, Long> retired = new TreeMap<>();
            before.ifPresent(earlier -> {
                retired.putAll(earlier.retired());
                partsOf(earlier).forEach(part -> retired.put(part, now.getEpochSecond()));
            });
            retired.values().removeIf(since -> since < now.minus(GRACE).getEpochSecond());
            partsOf(next).forEach(retired::remove);
            Manifest manifest = new Manifest(next.spec(), next.definition(), next.sources(), next.levels(), retired);
            if (!before.equals(Optional.of(manifest))) {
                Path draft = Files.write(newPath(), ManifestJson.write(manifest));
                Disk.force(draft);
                Disk.force(path());
                Files.move(draft, folder.manifestFile(), StandardCopyOption.ATOMIC_MOVE);
                Disk.force(path());
            }
            return manifest;
        }

        /** Deletes all that the current state does not name. */
        public void sweep() throws IOException {
            Set<String> kept = new HashSet<>(Set.of(MANIFEST, LOCK));
            current().ifPresent(manifest -> {
                kept.addAll(manifest.retired().keySet());
                partsOf(manifest).forEach(kept::add);
            });
            for (Path entry : MoreFiles.listFiles(path())) {
                if (!kept.contains(String.valueOf(entry.getFileName()))) {
                    MoreFiles.deleteRecursively(entry, RecursiveDeleteOption.ALLOW_INSECURE);
                }
            }
        }

        /** Deletes the rollup, and says if there was one. The lock stays, as another writer may be waiting for it. */
        public boolean drop() throws IOException {
            boolean existed = Files.deleteIfExists(folder.manifestFile());
            sweep();
            return existed;
        }

        private static Stream<String> partsOf(Manifest manifest) {
            return manifest.levels().stream()
                    .flatMap(level -> level.parts().stream())
                    .map(Part::folder);
        }
    }
}
