package dev.reckon.stats.summary;

import com.google.common.primitives.Bytes;
import dev.reckon.stats.store.Decoder;
import dev.reckon.stats.store.Encoder;
import dev.reckon.stats.value.Kind;
import dev.reckon.stats.value.Value;
import java.util.Arrays;

/** Encodes ascending values, each by how it differs from the one before. */
final class ValueCoding {
    private ValueCoding() {}

    static void write(Encoder out, Value... ascending) {
        out.unsigned(ascending.length);
        long previousNumber = 0;
        byte[] previousBytes = {};
        for (Value value : ascending) {
            switch (value) {
                case Value.OfLong(long number) -> {
                    out.unsigned(number - previousNumber);
                    previousNumber = number;
                }
                case Value.OfDouble(double number) -> out.real(number);
                case Value.OfBytes(byte[] bytes) -> {
                    int shared = ShortValues.sharedPrefix(previousBytes, bytes);
                    out.unsigned(shared);
                    out.bytes(Arrays.copyOfRange(bytes, shared, bytes.length));
                    previousBytes = bytes;
                }
            }
        }
    }

    static Value[] read(Decoder in, Kind.Layout layout) {
        Value[] values = new Value[in.count()];
        long number = 0;
        byte[] bytes = {};
        for (int i = 0; i < values.length; i++) {
            values[i] = switch (layout) {
                case LONG -> {
                    number += in.unsigned();
                    yield Value.of(number);
                }
                case DOUBLE -> Value.of(in.real());
                case BYTES -> {
                    bytes = Bytes.concat(Arrays.copyOf(bytes, in.count()), in.bytes());
                    yield Value.of(bytes);
                }
                case NONE -> throw new IllegalArgumentException("an opaque column has no values");
            };
        }
        return values;
    }
}
