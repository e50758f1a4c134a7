package dev.reckon.stats.vector;

import dev.reckon.stats.value.Kind;
import dev.reckon.stats.value.Value;
import dev.reckon.stats.value.ValueType;
import it.unimi.dsi.fastutil.bytes.ByteArrays;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Builds a vector of any type row by row. */
public final class VectorBuilder {
    private final ValueType type;
    private final BitSet nulls = new BitSet();
    private final LongArrayList longs = new LongArrayList();
    private final DoubleArrayList doubles = new DoubleArrayList();
    private final IntArrayList offsets = IntArrayList.of(0);
    private byte[] data = {};
    private int size;

    public VectorBuilder(ValueType type) {
        this.type = type;
    }

    public int size() {
        return size;
    }

    /** The length of all the strings of bytes so far. */
    public int bytes() {
        return offsets.topInt();
    }

    public void addLong(long value) {
        longs.add(value);
        size++;
    }

    public void addDouble(double value) {
        doubles.add(value);
        size++;
    }

    public void addBytes(byte[] source, int start, int end) {
        int from = bytes();
        int to = Math.addExact(from, end - start);
        data = ByteArrays.grow(data, to);
        System.arraycopy(source, start, data, from, end - start);
        offsets.add(to);
        size++;
    }

    public void addNull() {
        nulls.set(size);
        switch (type.layout()) {
            case LONG -> addLong(0);
            case DOUBLE -> addDouble(0);
            case BYTES -> addBytes(data, 0, 0);
            case NONE -> size++;
        }
    }

    /** Adds a value, or NULL. */
    public void add(@Nullable Value value) {
        switch (value) {
            case null -> addNull();
            case Value.OfLong(long number) -> addLong(number);
            case Value.OfDouble(double number) -> addDouble(number);
            case Value.OfBytes(byte[] bytes) -> addBytes(bytes, 0, bytes.length);
        }
    }

    /** Adds a row of a vector of the same type. */
    public void add(ColumnVector source, int row) {
        if (source.isNull(row)) {
            addNull();
            return;
        }
        switch (source) {
            case LongVector vector -> addLong(vector.values()[row]);
            case DoubleVector vector -> addDouble(vector.values()[row]);
            case BytesVector vector -> addBytes(vector.data(), vector.start(row), vector.end(row));
            case OpaqueVector _ -> size++;
        }
    }

    /** Adds NULL, or an object that {@link ValueType#fromJava} takes. An opaque column takes any object. */
    public void addJava(@Nullable Object object) {
        if (object == null) {
            addNull();
        } else if (type.kind() == Kind.OPAQUE) {
            size++;
        } else {
            add(type.fromJava(object)
                    .orElseThrow(() -> new IllegalArgumentException(object + " is no value of " + type)));
        }
    }

    /** A copy of the rows added so far, in arrays of exactly their length. */
    public ColumnVector build() {
        long[] words = Arrays.copyOf(nulls.toLongArray(), ColumnVector.words(size));
        return switch (type.layout()) {
            case LONG -> new LongVector(type, size, longs.toLongArray(), words);
            case DOUBLE -> new DoubleVector(size, doubles.toDoubleArray(), words);
            case BYTES -> new BytesVector(type, size, Arrays.copyOf(data, bytes()), offsets.toIntArray(), null, words);
            case NONE -> new OpaqueVector(size, words);
        };
    }
}
