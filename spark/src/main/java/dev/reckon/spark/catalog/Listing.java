package dev.reckon.spark.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.spark.session.SparkErrors;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Gatherers;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CommonPathCapabilities;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.execution.datasources.CodecStreams;

/** Asks Hadoop file systems about files, many at a time, since each answer may take a round trip. */
record Listing(Configuration configuration) {
    private static final int CALLS_AT_ONCE = 32;

    /** A call to a file system. */
    private interface Call<T, R> {
        R apply(T argument) throws IOException;
    }

    FileStatus status(Path entry) {
        return call(entry, path -> path.getFileSystem(configuration).getFileStatus(path));
    }

    /** The entries of a folder, but for those that are hidden, such as Spark's own {@code _temporary}. */
    List<FileStatus> entries(Path folder) {
        return call(
                folder,
                path -> Arrays.stream(path.getFileSystem(configuration).listStatus(path))
                        .filter(entry -> !isHidden(entry.getPath().getName()))
                        .toList());
    }

    /** The files at or under an entry, at any depth. */
    List<FileStatus> files(FileStatus top) {
        List<FileStatus> files = new ArrayList<>();
        List<FileStatus> level = List.of(top);
        while (!level.isEmpty()) {
            level.stream().filter(FileStatus::isFile).forEach(files::add);
            level =
                    each(
                                    level.stream()
                                            .filter(FileStatus::isDirectory)
                                            .map(FileStatus::getPath)
                                            .toList(),
                                    this::entries)
                            .stream()
                            .flatMap(List::stream)
                            .toList();
        }
        return files;
    }

    /** Whether there is a wanted file at or under an entry. It stops at the first. */
    boolean holds(FileStatus entry, Predicate<FileStatus> wanted) {
        return entry.isDirectory()
                ? entries(entry.getPath()).stream().anyMatch(inner -> holds(inner, wanted))
                : wanted.test(entry);
    }

    /** A text file in UTF-8. */
    String text(FileStatus file) {
        return call(file.getPath(), path -> {
            try (InputStream in = CodecStreams.createInputStream(configuration, path)) {
                return CharMatcher.is('\uFEFF').trimLeadingFrom(new String(in.readAllBytes(), UTF_8));
            }
        });
    }

    /** The stamps of files that were just listed. */
    List<Stamp> stamps(List<FileStatus> files) {
        return files.parallelStream()
                .map(file -> call(file.getPath(), _ -> Stamp.of(file)))
                .toList();
    }

    /** The stamps now of files that Spark listed, maybe long ago. A file that is gone has a weak one. */
    List<Stamp> freshStamps(List<FileStatus> files) {
        List<Path> folders = files.stream()
                .map(file -> file.getPath().getParent())
                .distinct()
                .filter(this::hasEtags)
                .toList();
        Map<Path, FileStatus> fresh = new HashMap<>();
        each(folders, this::entries).forEach(entries -> entries.forEach(entry -> fresh.put(entry.getPath(), entry)));
        return files.parallelStream()
                .map(file -> {
                    FileStatus now = Stamp.isLocal(file.getPath()) ? file : fresh.get(file.getPath());
                    try {
                        return now != null && now.getLen() == file.getLen() ? Stamp.of(now) : Stamp.weak(file);
                    } catch (IOException gone) {
                        return Stamp.weak(file);
                    }
                })
                .toList();
    }

    /** Whether a file still has a stamp. */
    boolean stillHas(Path file, Stamp stamp) {
        try {
            return Stamp.of(file.getFileSystem(configuration).getFileStatus(file))
                    .equals(stamp);
        } catch (IOException gone) {
            return false;
        }
    }

    /** The results of a call for each argument, in order. */
    static <T, R> List<R> each(List<T> arguments, Function<T, R> call) {
        return arguments.stream()
                .gather(Gatherers.mapConcurrent(CALLS_AT_ONCE, call))
                .toList();
    }

    /** A path with no user or password. */
    static String shown(Path path) {
        URI uri = path.toUri();
        String authority = Objects.requireNonNullElse(uri.getAuthority(), "");
        // Azure's user part names a container.
        return uri.getScheme() + "://" + authority.replaceFirst("(?s)^.*:.*@", "") + uri.getPath();
    }

    private boolean hasEtags(Path folder) {
        return !Stamp.isLocal(folder)
                && call(
                        folder,
                        path -> path.getFileSystem(configuration)
                                .hasPathCapability(path, CommonPathCapabilities.ETAGS_AVAILABLE));
    }

    private static boolean isHidden(String name) {
        return name.startsWith(".") || name.startsWith("~$") || (name.startsWith("_") && !name.contains("="));
    }

    private static <R> R call(Path path, Call<Path, R> call) {
        return SparkErrors.translating(() -> {
            try {
                return call.apply(path);
            } catch (FileNotFoundException e) {
                throw new ReckonException(shown(path) + ": No such file or folder");
            } catch (IOException | IllegalArgumentException e) {
                throw new ReckonException(shown(path) + ": " + SparkErrors.firstLine(e));
            }
        });
    }
}
