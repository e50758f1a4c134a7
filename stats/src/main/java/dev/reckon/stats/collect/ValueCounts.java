package dev.reckon.stats.collect;

import dev.reckon.stats.summary.Histogram;
import dev.reckon.stats.value.ValueType;
import dev.reckon.stats.vector.BytesVector;
import dev.reckon.stats.vector.ColumnVector;
import dev.reckon.stats.vector.VectorBuilder;
import java.util.Arrays;

/** Counts the rows of each value, by its hash, until there are too many values to hold. */
final class ValueCounts {
    private static final int MOST_VALUES = 4096;
    private static final int MOST_BYTES = 1 << 17;
    /** So sparse a table has few collisions, and so few mispredicted branches. */
    private static final int SLOTS_PER_VALUE = 8;

    private static final int GROWTH = 8;

    private final VectorBuilder values;
    /** By entry, which is one more than a value's place among the values. Entry 0 marks a free slot. */
    private long[] hashes = new long[1 + MOST_VALUES / (GROWTH * GROWTH)];

    private long[] counts = new long[hashes.length];
    private short[] slots = new short[SLOTS_PER_VALUE * (hashes.length - 1)];

    ValueCounts(ValueType type) {
        values = new VectorBuilder(type);
    }

    /** Counts rows up to the first whose value does not fit, and returns that row, or the size if all did. */
    int add(ColumnVector vector, long[] rowHashes) {
        int row = countKnown(vector, rowHashes, 0);
        while (row < vector.size() && admit(vector, row, rowHashes[row])) {
            row = countKnown(vector, rowHashes, row + 1);
        }
        return row;
    }

    /** Counts all the rows behind a dictionary or, if their values would not all fit, none. */
    boolean addIfAllFit(Occurrences occurrences, long[] entryHashes) {
        BytesVector entries = occurrences.entries();
        int[] rows = occurrences.rows();
        int newValues = 0;
        long newBytes = 0;
        for (int i = 0; i < rows.length; i++) {
            if (rows[i] > 0 && slots[slotOf(entryHashes[i])] == 0) {
                newValues++;
                newBytes += entries.end(i) - entries.start(i);
            }
        }
        if (!hasRoomFor(newValues, newBytes)) {
            return false;
        }
        for (int i = 0; i < rows.length; i++) {
            if (rows[i] > 0) {
                int known = slots[slotOf(entryHashes[i])];
                int entry = known != 0 ? known : insert(entries, i, entryHashes[i]);
                counts[entry] += rows[i];
            }
        }
        return true;
    }

    long[] hashes() {
        return Arrays.copyOfRange(hashes, 1, 1 + values.size());
    }

    /** Gives a sample all the rows that were counted, in the order of their values. */
    void replay(RowSample sample) {
        ColumnVector distinct = values.build();
        SortedRuns sorted = new SortedRuns(distinct);
        for (int run = 0; run < sorted.size(); run++) {
            sample.addCopies(distinct, sorted.row(run), counts[sorted.row(run) + 1]);
        }
    }

    Histogram histogram() {
        SortedRuns sorted = new SortedRuns(values.build());
        Histogram.Builder histogram = new Histogram.Builder();
        for (int run = 0; run < sorted.size(); run++) {
            histogram.addPoint(sorted.value(run), (double) counts[sorted.row(run) + 1]);
        }
        return histogram.build(true);
    }

    /** Returns the first row with a new value, or the size. */
    private int countKnown(ColumnVector vector, long[] rowHashes, int from) {
        long[] nulls = vector.nulls();
        int size = vector.size();
        for (int row = from; row < size; row++) {
            if (!ColumnVector.isSet(nulls, row)) {
                int entry = slots[slotOf(rowHashes[row])];
                if (entry == 0) {
                    return row;
                }
                counts[entry]++;
            }
        }
        return size;
    }

    /** The slot that holds a hash, or else the free one where it belongs. */
    private int slotOf(long hash) {
        int mask = slots.length - 1;
        int slot = (int) hash & mask;
        while (slots[slot] != 0 && hashes[slots[slot]] != hash) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private boolean admit(ColumnVector vector, int row, long hash) {
        int width = vector instanceof BytesVector strings ? strings.end(row) - strings.start(row) : 0;
        if (!hasRoomFor(1, width)) {
            return false;
        }
        int entry = insert(vector, row, hash);
        counts[entry] = 1;
        return true;
    }

    private boolean hasRoomFor(int newValues, long newBytes) {
        return values.size() + newValues <= MOST_VALUES && values.bytes() + newBytes <= MOST_BYTES;
    }

    /** Returns the value's entry. */
    private int insert(ColumnVector vector, int row, long hash) {
        if (values.size() == hashes.length - 1) {
            grow();
        }
        values.add(vector, row);
        hashes[values.size()] = hash;

        slots[slotOf(hash)] = (short) values.size();
        return values.size();
    }

    private void grow() {
        hashes = Arrays.copyOf(hashes, 1 + GROWTH * values.size());
        counts = Arrays.copyOf(counts, hashes.length);
        slots = new short[GROWTH * slots.length];
        for (int entry = 1; entry <= values.size(); entry++) {
            slots[slotOf(hashes[entry])] = (short) entry;
        }
    }
}
