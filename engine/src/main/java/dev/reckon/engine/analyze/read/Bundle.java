package dev.reckon.engine.analyze.read;

import dev.reckon.engine.catalog.DataFile;
import dev.reckon.engine.catalog.FileTable;
import java.util.ArrayList;
import java.util.List;

/**
 * Consecutive files that are read together. Small files share a query, which costs ten times as much as one more file in
 * it does. Any other file is a bundle of its own.
 */
public record Bundle(FileTable table, List<DataFile> files) {
    private static final int MOST_FILES = 256;
    private static final long MOST_BYTES = 1 << 21;

    /** The bundles of some files, in their order. */
    public static List<Bundle> of(FileTable table, List<DataFile> files) {
        List<Bundle> bundles = new ArrayList<>();
        for (int start = 0; start < files.size(); ) {
            int end = endOfBundle(table, files, start);
            bundles.add(new Bundle(table, files.subList(start, end)));
            start = end;
        }
        return bundles;
    }

    /** Whether it is one file, to read by its {@link Split splits}, and not with a {@link BundleReader}. */
    public boolean isOneFile() {
        return files.size() == 1;
    }

    private static int endOfBundle(FileTable table, List<DataFile> files, int start) {
        DataFile first = files.get(start);
        long bytes = first.fingerprint().size();
        int end = start + 1;
        while (end < files.size() && end - start < MOST_FILES && isSmall(first)) {
            DataFile next = files.get(end);
            bytes += next.fingerprint().size();
            if (bytes > MOST_BYTES || !isSmall(next) || !table.canNumber(first, next)) {
                break;
            }
            end++;
        }
        return end;
    }

    private static boolean isSmall(DataFile file) {
        return file.fingerprint().size() <= Split.SMALL_BYTES;
    }
}
