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

    /** Takes the next rows, and an array at least as long to work in. */
    void add(ColumnVector vector, long[] scratch) {
        int nullCount = count(vector);
        if (nullCount == vector.size()) {
            return;
        }
        bytes += (long) fixedWidth() * (vector.size() - nullCount);
        switch (vector) {
            case LongVector longs -> addLongs(longs, nullCount > 0);
            case DoubleVector doubles -> addDoubles(doubles);
            case BytesVector strings -> addBytes(strings, scratch);
            case OpaqueVector _ -> {}
        }
    }

    /** Takes the next rows by their dictionary. */
    void add(BytesVector vector, Occurrences occurrences, long[] scratch) {
        if (count(vector) < vector.size()) {
            bytes += occurrences.bytes();
            include(occurrences.entries(), scratch);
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

    /** Returns the number of NULLs. */
    private int count(ColumnVector vector) {
        int nullCount = vector.nullCount();
        rows += vector.size();
        nulls += nullCount;
        sortedness.add(vector, nullCount);
        return nullCount;
    }

    private void addBytes(BytesVector vector, long[] scratch) {
        long[] nullBits = vector.nulls();
        long width = 0;
        for (int row = 0; row < vector.size(); row++) {
            width += ColumnVector.isSet(nullBits, row) ? 0 : vector.end(row) - vector.start(row);
        }
        bytes += width;
        include(vector, scratch);
    }

    /** The vector has a row that is not NULL. */
    private void include(BytesVector vector, long[] scratch) {
        for (int row = 0; bounds.isEmpty(); row++) {
            if (!vector.isNull(row)) {
                include(vector.valueAt(row), vector.valueAt(row));
            }
        }
        bounds = bounds.map(sofar -> ByteBounds.widen(sofar, vector, scratch));
    }

    private void include(Value min, Value max) {
        bounds = Bounds.span(bounds, Optional.of(new Bounds(min, max)));
    }
}
