package dev.reckon.spark.analyze;

import dev.reckon.engine.analyze.Source;
import dev.reckon.engine.catalog.CatalogTable;
import dev.reckon.spark.catalog.FilesTable;
import dev.reckon.stats.value.Value;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.FileStatus;
import org.apache.spark.paths.SparkPath;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import org.jspecify.annotations.Nullable;

/**
 * A range of one file's bytes, which stands for the row groups whose middles lie in it. How a file is divided depends on
 * the file alone, so its summary does not depend on the cluster.
 *
 * @param key the file's number in its job times {@link #MOST_PER_FILE}, plus the piece's number in the file
 * @param pieces how many the file has
 * @param constants by their positions, the values of the partition columns
 */
record FilePiece(long key, String name, int pieces, Map<Integer, @Nullable Value> constants, PartitionedFile range)
        implements Serializable {
    static final int MOST_PER_FILE = 256;

    private static final long BYTES_PER_PIECE = 1 << 26;
    private static final long MOST_BYTES_PER_TASK = 1 << 30;
    /** Opening a file takes about as long as reading this much of it. */
    private static final long OPENING_BYTES = 1 << 20;

    private static final int TASKS_PER_CORE = 2;

    /** The pieces of some files, in order. Only Parquet is divided, as it alone can say which row a piece starts with. */
    static List<FilePiece> of(CatalogTable table, FilesTable files, List<Source> sources) {
        boolean divisible = files.fileSet().format() instanceof ParquetFileFormat;
        List<FilePiece> all = new ArrayList<>();
        for (int file = 0; file < sources.size(); file++) {
            Source source = sources.get(file);
            FileStatus status = files.file(source.name()).status();
            int pieces = divisible ? Math.clamp(Math.ceilDiv(status.getLen(), BYTES_PER_PIECE), 1, MOST_PER_FILE) : 1;
            for (int piece = 0; piece < pieces; piece++) {
                PartitionedFile range =
                        range(status, status.getLen() * piece / pieces, status.getLen() * (piece + 1) / pieces);
                all.add(new FilePiece(
                        (long) file * MOST_PER_FILE + piece, source.name(), pieces, source.constantsIn(table), range));
            }
        }
        return all;
    }

    /** Deals pieces into tasks of about equal work, enough of them for so many cores. */
    static List<List<FilePiece>> tasks(List<FilePiece> pieces, int cores) {
        long total = pieces.stream().mapToLong(FilePiece::work).sum();
        long share = Math.clamp(total / ((long) cores * TASKS_PER_CORE), 1, MOST_BYTES_PER_TASK);
        Map<Long, List<FilePiece>> tasks = new LinkedHashMap<>();
        long before = 0;
        for (FilePiece piece : pieces) {
            tasks.computeIfAbsent((before + piece.work() / 2) / share, _ -> new ArrayList<>())
                    .add(piece);
            before += piece.work();
        }
        return List.copyOf(tasks.values());
    }

    private long work() {
        return range.length() + OPENING_BYTES;
    }

    private static PartitionedFile range(FileStatus file, long start, long end) {
        return new PartitionedFile(
                InternalRow.empty(),
                SparkPath.fromFileStatus(file),
                start,
                end - start,
                new String[0],
                file.getModificationTime(),
                file.getLen(),
                scala.collection.immutable.Map$.MODULE$.empty());
    }
}
