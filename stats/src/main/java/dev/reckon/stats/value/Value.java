package dev.reckon.stats.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Serializable;
import java.util.Arrays;

/**
 * A value that is not NULL, in the physical form of its column's {@link Kind}. Its {@link ValueType} gives it meaning,
 * and only values of one type compare. NaN equals itself and is above every number, -0.0 equals 0.0, and bytes compare
 * unsigned.
 */
public sealed interface Value extends Comparable<Value>, Serializable {
    static OfLong of(long value) {
        return new OfLong(value);
    }

    static OfDouble of(double value) {
        return new OfDouble(value);
    }

    static OfBytes of(String value) {
        return new OfBytes(value.getBytes(UTF_8));
    }

    /** Takes the array over: it must not change afterwards. */
    static OfBytes of(byte[] value) {
        return new OfBytes(value);
    }

    /** A value of {@link Kind.Layout#LONG}. */
    record OfLong(long value) implements Value {
        @Override
        public int compareTo(Value other) {
            return Long.compare(value, ((OfLong) other).value);
        }

        @Override
        public String toString() {
            return Long.toString(value);
        }
    }

    /** A value of {@link Kind.Layout#DOUBLE}. */
    record OfDouble(double value) implements Value {
        public OfDouble {
            value += 0.0; // turns -0.0 into 0.0
        }

        @Override
        public int compareTo(Value other) {
            return Double.compare(value, ((OfDouble) other).value);
        }

        @Override
        public String toString() {
            return Double.toString(value);
        }
    }

    /** A value of {@link Kind.Layout#BYTES}. The array is shared, and must not be changed. */
    record OfBytes(byte[] bytes) implements Value {
        @Override
        public int compareTo(Value other) {
            return Arrays.compareUnsigned(bytes, ((OfBytes) other).bytes);
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof OfBytes that && Arrays.equals(bytes, that.bytes);
        }

        @Override
        public int hashCode() {
            return Arrays.hashCode(bytes);
        }

        @Override
        public String toString() {
            return new String(bytes, UTF_8);
        }
    }
}
