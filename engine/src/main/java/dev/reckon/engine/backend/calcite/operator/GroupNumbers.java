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
        ColumnVector[] columns = keys.toArray(ColumnVector[]::new);
        for (int row = 0; row < rows; row++) {
            int slot = (int) hashes[row] & (slots.length - 1);
            while (slots[slot] != FREE && !isKeyOf(slots[slot], columns, row)) {
                slot = (slot + 1) & (slots.length - 1);
            }
            groups[row] = slots[slot] != FREE ? slots[slot] : add(slot, columns, row);
        }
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

    @SuppressWarnings("ReferenceEquality") // NULL is told from the empty string by identity.
    private boolean isKeyOf(int group, ColumnVector[] columns, int row) {
        if (numbers[group * (width + 1)] != hashes[row]) {
            return false;
        }
        for (int column = 0; column < width; column++) {
            ColumnVector vector = columns[column];
            byte[] kept = bytes[group * width + column];
            boolean same;
            if (vector.isNull(row) || kept == NULL) {
                same = vector.isNull(row) && kept == NULL;
            } else if (vector instanceof BytesVector text) {
                same = Arrays.equals(text.data(), text.start(row), text.end(row), kept, 0, kept.length);
            } else {
                same = numbers[group * (width + 1) + 1 + column] == bits(vector, row);
            }
            if (!same) {
                return false;
            }
        }
        return true;
    }

    private int add(int slot, ColumnVector[] columns, int row) {
        int group = count++;
        numbers = LongArrays.grow(numbers, Math.multiplyExact(count, width + 1));
        bytes = ObjectArrays.grow(bytes, count * width);
        numbers[group * (width + 1)] = hashes[row];
        for (int column = 0; column < width; column++) {
            if (columns[column].isNull(row)) {
                bytes[group * width + column] = NULL;
            } else if (columns[column] instanceof BytesVector text) {
                bytes[group * width + column] = Arrays.copyOfRange(text.data(), text.start(row), text.end(row));
            } else {
                numbers[group * (width + 1) + 1 + column] = bits(columns[column], row);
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
