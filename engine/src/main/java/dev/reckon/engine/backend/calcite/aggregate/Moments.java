package dev.reckon.engine.backend.calcite.aggregate;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Variances and covariances, from sums of deviations from the mean: sums of squares would cancel. */
final class Moments implements Accumulator {
    private final int xField;
    private final int yField;
    private final Function<Moments, @Nullable Object> finish;
    private long count;
    private double meanX;
    private double meanY;
    private double products;
    private double squaresX;
    private double squaresY;

    /** For a variance, both fields are the same. */
    Moments(int xField, int yField, Function<Moments, @Nullable Object> finish) {
        this.xField = xField;
        this.yField = yField;
        this.finish = finish;
    }

    /** The covariance of the population, or of a sample, which has one degree of freedom less. */
    @Nullable
    Double covariance(boolean sample) {
        long freedom = sample ? count - 1 : count;
        return freedom < 1 ? null : products / freedom;
    }

    /** Pearson's coefficient, unless a column has one value. */
    @Nullable
    Double correlation() {
        return squaresX == 0 || squaresY == 0 ? null : products / Math.sqrt(squaresX * squaresY);
    }

    @Override
    public void add(Object[] row) {
        if (row[xField] instanceof Number x && row[yField] instanceof Number y) {
            take(1, x.doubleValue(), y.doubleValue(), 0);
        }
    }

    @Override
    public void merge(Accumulator other) {
        Moments that = (Moments) other;
        if (that.count > 0) {
            take(that.count, that.meanX, that.meanY, that.products);
            squaresX += that.squaresX;
            squaresY += that.squaresY;
        }
    }

    @Override
    public @Nullable Object result() {
        return finish.apply(this);
    }

    private void take(long rows, double x, double y, double theirProducts) {
        double share = (double) rows / (count + rows);
        products += theirProducts + (x - meanX) * count * share * (y - meanY);
        squaresX += (x - meanX) * count * share * (x - meanX);
        squaresY += (y - meanY) * count * share * (y - meanY);
        meanX += (x - meanX) * share;
        meanY += (y - meanY) * share;
        count += rows;
    }
}
