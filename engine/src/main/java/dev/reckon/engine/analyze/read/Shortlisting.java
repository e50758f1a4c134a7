package dev.reckon.engine.analyze.read;

import dev.reckon.stats.collect.Piece;
import dev.reckon.stats.linked.gather.Shortlist;
import dev.reckon.stats.vector.Batch;
import dev.reckon.stats.vector.ColumnVector;
import dev.reckon.stats.vector.VectorBuilder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ObjLongConsumer;
import java.util.function.Predicate;

/** The {@link Shortlist} of one split, which fills up as its columns are read. */
final class Shortlisting {
    /** No sample holds a column of longer values. */
    private static final long MEAN_BYTES = 256;

    private final double share;
    private final long rows;
    private final long[] numbers;
    private final Map<Integer, ColumnVector> vectors = new ConcurrentHashMap<>();

    Shortlisting(Split split, double share) {
        this.share = share;
        this.rows = split.expectedRows();
        this.numbers = Shortlist.numbersIn(split.file().name(), split.firstRow(), rows, share);
    }

    /** The same piece, which is the split's, but each column's shortlisted values are kept if there is room. */
    Piece filledFrom(Piece piece, Predicate<ColumnVector> hasRoom) {
        return new Piece() {
            @Override
            public long read(List<Integer> columns, ObjLongConsumer<Batch> sink) {
                Map<Integer, VectorBuilder> builders = new HashMap<>();
                long read = piece.read(columns, (batch, firstRow) -> {
                    sink.accept(batch, firstRow);
                    for (int i = 0; i < columns.size(); i++) {
                        ColumnVector vector = batch.column(i);
                        pick(
                                vector,
                                firstRow,
                                builders.computeIfAbsent(columns.get(i), _ -> new VectorBuilder(vector.type())));
                    }
                });
                builders.forEach((column, builder) -> {
                    ColumnVector vector = builder.build();
                    if (read == rows && vector.size() == numbers.length && hasRoom.test(vector)) {
                        vectors.put(column, vector);
                    }
                });
                return read;
            }

            @Override
            public boolean isCheapAlone(int column) {
                return piece.isCheapAlone(column);
            }
        };
    }

    /** With these columns, unless one is neither kept nor among the constants. */
    Optional<Shortlist> of(List<Integer> columns, Map<Integer, ColumnVector> constants) {
        return KeptRows.project(numbers.length, columns, vectors::get, constants)
                .map(values -> new Shortlist(share, rows, numbers, values));
    }

    /** A column of long values stops short, and so is not kept. */
    private void pick(ColumnVector vector, long firstRow, VectorBuilder picked) {
        while (picked.size() < numbers.length
                && numbers[picked.size()] < firstRow + vector.size()
                && picked.bytes() <= MEAN_BYTES * numbers.length) {
            picked.add(vector, Math.toIntExact(numbers[picked.size()] - firstRow));
        }
    }
}
