package dev.reckon.engine.catalog.folder;

import dev.reckon.engine.catalog.Fingerprint;
import dev.reckon.engine.error.ReckonException;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The data files at or under a path. Every statement lists its tables anew, as a folder's own times do not show a new
 * file on every file system. So each entry is looked at only once, and many entries on all cores.
 */
final class DataFiles {
    private static final int MANY_ENTRIES = 64;

    record Found(Path path, Fingerprint fingerprint) {}

    /** A folder, within those that the walk has come through. A link may lead back to one of them. */
    private record Folder(Object identity, @Nullable Folder parent) {
        boolean isOrIsIn(Object other) {
            return identity.equals(other) || (parent != null && parent.isOrIsIn(other));
        }
    }

    private DataFiles() {}

    /** All of them, in the order of their paths. */
    static List<Found> under(Path table) {
        List<Found> files = new ArrayList<>();
        visit(table, null, files::add);
        files.sort(Comparator.comparing(Found::path));
        return files;
    }

    /** Whether there is any. */
    static boolean existUnder(Path table) {
        return existUnder(table, null);
    }

    private static boolean existUnder(Path entry, @Nullable Folder parent) {
        try {
            Optional<Folder> folder = asFolder(entry, parent);
            return folder.isEmpty()
                    ? Listing.format(entry).isPresent()
                    : entries(entry).stream().anyMatch(child -> existUnder(child, folder.get()));
        } catch (IOException e) {
            throw ReckonException.ofFile(entry, e);
        }
    }

    private static void visit(Path entry, @Nullable Folder parent, Consumer<Found> files) {
        try {
            Optional<Fingerprint> file =
                    Listing.format(entry).isPresent() ? Fingerprint.ofFile(entry) : Optional.empty();
            if (file.isPresent()) {
                files.accept(new Found(entry, file.get()));
                return;
            }
            Optional<Folder> folder = asFolder(entry, parent);
            if (folder.isPresent()) {
                List<Path> entries = entries(entry);
                Stream<Path> children = entries.size() < MANY_ENTRIES ? entries.stream() : entries.parallelStream();
                children.<Found>mapMulti((child, found) -> visit(child, folder.get(), found))
                        .toList()
                        .forEach(files);
            }
        } catch (NoSuchFileException e) {
            // What was deleted since its folder was listed is no longer part of the table. A broken link still is.
            if (Files.isSymbolicLink(entry)) {
                throw ReckonException.ofFile(entry, e);
            }
        } catch (IOException e) {
            throw ReckonException.ofFile(entry, e);
        }
    }

    private static Optional<Folder> asFolder(Path entry, @Nullable Folder parent) throws IOException {
        BasicFileAttributes attributes;
        try {
            attributes = Files.readAttributes(entry, BasicFileAttributes.class);
        } catch (NoSuchFileException goneOrBrokenLink) {
            return Optional.empty();
        }
        if (!attributes.isDirectory()) {
            return Optional.empty();
        }
        Object identity = attributes.fileKey() != null ? attributes.fileKey() : entry.toRealPath();
        if (parent != null && parent.isOrIsIn(identity)) {
            throw new ReckonException(entry + ": The link leads back to a folder that holds it");
        }
        return Optional.of(new Folder(identity, parent));
    }

    private static List<Path> entries(Path folder) throws IOException {
        List<Path> entries = new ArrayList<>();
        try (DirectoryStream<Path> all = Files.newDirectoryStream(folder, entry -> !Listing.isBookkeeping(entry))) {
            all.forEach(entries::add);
        } catch (DirectoryIteratorException e) {
            throw Objects.requireNonNull(e.getCause());
        }
        return entries;
    }
}
