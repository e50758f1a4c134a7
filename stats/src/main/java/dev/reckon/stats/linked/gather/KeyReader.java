package dev.reckon.stats.linked.gather;

import dev.reckon.stats.linked.domain.KeyColumns;
import dev.reckon.stats.vector.Batch;
import dev.reckon.stats.vector.BytesVector;
import dev.reckon.stats.vector.ColumnVector;
import dev.reckon.stats.vector.DoubleVector;
import dev.reckon.stats.vector.Hashes;
import dev.reckon.stats.vector.LongVector;
import dev.reckon.stats.vector.OpaqueVector;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.List;

/** Reads a key of one or more columns from batches, as a hash. Used by one thread. */
final class KeyReader {
    /** Stands for a key with a NULL in it, which joins with nothing. */
    static final long NULL = 0;

    private static final int ORDERING_BYTES = 6;

    private final int[] fields;
    private long[] hashes = {};

    KeyReader(KeyColumns key, List<String> batchColumns) {
        fields = key.columns().stream().mapToInt(batchColumns::indexOf).toArray();
    }

    /** The columns that a pass over some keys must read. */
    static List<String> columnsOf(List<KeyColumns> keys) {
        return keys.stream().flatMap(key -> key.columns().stream()).distinct().toList();
    }

    long hash(Batch batch, int row) {
        long hash = NULL;
        for (int i = 0; i < fields.length; i++) {
            ColumnVector column = batch.column(fields[i]);
            if (column.isNull(row)) {
                return NULL;
            }
            hash = i == 0 ? column.hash(row) : Hashes.combine(hash, column.hash(row));
        }
        return hash;
    }

    /** The {@link #hash} of every row, in an array that the next call uses again. */
    long[] hashes(Batch batch) {
        int rows = batch.size();
        hashes = LongArrays.ensureCapacity(hashes, rows, 0);
        if (fields.length == 1 && batch.column(fields[0]) instanceof LongVector longs) {
            for (int row = 0; row < rows; row++) {
                hashes[row] = longs.isNull(row) ? NULL : longs.hash(row);
            }
        } else {
            for (int row = 0; row < rows; row++) {
                hashes[row] = hash(batch, row);
            }
        }
        return hashes;
    }

    /** For each column of a key with no NULL, a number that orders its values. Nearby keys tend to be alike. */
    double[] position(Batch batch, int row) {
        double[] position = new double[fields.length];
        for (int i = 0; i < fields.length; i++) {
            position[i] = switch (batch.column(fields[i])) {
                case LongVector longs ->
                    longs.values()[row] / Math.pow(10, longs.type().scale());
                case DoubleVector doubles -> doubles.values()[row];
                case BytesVector bytes -> leadingBytes(bytes, row);
                case OpaqueVector _ -> 0;
            };
        }
        return position;
    }

    private static double leadingBytes(BytesVector bytes, int row) {
        double leading = 0;
        for (int at = bytes.start(row), end = at + ORDERING_BYTES; at < end; at++) {
            leading = leading * 256 + (at < bytes.end(row) ? Byte.toUnsignedInt(bytes.data()[at]) : 0);
        }
        return leading;
    }
}
