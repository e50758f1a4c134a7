package dev.reckon.stats.linked;

import dev.reckon.stats.store.Decoder;
import dev.reckon.stats.value.Kind;
import dev.reckon.stats.value.ValueType;
import dev.reckon.stats.vector.BytesVector;
import dev.reckon.stats.vector.ColumnVector;
import dev.reckon.stats.vector.DoubleVector;
import dev.reckon.stats.vector.LongVector;
import dev.reckon.stats.vector.OpaqueVector;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.List;
import java.util.function.Supplier;
import java.util.zip.InflaterInputStream;

/** Reads what a {@link Packer} wrote, by the methods of the same names. */
public final class Unpacker {
    private final Decoder in;

    public Unpacker(MemorySegment packed) {
        try (InputStream stream =
                new InflaterInputStream(new ByteArrayInputStream(packed.toArray(ValueLayout.JAVA_BYTE)))) {
            in = new Decoder(MemorySegment.ofArray(stream.readAllBytes()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public long number() {
        return in.signed();
    }

    /** A {@link #number} that was an int. */
    public int integer() {
        return (int) number();
    }

    public double real() {
        return in.real();
    }

    public byte[] bytes() {
        return in.bytes();
    }

    public String string() {
        return in.text();
    }

    public List<String> strings() {
        return list(this::string);
    }

    public <T> List<T> list(Supplier<T> reader) {
        return in.list(reader);
    }

    public int[] ints() {
        int[] values = new int[integer()];
        for (int i = 0; i < values.length; i++) {
            values[i] = integer();
        }
        return values;
    }

    public long[] longs() {
        long[] values = new long[integer()];
        for (int i = 0; i < values.length; i++) {
            values[i] = number();
        }
        return values;
    }

    public float[] counts() {
        float[] values = new float[integer()];
        for (int i = 0; i < values.length; i++) {
            values[i] = (float) number();
        }
        return values;
    }

    public float[] floats() {
        float[] values = new float[integer()];
        for (int i = 0; i < values.length; i++) {
            values[i] = Float.intBitsToFloat(integer());
        }
        return values;
    }

    public double[] reals() {
        double[] values = new double[integer()];
        for (int i = 0; i < values.length; i++) {
            values[i] = real();
        }
        return values;
    }

    public ValueType type() {
        return new ValueType(Kind.valueOf(string()), integer());
    }

    public ColumnVector vector() {
        ValueType type = type();
        int size = integer();
        long[] nulls = longs();
        return switch (type.layout()) {
            case LONG -> new LongVector(type, size, longs(), nulls);
            case DOUBLE -> new DoubleVector(size, reals(), nulls);
            case BYTES -> {
                int[] lengths = ints();
                int[] offsets = new int[lengths.length + 1];
                for (int i = 0; i < lengths.length; i++) {
                    offsets[i + 1] = offsets[i] + lengths[i];
                }
                yield new BytesVector(type, size, bytes(), offsets, ints(), nulls);
            }
            case NONE -> new OpaqueVector(size, nulls);
        };
    }
}
