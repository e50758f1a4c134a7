package dev.reckon.engine.analyze.read;

import dev.reckon.engine.analyze.parquet.RowGroup;
import dev.reckon.engine.catalog.DataFile;
import dev.reckon.engine.catalog.FileTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Consecutive rows of one file, for one thread to read. How a file is split depends on the file alone.
 *
 * @param firstRow the position of its first row in the file
 * @param rowGroups those that it consists of; none if the file is not Parquet, or too small to look into
 * @param bytes roughly its share of the file's size
 * @param scan a DuckDB query that gives its rows
 */
public record Split(FileTable table, DataFile file, long firstRow, List<RowGroup> rowGroups, long bytes, String scan) {
    static final long SMALL_BYTES = 1 << 20;
    /** In values and bytes, which take about as long to read. */
    private static final long WORK_PER_SPLIT = 12_000_000;
    /** For each split, DuckDB reads the file's whole footer. */
    private static final int MOST_SPLITS = 256;

    /** One or more splits that cover a file, in order. */
    public static List<Split> of(FileTable table, DataFile file) {
        long bytes = file.fingerprint().size();
        List<RowGroup> groups =
                bytes > SMALL_BYTES && table.duckDbScan(file, 0, 0).isPresent() ? rowGroupsOf(file) : List.of();
        List<List<RowGroup>> runs =
                divide(groups, rowsOf(groups) * table.columns().size() + bytes);
        if (runs.size() == 1) {
            return List.of(new Split(table, file, 0, groups, bytes, table.duckDbScan(List.of(file))));
        }
        List<Split> splits = new ArrayList<>();
        long first = 0;
        for (List<RowGroup> run : runs) {
            String scan = table.duckDbScan(file, first, first + rowsOf(run)).orElseThrow();
            splits.add(new Split(table, file, first, run, bytes / runs.size(), scan));
            first += rowsOf(run);
        }
        return splits;
    }

    /** Its number of rows, or 0 if that is unknown. */
    public long expectedRows() {
        return rowsOf(rowGroups);
    }

    /** A file that cannot be looked into goes to DuckDB whole, which reads it or says what is wrong. */
    private static List<RowGroup> rowGroupsOf(DataFile file) {
        try {
            return RowGroup.allOf(file.path());
        } catch (IOException unreadable) {
            return List.of();
        }
    }

    private static List<List<RowGroup>> divide(List<RowGroup> groups, long work) {
        long rowsLeft = rowsOf(groups);
        long evenShare = rowsLeft / Math.clamp(work / WORK_PER_SPLIT, 1, MOST_SPLITS);
        List<List<RowGroup>> runs = new ArrayList<>();
        int start = 0;
        long rows = 0;
        for (int i = 0; i < groups.size(); i++) {
            rows += groups.get(i).rows();
            if (rows + groups.get(i).rows() / 2 >= evenShare && rowsLeft - rows > evenShare / 2) {
                runs.add(groups.subList(start, i + 1));
                start = i + 1;
                rowsLeft -= rows;
                rows = 0;
            }
        }
        runs.add(groups.subList(start, groups.size()));
        return runs;
    }

    private static long rowsOf(List<RowGroup> groups) {
        return groups.stream().mapToLong(RowGroup::rows).sum();
    }
}
