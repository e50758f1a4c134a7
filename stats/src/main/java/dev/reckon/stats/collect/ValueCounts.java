package dev.reckon.stats.collect;

import dev.reckon.stats.summary.Histogram;
import dev.reckon.stats.value.ValueType;
import dev.reckon.stats.vector.BytesVector;
import dev.reckon.stats.vector.ColumnVector;
import dev.reckon.stats.vector.Hashes;
import dev.reckon.stats.vector.VectorBuilder;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;

/** Counts the rows of each value, by its hash, until there are too many values to hold. */
final class ValueCounts {
    private static final int MOST_VALUES = 4096;
    private static final int MOST_BYTES = 1 << 17;
    /** A sparse table has few collisions, and so few mispredicted branches. */
    private static final float LOAD_FACTOR = 0.25f;

    private final Long2LongOpenHashMap rowsByHash = new Long2LongOpenHashMap(64, LOAD_FACTOR);
    private final LongArrayList hashes = new LongArrayList();
    private final VectorBuilder values;
    private long bytes;

    ValueCounts(ValueType type) {
        values = new VectorBuilder(type);
    }

    /** Counts rows up to the first whose value does not fit, and returns that row, or the size if all did. */
    int add(ColumnVector vector, long[] rowHashes) {
        long[] nulls = vector.nulls();
        int size = vector.size();
        for (int row = 0; row < size; row++) {
            if (!ColumnVector.isSet(nulls, row)
                    && rowsByHash.addTo(rowHashes[row], 1) == 0
                    && !admit(vector, row, rowHashes[row])) {
                return row;
            }
        }
        return size;
    }

    private boolean admit(ColumnVector vector, int row, long hash) {
        if (vector instanceof BytesVector strings) {
            bytes += strings.end(row) - strings.start(row);
        }
        if (values.size() == MOST_VALUES || bytes > MOST_BYTES) {
            return false;
        }
        values.add(vector, row);
        hashes.add(hash);
        return true;
    }

    long[] hashes() {
        return hashes.toLongArray();
    }

    Histogram histogram() {
        ColumnVector distinct = values.build();
        Histogram.Builder histogram = new Histogram.Builder();
        SortedRuns.forEach(
                distinct,
                (value, _) -> histogram.addPoint(value, (double) rowsByHash.get(Hashes.of(distinct.type(), value))));
        return histogram.build(true);
    }
}
