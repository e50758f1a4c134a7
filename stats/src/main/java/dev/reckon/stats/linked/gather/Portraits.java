package dev.reckon.stats.linked.gather;

import dev.reckon.stats.vector.Batch;
import dev.reckon.stats.vector.BytesVector;
import dev.reckon.stats.vector.ColumnVector;
import dev.reckon.stats.vector.DoubleVector;
import dev.reckon.stats.vector.Hashes;
import dev.reckon.stats.vector.LongVector;
import dev.reckon.stats.vector.OpaqueVector;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * A few numbers for each sampled row, such that rows with similar numbers pass and fail the same filters: the rank of
 * each value in its column, and whether it is NULL. Those of a wide table are folded onto each other with random signs.
 */
final class Portraits {
    static final int WIDTH = 16;

    private final int rows;
    private final float[] values;
    private int traits;

    Portraits(Batch sample) {
        rows = sample.size();
        values = new float[rows * WIDTH];
        for (ColumnVector column : sample.columns()) {
            addRanks(row -> column.isNull(row) ? Double.NaN : orderOf(column, row));
            add(row -> column.isNull(row) ? 1 : 0);
        }
    }

    private static double orderOf(ColumnVector column, int row) {
        return switch (column) {
            case LongVector longs -> (double) longs.values()[row];
            case DoubleVector doubles -> doubles.values()[row];
            case BytesVector bytes -> bytes.entry(row);
            case OpaqueVector _ -> 0;
        };
    }

    /** Adds a trait of which only the order counts. NaN stands for an unknown value, and is put in the middle. */
    void addRanks(IntToDoubleFunction trait) {
        double[] sorted = IntStream.range(0, rows)
                .mapToDouble(trait)
                .filter(value -> !Double.isNaN(value))
                .toArray();
        Arrays.sort(sorted);
        add(row -> {
            double value = trait.applyAsDouble(row);
            return Double.isNaN(value) ? sorted.length : below(sorted, value) + below(sorted, Math.nextUp(value));
        });
    }

    /** How many of some sorted numbers are less than a value. */
    static int below(double[] sorted, double value) {
        int low = 0;
        int high = sorted.length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (sorted[middle] < value) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private void add(IntToDoubleFunction trait) {
        double[] raw = new double[rows];
        double sum = 0;
        double squares = 0;
        for (int row = 0; row < rows; row++) {
            raw[row] = trait.applyAsDouble(row);
            sum += raw[row];
            squares += raw[row] * raw[row];
        }
        double mean = sum / rows;
        double variance = squares / rows - mean * mean;
        if (variance > 1e-9) {
            // The constant keeps a few NULLs from outweighing whole columns.
            double scale = (Hashes.ofLong(traits) < 0 ? 1 : -1) / Math.sqrt(variance + 0.02);
            for (int row = 0; row < rows; row++) {
                values[row * WIDTH + traits % WIDTH] += (float) ((raw[row] - mean) * scale);
            }
            traits++;
        }
    }

    /** The mean portrait of each group of rows, one after another. A row of a negative group is in none. */
    float[] means(int[] groupOfRow, int groups) {
        float[] means = new float[groups * WIDTH];
        int[] sizes = new int[groups];
        for (int row = 0; row < rows; row++) {
            int group = groupOfRow[row];
            if (group >= 0) {
                sizes[group]++;
                for (int i = 0; i < WIDTH; i++) {
                    means[group * WIDTH + i] += (values[row * WIDTH + i] - means[group * WIDTH + i]) / sizes[group];
                }
            }
        }
        return means;
    }
}
