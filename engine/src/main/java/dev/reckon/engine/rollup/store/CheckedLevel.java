package dev.reckon.engine.rollup.store;

import dev.reckon.engine.catalog.Fingerprint;
import dev.reckon.engine.rollup.level.Definition;
import dev.reckon.engine.rollup.level.Level;
import dev.reckon.optimizer.interpret.range.ValueSet;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A level's parts, as they were found on disk.
 *
 * @param definition the rollup's
 * @param level its own
 * @param covered the buckets that were built
 * @param sound the parts that are as they were written, with the fingerprints that their files have now
 * @param damaged the others
 * @param table the sound parts' rows
 */
public record CheckedLevel(
        Definition definition, Level level, ValueSet covered, List<Part> sound, List<Part> damaged, LevelTable table) {
    /** Checks the contents of a level in a rollup's folder. */
    public static CheckedLevel of(Path folder, Definition definition, Level level, Manifest.Contents contents) {
        List<Part> sound = new ArrayList<>();
        List<Part> damaged = new ArrayList<>();
        for (Part part : contents.parts()) {
            check(folder, part).ifPresentOrElse(sound::add, () -> damaged.add(part));
        }
        return new CheckedLevel(
                definition,
                level,
                contents.covered(),
                sound,
                damaged,
                new LevelTable(folder, definition, level, sound));
    }

    /** This very object while its sound parts are untouched, which takes no reading to tell. */
    public CheckedLevel checkedAgain() {
        if (sound.stream().allMatch(part -> check(table.path(), part).equals(Optional.of(part)))) {
            return this;
        }
        List<Part> all = Stream.concat(sound.stream(), damaged.stream()).toList();
        return of(table.path(), definition, level, new Manifest.Contents(covered, all));
    }

    /** The buckets that may lack rows. */
    public ValueSet lost() {
        return level.buckets()
                .around(ValueSet.union(damaged.stream().map(Part::times).toList()));
    }

    private static Optional<Part> check(Path folder, Part part) {
        List<Part.File> files = new ArrayList<>();
        for (Part.File file : part.files()) {
            Path path = folder.resolve(part.folder()).resolve(file.name());
            try {
                Fingerprint now = Fingerprint.of(path);
                if (!file.isSound(path, now)) {
                    return Optional.empty();
                }
                files.add(new Part.File(file.name(), now, file.checksum()));
            } catch (IOException unreadable) {
                return Optional.empty();
            }
        }
        return Optional.of(new Part(part.folder(), part.rows(), part.times(), files));
    }
}
