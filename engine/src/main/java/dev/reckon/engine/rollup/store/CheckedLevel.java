package dev.reckon.engine.rollup.store;

import dev.reckon.engine.catalog.Fingerprint;
import dev.reckon.engine.rollup.level.Level;
import dev.reckon.engine.rollup.level.TimeSet;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A level's parts, as they were found on disk.
 *
 * @param level its definition
 * @param covered the buckets that were built
 * @param sound the parts that are as they were written, with the fingerprints that their files have now
 * @param damaged the others
 * @param table the sound parts' rows
 */
public record CheckedLevel(Level level, TimeSet covered, List<Part> sound, List<Part> damaged, LevelTable table) {
    /** Checks the level at a position of a manifest. */
    public static CheckedLevel of(Path folder, Manifest manifest, int position) {
        Level level = manifest.definition().levels().get(position);
        return of(
                manifest.definition().tableName(level),
                folder,
                level,
                manifest.levels().get(position));
    }

    /** Checks some contents of a level. */
    public static CheckedLevel of(String name, Path folder, Level level, Manifest.Contents contents) {
        List<Part> sound = new ArrayList<>();
        List<Part> damaged = new ArrayList<>();
        for (Part part : contents.parts()) {
            check(folder, part).ifPresentOrElse(sound::add, () -> damaged.add(part));
        }
        return new CheckedLevel(level, contents.covered(), sound, damaged, LevelTable.of(name, folder, level, sound));
    }

    /** This very object while its sound parts are untouched, which takes no reading to tell. */
    public CheckedLevel checkedAgain() {
        CheckedLevel now = of(table.name(), table.path(), level, new Manifest.Contents(covered, sound));
        if (now.sound.equals(sound)) {
            return this;
        }
        now.damaged.addAll(damaged);
        return now;
    }

    /** The buckets that may lack rows. */
    public TimeSet lost() {
        return TimeSet.unionOf(damaged.stream().map(Part::times).toList()).inWholeBuckets(level.bucket());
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
