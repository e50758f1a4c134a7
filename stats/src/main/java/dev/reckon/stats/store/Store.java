package dev.reckon.stats.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import com.google.common.base.CharMatcher;
import com.google.common.hash.Hashing;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A folder of {@link SectionFile}s and of further stores, made on the first write and open to its owner alone. Any
 * text serves as a name. It takes no locks: of two processes that write one file, the later wins, whole.
 */
public record Store(Path folder) {
    private static final CharMatcher PORTABLE =
            CharMatcher.inRange('a', 'z').or(CharMatcher.inRange('A', 'Z')).or(CharMatcher.inRange('0', '9'));
    private static final int READABLE_CHARACTERS = 32;
    private static final Pattern OWN_NAME = Pattern.compile("\\w*-[0-9a-f]{16}");

    /** The store of this name within this one. */
    public Store child(String name) {
        return new Store(pathOf(name));
    }

    /**
     * The file of this name, mapped and checked, if there is one.
     *
     * @throws DamagedStoreException if it has to be written again
     */
    public Optional<SectionFile> read(String name) throws IOException {
        try {
            return Optional.of(SectionFile.open(ByteSource.map(pathOf(name))));
        } catch (NoSuchFileException absent) {
            return Optional.empty();
        }
    }

    /** Whether there is a file of this name. It is not opened. */
    public boolean has(String name) {
        return Files.exists(pathOf(name));
    }

    /** Replaces the file of this name. */
    public SectionFile write(String name, Map<String, MemorySegment> sections) throws IOException {
        try (SectionWriter writer = writer(name)) {
            for (Map.Entry<String, MemorySegment> section : new TreeMap<>(sections).entrySet()) {
                writer.add(section.getKey(), section.getValue());
            }
            return writer.commit();
        }
    }

    /** Starts to replace the file of this name, a section at a time. */
    public SectionWriter writer(String name) throws IOException {
        create();
        return new SectionWriter(Draft.in(folder), pathOf(name));
    }

    /** Makes the folder, unless it is there. */
    public void create() throws IOException {
        Files.createDirectories(folder, permissions(folder, "rwx------"));
    }

    public void remove(String name) throws IOException {
        Files.deleteIfExists(pathOf(name));
    }

    /** Removes the files and stores within this one but for those named. What no store made is left alone. */
    public void retain(Collection<String> names) throws IOException {
        Set<Path> kept = names.stream().map(this::pathOf).collect(toSet());
        for (Path entry : entries()) {
            if (kept.contains(entry) || !OWN_NAME.matcher(fileName(entry)).matches()) {
                continue;
            }
            if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
                new Store(entry).retain(List.of());
            }
            try {
                Files.deleteIfExists(entry);
            } catch (DirectoryNotEmptyException _) {
                // It holds a draft, or something of the user's.
            }
        }
        Draft.removeAbandoned(folder);
    }

    static FileAttribute<?>[] permissions(Path entry, String wanted) {
        return entry.getFileSystem().supportedFileAttributeViews().contains("posix")
                ? new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(wanted))}
                : new FileAttribute<?>[0];
    }

    private List<Path> entries() throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.toList();
        } catch (NoSuchFileException absent) {
            return List.of();
        }
    }

    /** The name's end, for people, and its hash, to keep apart names that a file system would confuse. */
    private Path pathOf(String name) {
        String readable =
                PORTABLE.negate().replaceFrom(name.substring(Math.max(0, name.length() - READABLE_CHARACTERS)), '_');
        return folder.resolve(readable + "-" + Hashing.farmHashFingerprint64().hashString(name, UTF_8));
    }

    private static String fileName(Path entry) {
        return String.valueOf(entry.getFileName());
    }
}
