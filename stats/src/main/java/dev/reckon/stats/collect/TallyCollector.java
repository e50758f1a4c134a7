package dev.reckon.stats.collect;

import dev.reckon.stats.summary.Tally;
import dev.reckon.stats.value.Bounds;
import dev.reckon.stats.value.Value;
import dev.reckon.stats.value.ValueType;
import dev.reckon.stats.vector.BytesVector;
import dev.reckon.stats.vector.ColumnVector;
import dev.reckon.stats.vector.DoubleVector;
import dev.reckon.stats.vector.LongVector;
import dev.reckon.stats.vector.OpaqueVector;
import java.util.Optional;
import java.util.OptionalLong;

/** Gathers a column's exact figures. They become facts, so every value is looked at, and no hash is trusted. */
final class TallyCollector {
    private final ValueType type;
    private final Sortedness sortedness = new Sortedness();
    private Optional<Bounds> bounds = Optional.empty();
    private long rows;
    private long nulls;
    private long nans;
    private long bytes;

    TallyCollector(ValueType type) {
        this.type = type;
    }

    void add(ColumnVector vector) {
        int nullCount = vector.nullCount();
        rows += vector.size();
        nulls += nullCount;
        sortedness.add(vector, nullCount);
        if (nullCount == vector.size()) {
            return;
        }
        bytes += (long) fixedWidth() * (vector.size() - nullCount);
        switch (vector) {
            case LongVector longs -> addLongs(longs, nullCount > 0);
            case DoubleVector doubles -> addDoubles(doubles);
            case BytesVector strings -> addBytes(strings);
            case OpaqueVector _ -> {}
        }
    }

    Tally finish() {
        return new Tally(type, rows - nulls - nans, nans, nulls, bytes, bounds, sortedness.isSorted());
    }

    /** The number of values other than NaN, if it is known exactly. */
    OptionalLong distinct() {
        return sortedness.distinct().stream()
                .map(count -> count - Long.signum(nans))
                .findAny();
    }

    private int fixedWidth() {
        return switch (type.kind()) {
            case BOOLEAN -> 1;
            case DATE -> Integer.BYTES;
            case INTEGER, DECIMAL, TIME, TIMESTAMP, FLOAT -> Long.BYTES;
            case STRING, BINARY, UUID, WIDE_DECIMAL, OPAQUE -> 0;
        };
    }

    private void addLongs(LongVector vector, boolean hasNulls) {
        long[] values = vector.values();
        long[] nullBits = vector.nulls();
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int row = 0; row < vector.size(); row++) {
            if (!(hasNulls && ColumnVector.isSet(nullBits, row))) {
                min = Math.min(min, values[row]);
                max = Math.max(max, values[row]);
            }
        }
        include(Value.of(min), Value.of(max));
    }

    private void addDoubles(DoubleVector vector) {
        double[] values = vector.values();
        long[] nullBits = vector.nulls();
        double min = Double.POSITIVE_INFINITY;
        double max = Double.NEGATIVE_INFINITY;
        for (int row = 0; row < vector.size(); row++) {
            if (!ColumnVector.isSet(nullBits, row)) {
                double value = values[row];
                nans += Double.isNaN(value) ? 1 : 0;
                min = value < min ? value : min;
                max = value > max ? value : max;
            }
        }
        if (min <= max) {
            include(Value.of(min), Value.of(max));
        }
    }

    private void addBytes(BytesVector vector) {
        long[] nullBits = vector.nulls();
        int minRow = -1;
        int maxRow = -1;
        long minPrefix = Long.MAX_VALUE;
        long maxPrefix = Long.MIN_VALUE;
        for (int row = 0; row < vector.size(); row++) {
            if (ColumnVector.isSet(nullBits, row)) {
                continue;
            }
            int start = vector.start(row);
            int end = vector.end(row);
            bytes += end - start;
            long prefix = ByteOrdering.prefix(vector.data(), start, end);
            if (prefix <= minPrefix && (prefix < minPrefix || minRow < 0 || breakTie(vector, row, minRow) < 0)) {
                minRow = row;
                minPrefix = prefix;
            }
            if (prefix >= maxPrefix && (prefix > maxPrefix || maxRow < 0 || breakTie(vector, row, maxRow) > 0)) {
                maxRow = row;
                maxPrefix = prefix;
            }
        }
        include(vector.valueAt(minRow), vector.valueAt(maxRow));
    }

    /** Compares two rows that have the same prefix. */
    private static int breakTie(BytesVector vector, int row, int otherRow) {
        int length = vector.end(row) - vector.start(row);
        return length <= Long.BYTES
                ? length - (vector.end(otherRow) - vector.start(otherRow))
                : ByteOrdering.compare(vector, row, otherRow);
    }

    private void include(Value min, Value max) {
        bounds = Bounds.span(bounds, Optional.of(new Bounds(min, max)));
    }
}
