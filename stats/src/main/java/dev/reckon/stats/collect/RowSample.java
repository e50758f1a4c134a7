package dev.reckon.stats.collect;

import dev.reckon.stats.summary.Histogram;
import dev.reckon.stats.value.ValueType;
import dev.reckon.stats.vector.BytesVector;
import dev.reckon.stats.vector.ColumnVector;
import dev.reckon.stats.vector.Hashes;
import dev.reckon.stats.vector.VectorBuilder;

/**
 * A stratified sample of a stream of unknown length: one row of each block, chosen by the hash of the block's number.
 * When it is full, neighbouring blocks are paired and one row of the two is kept. So it needs no random source, costs
 * nothing for the rows that it skips, and gives a sorted column's quantiles almost exactly.
 */
final class RowSample {
    /** A value that is sampled less often may be there by chance. */
    private static final int SIGNIFICANT_COUNT = 4;

    private static final int LONGEST_VALUE = 256;

    private final ValueType type;
    private final int capacity;
    private VectorBuilder sample;
    private long blockRows = 1;
    /** The position of the next row to take, counted from the start of the next batch. */
    private long next;

    /** The capacity is even. */
    RowSample(ValueType type, int capacity) {
        this.type = type;
        this.capacity = capacity;
        this.sample = new VectorBuilder(type);
    }

    /** Takes the rows from the given one on. */
    void add(ColumnVector vector, int from) {
        for (next += from; next < vector.size(); ) {
            take(vector, (int) next);
            next += blockRows - choice(sample.size() - 1);
            if (sample.size() == capacity) {
                halve();
            }
            next += choice(sample.size());
        }
        next -= vector.size();
    }

    /** The histogram of a stream that had so many values other than NULL and NaN. */
    Histogram histogram(double values) {
        ColumnVector taken = sample.build();
        double weight = values / Math.max(1, SortedRuns.countValues(taken));
        Histogram.Builder histogram = new Histogram.Builder();
        SortedRuns.forEach(taken, (value, count) -> {
            boolean trusted = count >= SIGNIFICANT_COUNT || blockRows == 1;
            histogram.addGap(trusted ? 0 : count * weight);
            histogram.addPoint(value, trusted ? count * weight : 0);
        });
        return histogram.build(false);
    }

    /** Which row of a block is taken. */
    private long choice(int block) {
        return Hashes.combine(blockRows, block) & (blockRows - 1);
    }

    private void take(ColumnVector vector, int row) {
        if (vector instanceof BytesVector strings
                && !vector.isNull(row)
                && strings.end(row) - strings.start(row) > LONGEST_VALUE) {
            sample.addBytes(strings.data(), strings.start(row), strings.start(row) + LONGEST_VALUE);
        } else {
            sample.add(vector, row);
        }
    }

    private void halve() {
        ColumnVector full = sample.build();
        sample = new VectorBuilder(type);
        blockRows *= 2;
        for (int pair = 0; pair < capacity / 2; pair++) {
            sample.add(full, 2 * pair + (int) (choice(pair) & 1));
        }
    }
}
