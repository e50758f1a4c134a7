package dev.reckon.stats.linked;

import dev.reckon.stats.store.Encoder;
import dev.reckon.stats.value.ValueType;
import dev.reckon.stats.vector.BytesVector;
import dev.reckon.stats.vector.ColumnVector;
import dev.reckon.stats.vector.DoubleVector;
import dev.reckon.stats.vector.LongVector;
import dev.reckon.stats.vector.OpaqueVector;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntToLongFunction;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;

/** Encodes and deflates the arrays of a sample, for an {@link Unpacker} to read in the same order. */
public final class Packer {
    private final Encoder out = new Encoder();

    /** Writes a number in as many bytes as its magnitude needs. */
    public Packer number(long value) {
        out.signed(value);
        return this;
    }

    public Packer real(double value) {
        out.real(value);
        return this;
    }

    public Packer bytes(byte[] values) {
        out.bytes(values);
        return this;
    }

    public Packer string(String value) {
        out.text(value);
        return this;
    }

    public Packer strings(List<String> values) {
        return list(values, this::string);
    }

    public <T> Packer list(Collection<T> values, Consumer<T> writer) {
        out.list(values, writer);
        return this;
    }

    public Packer ints(int[] values) {
        return numbers(values.length, i -> values[i]);
    }

    public Packer longs(long[] values) {
        return numbers(values.length, i -> values[i]);
    }

    /** Writes floats that are whole numbers. */
    public Packer counts(float[] values) {
        return numbers(values.length, i -> (long) values[i]);
    }

    public Packer floats(float[] values) {
        return numbers(values.length, i -> Float.floatToRawIntBits(values[i]));
    }

    public Packer reals(double[] values) {
        number(values.length);
        Arrays.stream(values).forEach(this::real);
        return this;
    }

    public Packer type(ValueType type) {
        return string(type.kind().name()).number(type.scale());
    }

    public Packer vector(ColumnVector vector) {
        int size = vector.size();
        type(vector.type()).number(size);
        longs(vector.nulls());
        return switch (vector) {
            case LongVector longs -> numbers(size, i -> longs.values()[i]);
            case DoubleVector doubles -> reals(Arrays.copyOf(doubles.values(), size));
            case BytesVector strings -> {
                BytesVector coded = strings.codes() == null ? strings.withDictionary() : strings;
                int[] offsets = coded.offsets();
                numbers(offsets.length - 1, i -> offsets[i + 1] - offsets[i]);
                yield bytes(coded.data()).numbers(size, coded::entry);
            }
            case OpaqueVector _ -> this;
        };
    }

    private Packer numbers(int size, IntToLongFunction values) {
        number(size);
        for (int i = 0; i < size; i++) {
            number(values.applyAsLong(i));
        }
        return this;
    }

    /** All that was written, deflated. */
    public byte[] finish() {
        ByteArrayOutputStream deflated = new ByteArrayOutputStream();
        try (Deflater deflater = new Deflater(Deflater.BEST_SPEED);
                OutputStream stream = new DeflaterOutputStream(deflated, deflater)) {
            stream.write(out.toByteArray());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return deflated.toByteArray();
    }
}
