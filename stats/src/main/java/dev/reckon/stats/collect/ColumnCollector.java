package dev.reckon.stats.collect;

import dev.reckon.stats.summary.ColumnSummary;
import dev.reckon.stats.summary.DistinctSketch;
import dev.reckon.stats.summary.Histogram;
import dev.reckon.stats.summary.Tally;
import dev.reckon.stats.value.Kind;
import dev.reckon.stats.value.ValueType;
import dev.reckon.stats.vector.ColumnVector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Summarizes one column. It counts each value for as long as there are few, which is both exact and the fastest way.
 * The rows after that go to a sketch and a sample.
 */
final class ColumnCollector {
    private final ValueType type;
    private final TallyCollector tally;
    private final ValueCounts counts;
    private final RowSample sample;
    private DistinctSketch.@Nullable Builder sketch;

    ColumnCollector(ValueType type, int sampledRows) {
        this.type = type;
        this.tally = new TallyCollector(type);
        this.counts = new ValueCounts(type);
        this.sample = new RowSample(type, sampledRows);
    }

    /** Takes the next rows, and an array at least as long to work in. */
    void add(ColumnVector vector, long[] hashes) {
        tally.add(vector);
        if (type.kind() == Kind.OPAQUE) {
            return;
        }
        vector.hashAll(hashes);
        int firstUncounted = 0;
        if (sketch == null) {
            firstUncounted = counts.add(vector, hashes);
            if (firstUncounted == vector.size()) {
                return;
            }
            sketch = DistinctSketch.builder(type);
            long[] counted = counts.hashes();
            sketch.add(counted, counted.length);
        }
        sketch.add(hashes, moveValuesToFront(vector, hashes, firstUncounted));
        sample.add(vector, firstUncounted);
    }

    ColumnSummary finish() {
        Tally exact = tally.finish();
        if (sketch == null) {
            return ColumnSummary.counted(exact, counts.histogram());
        }
        Histogram counted = counts.histogram();
        Histogram sampled = sample.histogram(exact.values() - counted.rows());
        DistinctSketch built = sketch.build();
        long distinct = tally.distinct().orElse(Math.round(built.estimate()));
        return ColumnSummary.sketched(exact, Histogram.merge(List.of(counted, sampled)), built, distinct);
    }

    /** Drops the hashes of NULLs and of the rows before the given one, and says how many are left. */
    private static int moveValuesToFront(ColumnVector vector, long[] hashes, int from) {
        if (from == 0 && vector.nullCount() == 0) {
            return vector.size();
        }
        long[] nulls = vector.nulls();
        int kept = 0;
        for (int row = from, size = vector.size(); row < size; row++) {
            hashes[kept] = hashes[row];
            kept += ColumnVector.isSet(nulls, row) ? 0 : 1;
        }
        return kept;
    }
}
