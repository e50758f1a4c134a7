package dev.reckon.engine.rollup.build;

import static com.google.common.collect.ImmutableMap.toImmutableMap;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import com.google.common.math.LongMath;
import dev.reckon.engine.rollup.level.Definition;
import dev.reckon.engine.rollup.level.Level;
import dev.reckon.engine.rollup.store.Manifest.Source;
import dev.reckon.optimizer.interpret.range.ValueSet;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/**
 * How a snapshot of a rollup's source differs from the files that the rollup was built from.
 *
 * @param sources the snapshot's files, in order
 * @param stale the times that a new, changed or deleted file holds or held
 */
public record SourceChanges(List<Source> sources, ValueSet stale) {
    /**
     * Compares, and reads the time column of each file that is not known.
     *
     * @param built the files that the rollup reflects
     * @param seen further files whose times are known
     */
    public static SourceChanges of(
            SourceTable table, Survey survey, Definition definition, List<Source> built, List<Source> seen) {
        Map<String, String> versions = Maps.toMap(table.files(), file -> table.version(file, definition));
        Map<String, ValueSet> known = Stream.concat(built.stream(), seen.stream())
                .collect(toMap(Source::version, Source::times, (first, _) -> first));
        List<String> unknown = table.files().stream()
                .filter(file -> !known.containsKey(versions.get(file)))
                .toList();
        table.awaitSettled(unknown);
        long bucket = definition.levels().stream().mapToLong(Level::bucket).reduce(0, LongMath::gcd);
        survey.buckets(table, unknown, definition.time(), bucket)
                .forEach((file, times) -> known.put(versions.get(file), times));
        table.checkUnchanged(unknown);
        List<Source> sources = versions.entrySet().stream()
                .map(file ->
                        new Source(file.getKey(), file.getValue(), Objects.requireNonNull(known.get(file.getValue()))))
                .toList();
        return new SourceChanges(sources, timesOf(Sets.symmetricDifference(Set.copyOf(built), Set.copyOf(sources))));
    }

    /** That everything has changed, and any file may hold any time. This reads nothing. */
    public static SourceChanges everything(SourceTable table) {
        return new SourceChanges(
                table.files().stream()
                        .map(file -> new Source(file, "", ValueSet.ALL))
                        .toList(),
                ValueSet.ALL);
    }

    /** Whether all of the files that a rollup reflects are gone or changed, and others are there. This reads nothing. */
    public static boolean replacesAll(SourceTable table, Definition definition, List<Source> built) {
        Set<String> versions = built.stream().map(Source::version).collect(toSet());
        return !table.files().isEmpty()
                && table.files().stream().noneMatch(file -> versions.contains(table.version(file, definition)));
    }

    /** The times that each file holds, by its name. */
    public Map<String, ValueSet> fed() {
        return sources.stream().collect(toImmutableMap(Source::name, Source::times));
    }

    /** The times that the source holds. */
    ValueSet times() {
        return timesOf(sources);
    }

    List<String> filesAt(ValueSet times) {
        return sources.stream()
                .filter(file -> file.times().intersects(times))
                .map(Source::name)
                .toList();
    }

    private static ValueSet timesOf(Collection<Source> files) {
        return ValueSet.union(files.stream().map(Source::times).toList());
    }
}
