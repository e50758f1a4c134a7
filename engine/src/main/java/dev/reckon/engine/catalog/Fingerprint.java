package dev.reckon.engine.catalog;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/**
 * Tells whether a file is still the one that was read. The change time catches an edit whose modification time was put
 * back. Where the file system has no change time or inode, they are 0.
 *
 * @param size in bytes
 * @param modifiedNanos since the epoch
 * @param changedNanos since the epoch
 * @param inode the file's number on its device
 */
public record Fingerprint(long size, long modifiedNanos, long changedNanos, long inode) {
    /** The file's fingerprint now. */
    public static Fingerprint of(Path file) throws IOException {
        return of(attributes(file));
    }

    /** The same, unless the path is that of a folder. */
    public static Optional<Fingerprint> ofFile(Path path) throws IOException {
        Map<String, Object> attributes = attributes(path);
        return Boolean.TRUE.equals(attributes.get("isDirectory")) ? Optional.empty() : Optional.of(of(attributes));
    }

    private static Map<String, Object> attributes(Path path) throws IOException {
        boolean unix = path.getFileSystem().supportedFileAttributeViews().contains("unix");
        return Files.readAttributes(
                path, unix ? "unix:isDirectory,size,lastModifiedTime,ctime,ino" : "isDirectory,size,lastModifiedTime");
    }

    private static Fingerprint of(Map<String, Object> attributes) {
        return new Fingerprint(
                (Long) Objects.requireNonNull(attributes.get("size")),
                nanos(attributes, "lastModifiedTime"),
                nanos(attributes, "ctime"),
                (Long) attributes.getOrDefault("ino", 0L));
    }

    private static long nanos(Map<String, Object> attributes, String name) {
        return attributes.get(name) instanceof FileTime time ? time.to(TimeUnit.NANOSECONDS) : 0;
    }

    /** A compact form that is equal exactly when the fingerprints are, to store beside what was read. */
    @Override
    public String toString() {
        return size + "-" + modifiedNanos + "-" + changedNanos + "-" + inode;
    }
}
