package dev.reckon.engine.rollup.build;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Sets;
import com.google.common.hash.Hashing;
import com.google.common.math.LongMath;
import dev.reckon.engine.analyze.Fingerprints;
import dev.reckon.engine.catalog.Column;
import dev.reckon.engine.catalog.DataFile;
import dev.reckon.engine.catalog.FileTable;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.engine.rollup.level.Definition;
import dev.reckon.engine.rollup.level.Level;
import dev.reckon.engine.rollup.level.TimeSet;
import dev.reckon.engine.rollup.store.Manifest.Source;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;

/**
 * How a snapshot of a rollup's source differs from the files that the rollup was built from.
 *
 * @param sources the snapshot's files, as a manifest has them
 * @param fed the times that each of them holds, in order
 * @param stale the times that a new, changed or deleted file holds or held
 */
public record SourceChanges(List<Source> sources, Map<DataFile, TimeSet> fed, TimeSet stale) {
    /**
     * Compares, and reads the time column of each file that is not known.
     *
     * @param built the files that the rollup reflects
     * @param seen further files whose times are known
     */
    public static SourceChanges of(Survey survey, Definition definition, List<Source> built, List<Source> seen) {
        FileTable table = survey.table();
        Map<DataFile, String> versions = new LinkedHashMap<>();
        table.files().forEach(file -> versions.put(file, version(table, file, definition)));
        Map<String, TimeSet> known = Stream.concat(built.stream(), seen.stream())
                .collect(toMap(Source::version, Source::times, (first, _) -> first));
        List<DataFile> unknown = table.files().stream()
                .filter(file -> !known.containsKey(versions.get(file)))
                .toList();
        awaitSettled(unknown);
        long bucket = definition.levels().stream().mapToLong(Level::bucket).reduce(0, LongMath::gcd);
        List<TimeSet> found = survey.buckets(unknown, definition.time(), bucket);
        checkUnchanged(unknown);
        for (int i = 0; i < unknown.size(); i++) {
            known.put(versions.get(unknown.get(i)), found.get(i));
        }
        Map<DataFile, TimeSet> fed = new LinkedHashMap<>();
        versions.forEach((file, version) -> fed.put(file, known.get(version)));
        List<Source> sources = versions.entrySet().stream()
                .map(file -> new Source(
                        file.getKey().name(), file.getValue(), Objects.requireNonNull(fed.get(file.getKey()))))
                .toList();
        Set<Source> changed = Sets.symmetricDifference(Set.copyOf(built), Set.copyOf(sources));
        return new SourceChanges(
                sources,
                fed,
                TimeSet.unionOf(changed.stream().map(Source::times).toList()));
    }

    /** Whether a table still has any of the files that a rollup reflects. This reads none. */
    public static boolean keepsAny(FileTable table, Definition definition, List<Source> built) {
        Set<String> versions = built.stream().map(Source::version).collect(toSet());
        return table.files().stream().anyMatch(file -> versions.contains(version(table, file, definition)));
    }

    /** The times that the source holds. */
    public TimeSet times() {
        return TimeSet.unionOf(fed.values());
    }

    List<DataFile> filesAt(TimeSet times) {
        return fed.entrySet().stream()
                .filter(file -> file.getValue().intersects(times))
                .map(Map.Entry::getKey)
                .toList();
    }

    static void checkUnchanged(Collection<DataFile> files) {
        for (DataFile file : files) {
            if (!Fingerprints.isUnchanged(file)) {
                throw new ReckonException(file.path() + " changed while it was read. Try again.");
            }
        }
    }

    /** See {@link Fingerprints#awaitSettled}. */
    static void awaitSettled(Collection<DataFile> files) {
        try {
            for (DataFile file : files) {
                Fingerprints.awaitSettled(file);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
    }

    /** The scan tells how the file is read. It names few other columns, so that most changes to those do not count. */
    private static String version(FileTable table, DataFile file, Definition definition) {
        Set<String> read = definition.inputs().stream().map(Column::name).collect(toSet());
        String scan = table.duckDbScan(
                List.of(file),
                column -> read.contains(table.columns().get(column).name()));
        return Hashing.murmur3_128()
                .hashString(file.name() + "\0" + file.fingerprint() + "\0" + scan, UTF_8)
                .toString();
    }
}
