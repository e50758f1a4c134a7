package dev.reckon.engine.backend.calcite.operator;

import dev.reckon.stats.vector.BytesVector;
import dev.reckon.stats.vector.ColumnVector;
import dev.reckon.stats.vector.DoubleVector;
import dev.reckon.stats.vector.LongVector;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.longs.LongArrays;
import it.unimi.dsi.fastutil.objects.ObjectArrays;
import java.util.Arrays;
import java.util.List;

/** Numbers the distinct keys of batches from 0, in the order in which they come, with no object for each row. */
final class GroupNumbers {
    private static final int FREE = -1;
    private static final long NULL_HASH = 0x5851F42D4C957F2DL;
    private static final byte[] NULL = {};

    private final int width;
    private int[] slots = freeSlots(Long.SIZE);
    private int count;

    /** For each group, its key's hash and then a long for each column that is a number. */
    private long[] numbers = {};

    /** For each group and column, {@link #NULL}, the bytes of a string, or nothing for a number. */
    private byte[][] bytes = {};

    private long[] hashes = {};
    private long[] columnHashes = {};

    GroupNumbers(int width) {
        this.width = width;
    }

    /** Puts each row's group at its place in the array. */
    void assign(List<ColumnVector> keys, int rows, int[] groups) {
        hash(keys, rows);
        for (int row = 0; row < rows; row++) {
            groups[row] = firstWithHash(hashes[row]);
        }
        for (int column = 0; column < width; column++) {
            dropMismatches(column, keys.get(column), groups);
        }
        for (int row = 0; row < rows; row++) {
            if (groups[row] == FREE) {
                groups[row] = findOrAdd(keys, row);
            }
        }
    }

    /** Nearly always the row's group, which a tight loop over each column then confirms. */
    private int firstWithHash(long hash) {
        int slot = (int) hash & (slots.length - 1);
        while (slots[slot] != FREE && numbers[slots[slot] * (width + 1)] != hash) {
            slot = (slot + 1) & (slots.length - 1);
        }
        return slots[slot];
    }

    private void dropMismatches(int column, ColumnVector vector, int[] groups) {
        if (vector instanceof LongVector longs && vector.nullCount() == 0) {
            long[] values = longs.values();
            for (int row = 0; row < longs.size(); row++) {
                int group = groups[row];
                if (group != FREE
                        && (numbers[group * (width + 1) + 1 + column] != values[row]
                                || bytes[group * width + column] != null)) {
                    groups[row] = FREE;
                }
            }
            return;
        }
        for (int row = 0; row < vector.size(); row++) {
            if (groups[row] != FREE && !matches(groups[row], column, vector, row)) {
                groups[row] = FREE;
            }
        }
    }

    private int findOrAdd(List<ColumnVector> keys, int row) {
        int slot = (int) hashes[row] & (slots.length - 1);
        while (slots[slot] != FREE && !isKeyOf(slots[slot], keys, row)) {
            slot = (slot + 1) & (slots.length - 1);
        }
        return slots[slot] != FREE ? slots[slot] : add(slot, keys, row);
    }

    private void hash(List<ColumnVector> keys, int rows) {
        hashes = LongArrays.grow(hashes, rows, 0);
        columnHashes = LongArrays.grow(columnHashes, rows, 0);
        Arrays.fill(hashes, 0);
        for (ColumnVector key : keys) {
            key.hashAll(columnHashes);
            long[] nulls = key.nulls();
            for (int row = 0; row < rows; row++) {
                hashes[row] =
                        HashCommon.mix(hashes[row] + (ColumnVector.isSet(nulls, row) ? NULL_HASH : columnHashes[row]));
            }
        }
    }

    private boolean isKeyOf(int group, List<ColumnVector> keys, int row) {
        boolean same = numbers[group * (width + 1)] == hashes[row];
        for (int column = 0; same && column < width; column++) {
            same = matches(group, column, keys.get(column), row);
        }
        return same;
    }

    /** NULL is told from the empty string by identity. */
    private boolean matches(int group, int column, ColumnVector vector, int row) {
        byte[] kept = bytes[group * width + column];
        if (vector.isNull(row) || kept == NULL) {
            return vector.isNull(row) && kept == NULL;
        }
        return vector instanceof BytesVector text
                ? Arrays.equals(text.data(), text.start(row), text.end(row), kept, 0, kept.length)
                : numbers[group * (width + 1) + 1 + column] == bits(vector, row);
    }

    private int add(int slot, List<ColumnVector> keys, int row) {
        int group = count++;
        numbers = LongArrays.grow(numbers, Math.multiplyExact(count, width + 1));
        bytes = ObjectArrays.grow(bytes, count * width);
        numbers[group * (width + 1)] = hashes[row];
        for (int column = 0; column < width; column++) {
            if (keys.get(column).isNull(row)) {
                bytes[group * width + column] = NULL;
            } else if (keys.get(column) instanceof BytesVector text) {
                bytes[group * width + column] = Arrays.copyOfRange(text.data(), text.start(row), text.end(row));
            } else {
                numbers[group * (width + 1) + 1 + column] = bits(keys.get(column), row);
            }
        }
        slots[slot] = group;
        if (2 * count > slots.length) {
            spread();
        }
        return group;
    }

    private void spread() {
        slots = freeSlots(2 * slots.length);
        for (int group = 0; group < count; group++) {
            int slot = (int) numbers[group * (width + 1)] & (slots.length - 1);
            while (slots[slot] != FREE) {
                slot = (slot + 1) & (slots.length - 1);
            }
            slots[slot] = group;
        }
    }

    /** There is one zero and one NaN. */
    private static long bits(ColumnVector numbers, int row) {
        return numbers instanceof LongVector longs
                ? longs.values()[row]
                : Double.doubleToLongBits(((DoubleVector) numbers).values()[row] + 0.0);
    }

    private static int[] freeSlots(int size) {
        int[] slots = new int[size];
        Arrays.fill(slots, FREE);
        return slots;
    }
}
