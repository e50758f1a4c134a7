package dev.reckon.optimizer.linked;

import dev.reckon.stats.vector.ColumnVector;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/** A weighted sample of the join of two tables on a key: pairs of their sampled rows that hold the same one. */
final class RowPairs {
    /** Bounds the work where a few keys have most of the rows. */
    private static final int MOST_PARTNERS = 4;

    private final IntArrayList firsts = new IntArrayList();
    private final IntArrayList seconds = new IntArrayList();
    private final DoubleArrayList weights = new DoubleArrayList();

    RowPairs(IndexedLink first, IndexedLink second) {
        // The second table's rows of each key form a ring, and each first row goes on from where the last stopped.
        int[] current = new int[second.slots()];
        int[] sizes = new int[second.slots()];
        int[] next = new int[second.slotOfRow.length];
        Arrays.fill(current, IndexedLink.NONE);
        for (int row = 0; row < next.length; row++) {
            int slot = second.slotOfRow[row];
            if (slot != IndexedLink.NONE) {
                current[slot] = sizes[slot]++ == 0 ? row : current[slot];
                next[row] = sizes[slot] == 1 ? row : next[current[slot]];
                next[current[slot]] = row;
            }
        }
        for (int row = 0; row < first.slotOfRow.length; row++) {
            int own = first.slotOfRow[row];
            int slot = own == IndexedLink.NONE ? own : second.slotOfKey[first.keyOfSlot[own]];
            int partners = slot == IndexedLink.NONE ? 0 : Math.min(sizes[slot], MOST_PARTNERS);
            for (int partner = 0; partner < partners; partner++) {
                current[slot] = next[current[slot]];
                firsts.add(row);
                seconds.add(current[slot]);
                weights.add(weight(first, own, second, slot, row == current[slot]) * sizes[slot] / partners);
            }
        }
    }

    private static double weight(IndexedLink first, int own, IndexedLink second, int slot, boolean sameRow) {
        int key = first.keyOfSlot[own];
        double rows = first.counts[key] / first.sampledRows[own];
        double partners = second.counts[key] / second.sampledRows[slot];
        if (first == second) {
            // In a self-join every sampled row meets itself, far more often than its share.
            partners = sameRow ? 1 : (second.counts[key] - 1) / (second.sampledRows[slot] - 1);
        }
        return rows * partners / Math.min(first.slotChances[own], second.slotChances[slot]);
    }

    int size() {
        return weights.size();
    }

    int[] firsts() {
        return firsts.toIntArray();
    }

    int[] seconds() {
        return seconds.toIntArray();
    }

    /** The pairs whose rows are each among some of their table's. */
    long[] within(long[] firstRows, long[] secondRows) {
        long[] both = new long[ColumnVector.words(size())];
        for (int pair = 0; pair < size(); pair++) {
            if (RowSets.has(firstRows, firsts.getInt(pair)) && RowSets.has(secondRows, seconds.getInt(pair))) {
                both[pair >>> 6] |= 1L << pair;
            }
        }
        return both;
    }

    /** Of the part of the join that some pairs stand for, the share that the chosen ones do, given a guess at it. */
    double share(long[] chosen, long[] among, double guess) {
        double all = 0;
        double squares = 0;
        double share = 0;
        for (int pair : RowSets.members(among)) {
            double weight = weights.getDouble(pair);
            all += weight;
            squares += weight * (weight - 1);
            share += RowSets.has(chosen, pair) ? weight : 0;
        }
        double unit = Math.max(0.01, squares / all);
        return all > 0 ? Math.min(1, guess * Evidence.correction(share / unit, guess * all / unit)) : guess;
    }
}
