package dev.reckon.optimizer.linked;

import dev.reckon.stats.vector.ColumnVector;
import dev.reckon.stats.vector.Hashes;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.List;

/** Numbers the combinations of values that some sampled rows have in some columns, NULL counting as a value. */
final class Combinations {
    /** The combination of each of the rows. */
    final int[] numbers;

    private final int count;

    Combinations(List<ColumnVector> columns, int[] rows) {
        long[] hashes = new long[rows.length];
        for (ColumnVector column : columns) {
            for (int i = 0; i < rows.length; i++) {
                hashes[i] = Hashes.combine(hashes[i], column.isNull(rows[i]) ? 0 : column.hash(rows[i]));
            }
        }
        Long2IntOpenHashMap known = new Long2IntOpenHashMap(rows.length);
        known.defaultReturnValue(-1);
        numbers = new int[rows.length];
        for (int i = 0; i < rows.length; i++) {
            int number = known.putIfAbsent(hashes[i], known.size());
            numbers[i] = number < 0 ? known.size() - 1 : number;
        }
        count = known.size();
    }

    int count() {
        return count;
    }

    /** Whether the rows repeat them so often that they show nearly all there are. */
    boolean areFew() {
        return 8 * count < numbers.length;
    }
}
