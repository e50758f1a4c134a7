package dev.reckon.stats.collect;

import dev.reckon.stats.summary.ColumnSummary;
import dev.reckon.stats.summary.DistinctSketch;
import dev.reckon.stats.summary.Tally;
import dev.reckon.stats.value.Kind;
import dev.reckon.stats.value.ValueType;
import dev.reckon.stats.vector.BytesVector;
import dev.reckon.stats.vector.ColumnVector;

/**
 * Summarizes one column. It counts each value for as long as there are few, which is both exact and the fastest way.
 * Past that, it keeps a sketch and a sample.
 */
final class ColumnCollector {
    private final ValueType type;
    private final Share share;
    private final TallyCollector tally;
    private Phase phase;

    private sealed interface Phase {}

    private record Counting(ValueCounts counts) implements Phase {}

    private record Sketching(DistinctSketch.Builder sketch, RowSample sample) implements Phase {}

    ColumnCollector(ValueType type, Share share) {
        this.type = type;
        this.share = share;
        this.tally = new TallyCollector(type);
        this.phase = new Counting(new ValueCounts(type));
    }

    /** Takes the next rows, and an array at least as long to work in. */
    void add(ColumnVector vector, long[] scratch) {
        if (vector instanceof BytesVector strings && strings.hasSmallDictionary()) {
            Occurrences occurrences = Occurrences.of(strings);
            tally.add(strings, occurrences, scratch);
            addEntries(strings, occurrences, scratch);
        } else {
            tally.add(vector, scratch);
            if (type.kind() != Kind.OPAQUE) {
                addRows(vector, scratch);
            }
        }
    }

    ColumnSummary finish() {
        Tally exact = tally.finish();
        return switch (phase) {
            case Counting counting ->
                ColumnSummary.counted(exact, counting.counts().histogram());
            case Sketching sketching -> {
                DistinctSketch sketch = sketching.sketch().build();
                long distinct = tally.distinct().orElse(Math.round(sketch.estimate()));
                yield ColumnSummary.sketched(exact, sketching.sample().histogram(exact.values()), sketch, distinct);
            }
        };
    }

    private void addRows(ColumnVector vector, long[] hashes) {
        vector.hashAll(hashes);
        int firstUncounted = 0;
        if (phase instanceof Counting(ValueCounts counts)) {
            firstUncounted = counts.add(vector, hashes);
            phase = firstUncounted < vector.size() ? startSketching(counts) : phase;
        }
        if (phase instanceof Sketching(DistinctSketch.Builder sketch, RowSample sample)) {
            sketch.add(hashes, moveValuesToFront(vector, hashes, firstUncounted));
            sample.add(vector, firstUncounted);
        }
    }

    private void addEntries(BytesVector vector, Occurrences occurrences, long[] hashes) {
        occurrences.entries().hashAll(hashes);
        switch (phase) {
            case Counting counting -> {
                if (!counting.counts().addIfAllFit(occurrences, hashes)) {
                    addRows(vector, hashes);
                }
            }
            case Sketching sketching -> {
                sketching.sketch().add(hashes, moveValuesToFront(occurrences.entries(), hashes, 0));
                sketching.sample().add(vector, 0);
            }
        }
    }

    private Sketching startSketching(ValueCounts counts) {
        DistinctSketch.Builder sketch = DistinctSketch.builder(type, share.sketchEntries());
        long[] counted = counts.hashes();
        sketch.add(counted, counted.length);
        Tally sofar = tally.finish();
        long expectedValues = (long) (share.expectedRows() * (1 - (double) sofar.nulls() / sofar.rows()));
        RowSample sample = new RowSample(type, share.sampledRows(), expectedValues);
        counts.replay(sample);
        return new Sketching(sketch, sample);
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
