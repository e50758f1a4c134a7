package dev.reckon.stats.linked.gather;

import static java.util.Comparator.comparingDouble;

import dev.reckon.stats.linked.Packer;
import dev.reckon.stats.linked.Unpacker;
import dev.reckon.stats.value.Value;
import dev.reckon.stats.value.ValueType;
import dev.reckon.stats.vector.Batch;
import dev.reckon.stats.vector.BytesVector;
import dev.reckon.stats.vector.ColumnVector;
import dev.reckon.stats.vector.VectorBuilder;
import it.unimi.dsi.fastutil.doubles.DoubleArrays;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The second pass: ranks each row by the draw that takes it first, and keeps those of the lowest ranks. The lowest rank
 * that is left out becomes the threshold, from which each kept row's chance follows, as in priority sampling.
 */
final class RowSampler implements RowCollector {
    private static final Comparator<Row> BY_RANK = comparingDouble((Row row) -> row.rank)
            .thenComparingLong(row -> row.partition)
            .thenComparingLong(row -> row.number);

    /** With so many shortlisted rows to expect for each that is wanted, too few are as good as impossible. */
    private static final double AMPLE_SHORTLIST = 1.5;

    private final TableDesign design;
    private final List<ValueType> types;
    private final int size;
    private final List<KeyReader> readers;
    private final List<Row> kept = new ArrayList<>();
    private float threshold = Float.POSITIVE_INFINITY;
    private long tableRows;
    private long[] rowHashes = {};
    private double[] ranks = {};

    /** A draw of so many rows, whose columns have these types. */
    record Of(TableDesign design, List<ValueType> types, int size) implements Pass<RowSampler> {
        @Override
        public RowSampler newCollector() {
            return new RowSampler(design, types, size);
        }
    }

    private RowSampler(TableDesign design, List<ValueType> types, int size) {
        this.types = types;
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
        int rows = batch.size();
        rowHashes = LongArrays.ensureCapacity(rowHashes, rows, 0);
        ranks = DoubleArrays.ensureCapacity(ranks, rows, 0);
        double uniformScale = 1 / design.uniformIntensity();
        for (int row = 0; row < rows; row++) {
            rowHashes[row] = Lots.row(seed, firstRow + row);
            ranks[row] = Lots.uniform(rowHashes[row]) * uniformScale;
        }
        long[][] keys = new long[readers.size()][];
        for (int link = 0; link < keys.length; link++) {
            keys[link] = readers.get(link).hashes(batch);
            rank(link, keys, rows);
        }
        for (int row = 0; row < rows; row++) {
            float rank = (float) ranks[row];
            if (rank < threshold) {
                kept.add(new Row(rank, seed, firstRow + row, batch, row));
                if (kept.size() > 2L * size) {
                    trim();
                }
            }
        }
    }

    @Override
    public boolean tryAdd(List<Shortlist> stretches, String partition) {
        if (!design.links().isEmpty()
                || stretches.stream().anyMatch(listed -> listed.share() * design.rows() < AMPLE_SHORTLIST * size)) {
            return false;
        }
        long seed = Lots.seed(partition);
        double uniformScale = 1 / design.uniformIntensity();
        for (Shortlist listed : stretches) {
            for (int row = 0; row < listed.numbers().length; row++) {
                long number = listed.numbers()[row];
                float rank = (float) (Lots.uniform(Lots.row(seed, number)) * uniformScale);
                kept.add(new Row(rank, seed, number, listed.values(), row));
            }
            absorb(listed.rows(), (float) (listed.share() * uniformScale));
        }
        return true;
    }

    /** Lowers each row's rank to that in one link's draw. */
    private void rank(int link, long[][] keys, int rows) {
        LinkDraw draw = design.links().get(link);
        KeyWeights weights = draw.weights();
        long seed = Lots.seed("link " + link);
        int[] twins = IntStream.range(0, link)
                .filter(earlier -> design.links().get(earlier).weights().seed() == weights.seed())
                .toArray();
        for (int row = 0; row < rows; row++) {
            long key = keys[link][row];
            if (key != KeyReader.NULL) {
                // A row's draws must be independent: where two of its links hold one key, only the first has its lot.
                boolean repeated = false;
                for (int twin : twins) {
                    repeated |= keys[twin][row] == key;
                }
                double keyLot = weights.lot(repeated ? Lots.row(rowHashes[row], link) : key);
                double rank = draw.rank(key, keyLot, Lots.draw(seed, rowHashes[row]), threshold);
                if (rank < ranks[row]) {
                    ranks[row] = rank;
                }
            }
        }
    }

    /** Takes in rows that were drawn earlier, by the same design, from other partitions. */
    void restore(DrawnRows earlier) {
        for (int row = 0; row < earlier.ranks().length; row++) {
            kept.add(new Row(earlier.ranks()[row], 0, row, earlier.rows(), row));
        }
        absorb(earlier.tableRows(), earlier.threshold());
    }

    @Override
    public byte[] encode() {
        DrawnRows drawn = finish();
        Packer out = new Packer();
        return out.list(drawn.rows().columns(), out::vector)
                .floats(drawn.ranks())
                .longs(kept.stream().mapToLong(row -> row.partition).toArray())
                .longs(kept.stream().mapToLong(row -> row.number).toArray())
                .number(tableRows)
                .real(threshold)
                .finish();
    }

    @Override
    public void merge(byte[] encoded) {
        Unpacker in = new Unpacker(MemorySegment.ofArray(encoded));
        List<ColumnVector> columns = in.list(in::vector);
        float[] theirRanks = in.floats();
        long[] partitions = in.longs();
        long[] numbers = in.longs();
        Batch rows = new Batch(theirRanks.length, columns);
        for (int row = 0; row < rows.size(); row++) {
            if (theirRanks[row] < threshold) {
                kept.add(new Row(theirRanks[row], partitions[row], numbers[row], rows, row));
            }
        }
        absorb(in.number(), (float) in.real());
    }

    private void absorb(long rows, float theirThreshold) {
        tableRows += rows;
        threshold = Math.min(threshold, theirThreshold);
        trim();
    }

    private void trim() {
        kept.sort(BY_RANK);
        if (kept.size() > size) {
            threshold = Math.min(threshold, kept.get(size).rank);
        }
        kept.removeIf(row -> row.rank >= threshold);
    }

    DrawnRows finish() {
        trim();
        float[] keptRanks = new float[kept.size()];
        for (int row = 0; row < keptRanks.length; row++) {
            keptRanks[row] = kept.get(row).rank;
        }
        List<ColumnVector> columns = IntStream.range(0, types.size())
                .mapToObj(column -> vector(types.get(column), column))
                .toList();
        return new DrawnRows(tableRows, new Batch(kept.size(), columns), keptRanks, threshold);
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
