package dev.reckon.stats.linked.gather;

import static java.util.Comparator.comparingDouble;

import dev.reckon.stats.value.Value;
import dev.reckon.stats.value.ValueType;
import dev.reckon.stats.vector.Batch;
import dev.reckon.stats.vector.BytesVector;
import dev.reckon.stats.vector.ColumnVector;
import dev.reckon.stats.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The second pass: ranks each row by the draw that takes it first, and keeps those of the lowest ranks. The lowest rank
 * that is left out becomes the threshold, from which each kept row's chance follows, as in priority sampling.
 */
final class RowSampler implements RowCollector<RowSampler> {
    private static final Comparator<Row> BY_RANK = comparingDouble((Row row) -> row.rank)
            .thenComparingLong(row -> row.partition)
            .thenComparingLong(row -> row.number);

    private final TableDesign design;
    private final int size;
    private final List<KeyReader> readers;
    private final List<Row> kept = new ArrayList<>();
    private float threshold = Float.POSITIVE_INFINITY;
    private long tableRows;

    RowSampler(TableDesign design, int size) {
        this.design = design;
        this.size = size;
        readers = design.keys().stream()
                .map(key -> new KeyReader(key, design.columns()))
                .toList();
    }

    @Override
    public void add(Batch batch, String partition, long firstRow) {
        tableRows += batch.size();
        long seed = Lots.seed(partition);
        long[] keys = new long[readers.size()];
        for (int row = 0; row < batch.size(); row++) {
            for (int link = 0; link < keys.length; link++) {
                keys[link] = readers.get(link).hash(batch, row);
            }
            float rank = rank(keys, seed, firstRow + row);
            if (rank < threshold) {
                kept.add(new Row(rank, seed, firstRow + row, batch, row));
                if (kept.size() > 2L * size) {
                    trim();
                }
            }
        }
    }

    private float rank(long[] keys, long seed, long row) {
        double rank = Lots.draw(seed, row) / design.uniformIntensity();
        for (int link = 0; link < keys.length; link++) {
            if (keys[link] != KeyReader.NULL) {
                LinkDraw draw = design.links().get(link);
                double keyLot = repeatsKey(keys, link)
                        ? Lots.draw(seed - link - 1, row)
                        : draw.weights().lot(keys[link]);
                rank = Math.min(rank, draw.rank(keys[link], keyLot, Lots.draw(seed + link + 1, row)));
            }
        }
        return (float) rank;
    }

    /** A row's draws must be independent, so where two of its links hold one key, only the first uses the key's lot. */
    private boolean repeatsKey(long[] keys, int link) {
        for (int earlier = 0; earlier < link; earlier++) {
            if (keys[earlier] == keys[link]
                    && design.links().get(earlier).weights().seed()
                            == design.links().get(link).weights().seed()) {
                return true;
            }
        }
        return false;
    }

    /** Takes in rows that were drawn earlier, by the same design, from other partitions. */
    RowSampler restore(DrawnRows earlier) {
        for (int row = 0; row < earlier.ranks().length; row++) {
            kept.add(new Row(earlier.ranks()[row], 0, row, earlier.rows(), row));
        }
        return absorb(earlier.tableRows(), earlier.threshold());
    }

    @Override
    public RowSampler merge(RowSampler other) {
        kept.addAll(other.kept);
        return absorb(other.tableRows, other.threshold);
    }

    private RowSampler absorb(long rows, float theirThreshold) {
        tableRows += rows;
        threshold = Math.min(threshold, theirThreshold);
        trim();
        return this;
    }

    private void trim() {
        kept.sort(BY_RANK);
        if (kept.size() > size) {
            threshold = Math.min(threshold, kept.get(size).rank);
        }
        kept.removeIf(row -> row.rank >= threshold);
    }

    /** The sample, whose columns have the given types. */
    DrawnRows finish(List<ValueType> types) {
        trim();
        float[] ranks = new float[kept.size()];
        for (int row = 0; row < ranks.length; row++) {
            ranks[row] = kept.get(row).rank;
        }
        List<ColumnVector> columns = IntStream.range(0, types.size())
                .mapToObj(column -> vector(types.get(column), column))
                .toList();
        return new DrawnRows(tableRows, new Batch(kept.size(), columns), ranks, threshold);
    }

    private ColumnVector vector(ValueType type, int column) {
        VectorBuilder builder = new VectorBuilder(type);
        kept.forEach(row -> builder.add(row.values[column]));
        ColumnVector vector = builder.build();
        return vector instanceof BytesVector strings ? strings.withDictionary() : vector;
    }

    private static final class Row {
        final float rank;
        final long partition;
        final long number;
        final @Nullable Value[] values;

        Row(float rank, long partition, long number, Batch batch, int row) {
            this.rank = rank;
            this.partition = partition;
            this.number = number;
            values = new Value[batch.columns().size()];
            for (int column = 0; column < values.length; column++) {
                values[column] = batch.column(column).value(row);
            }
        }
    }
}
