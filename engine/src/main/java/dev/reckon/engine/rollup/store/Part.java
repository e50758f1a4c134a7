package dev.reckon.engine.rollup.store;

import com.google.common.hash.Hashing;
import com.google.common.io.MoreFiles;
import dev.reckon.engine.catalog.Fingerprint;
import dev.reckon.optimizer.interpret.range.ValueSet;
import dev.reckon.optimizer.rollup.TimeRanges;
import dev.reckon.stats.store.Disk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Some rows of a level, in a folder that never changes once it is written.
 *
 * @param folder its name, which is never used again
 * @param rows how many it holds
 * @param times from its first to its last
 * @param files a Parquet file of the rows, and then the file of their sketches if they have any
 */
public record Part(String folder, long rows, ValueSet times, List<File> files) {
    /** The name of the Parquet file. */
    public static final String ROWS = "rows.parquet";

    /** The name of the sketches' file in the {@link dev.reckon.stats.store.Store} that the folder is. */
    public static final String SKETCHES = "sketches";

    /**
     * A file as it was written.
     *
     * @param name within the part's folder
     * @param fingerprint while it stays the same, the file is trusted unread
     * @param checksum CRC-32C, for a file that was copied, restored or harmed since
     */
    public record File(String name, Fingerprint fingerprint, int checksum) {
        boolean isSound(Path path, Fingerprint now) throws IOException {
            return now.equals(fingerprint) || (now.size() == fingerprint.size() && checksumOf(path) == checksum);
        }
    }

    /** Forces a finished folder to disk, and describes its files. */
    public static List<File> seal(Path folder) throws IOException {
        List<File> files = new ArrayList<>();
        for (Path path : MoreFiles.listFiles(folder)) {
            String name = String.valueOf(path.getFileName());
            files.add(name.equals(ROWS) ? 0 : files.size(), new File(name, Fingerprint.of(path), checksumOf(path)));
        }
        Disk.forceAll(folder);
        return files;
    }

    /** Its earliest tick, or the greatest long if all of its times are NULL. */
    public long start() {
        return times.hasValues() ? TimeRanges.spans(times).getFirst().first() : Long.MAX_VALUE;
    }

    /** The size of its files together. */
    public long bytes() {
        return files.stream().mapToLong(file -> file.fingerprint().size()).sum();
    }

    private static int checksumOf(Path file) throws IOException {
        return MoreFiles.asByteSource(file).hash(Hashing.crc32c()).asInt();
    }
}
