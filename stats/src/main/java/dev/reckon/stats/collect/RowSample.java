package dev.reckon.stats.collect;

import dev.reckon.stats.summary.Histogram;
import dev.reckon.stats.value.ValueType;
import dev.reckon.stats.vector.BytesVector;
import dev.reckon.stats.vector.ColumnVector;
import dev.reckon.stats.vector.Hashes;
import dev.reckon.stats.vector.VectorBuilder;
import java.util.stream.IntStream;

/**
 * A stratified sample of a stream of any length: one row of each block, chosen by the hash of the block's number. When
 * it is full, neighbouring blocks are paired and one row of the two is kept. So it needs no random source, costs
 * nothing for the rows that it skips, and gives a sorted column's quantiles almost exactly.
 */
final class RowSample {
    /** A value that is sampled less often may be there by chance. */
    private static final int SIGNIFICANT_COUNT = 4;

    private static final int QUANTILES = 640;
    private static final int LONGEST_VALUE = 256;
    private static final int MOST_BYTES = 1 << 20;

    private final ValueType type;
    private final int capacity;
    private VectorBuilder sample;
    private long blockRows;
    /** How many rows are to be skipped before the next is taken. */
    private long skip;

    /** Knowing the rows to expect, or else 0, saves taking some that would be dropped again. */
    RowSample(ValueType type, int capacity, long expectedRows) {
        this.type = type;
        this.capacity = capacity;
        this.sample = new VectorBuilder(type);
        this.blockRows = Math.max(1, 2 * Long.highestOneBit(expectedRows / capacity));
        this.skip = choice(0);
    }

    /** Takes the rows from the given one on.  NULLs are no part of the stream. */
    void add(ColumnVector vector, int from) {
        int rows = vector.size() - from - vector.nullCount() + nullsBefore(vector, from);
        long[] nulls = vector.nulls();
        for (int row = from, passed = 0; skip < rows; ) {
            row = advance(nulls, row, (int) skip - passed);
            passed = (int) skip;
            take(vector, row);
        }
        skip -= rows;
    }

    private static int nullsBefore(ColumnVector vector, int end) {
        return (int) IntStream.range(0, end).filter(vector::isNull).count();
    }

    /** The row that is not NULL and has so many such rows between the given one, inclusive, and itself. */
    private static int advance(long[] nulls, int row, int values) {
        int word = row >>> 6;
        long present = ~nulls[word] & (-1L << row);
        while (Long.bitCount(present) <= values) {
            values -= Long.bitCount(present);
            present = ~nulls[++word];
        }
        return word * Long.SIZE + Long.numberOfTrailingZeros(Long.expand(1L << values, present));
    }

    /** Takes one row, as if it came so many times. */
    void addCopies(ColumnVector vector, int row, long copies) {
        while (skip < copies) {
            take(vector, row);
        }
        skip -= copies;
    }

    /** The histogram of a stream that had so many values other than NULL and NaN. */
    Histogram histogram(long values) {
        SortedRuns runs = new SortedRuns(sample.build());
        double weight = (double) values / Math.max(1, runs.totalRows());
        int rowsPerQuantile = Math.ceilDiv(runs.totalRows(), QUANTILES);
        int aboveAverage = Math.min(rowsPerQuantile, Math.ceilDiv(3 * runs.totalRows(), Math.max(1, 2 * runs.size())));
        int frequent = Math.max(blockRows == 1 ? 1 : SIGNIFICANT_COUNT, aboveAverage);
        Histogram.Builder histogram = new Histogram.Builder();
        int rowsInGap = 0;
        for (int run = 0; run < runs.size(); run++) {
            int equal = runs.length(run) >= frequent ? runs.length(run) : 0;
            rowsInGap += runs.length(run) - equal;
            if (equal > 0 || rowsInGap >= rowsPerQuantile || run == 0 || run == runs.size() - 1) {
                histogram.addGap(rowsInGap * weight);
                histogram.addPoint(runs.value(run), equal * weight);
                rowsInGap = 0;
            }
        }
        return histogram.build(false);
    }

    /** Keeps the current block's row, and moves on to that of the next. */
    private void take(ColumnVector vector, int row) {
        skip += blockRows - choice(sample.size());
        if (vector instanceof BytesVector strings && strings.end(row) - strings.start(row) > LONGEST_VALUE) {
            sample.addBytes(strings.data(), strings.start(row), strings.start(row) + LONGEST_VALUE);
        } else {
            sample.add(vector, row);
        }
        if (sample.size() % 2 == 0 && (sample.size() >= capacity || sample.bytes() > MOST_BYTES)) {
            halve();
        }
        skip += choice(sample.size());
    }

    /** Which row of a block is taken. */
    private long choice(int block) {
        return Hashes.combine(blockRows, block) & (blockRows - 1);
    }

    private void halve() {
        ColumnVector full = sample.build();
        sample = new VectorBuilder(type);
        blockRows *= 2;
        for (int pair = 0; pair < full.size() / 2; pair++) {
            sample.add(full, 2 * pair + (int) (choice(pair) & 1));
        }
    }
}
