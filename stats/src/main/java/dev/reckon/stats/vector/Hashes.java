package dev.reckon.stats.vector;

import dev.reckon.stats.value.Kind;
import dev.reckon.stats.value.Value;
import dev.reckon.stats.value.ValueType;
import it.unimi.dsi.fastutil.HashCommon;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.stream.LongStream;

/**
 * The 64-bit hashes behind {@link ColumnVector#hash}. Stored sketches and samples depend on them, so a change here
 * needs a new version of the store.
 */
public final class Hashes {
    private static final long GOLDEN = 0x9E3779B97F4A7C15L;
    private static final long ODD = 0xD6E8FEB86659FD93L;
    private static final long PRIME = (1L << 61) - 1;
    /** The powers of a tenth, modulo the prime. */
    private static final long[] TENTHS = LongStream.iterate(1, power -> multiplyModPrime(power, PRIME - PRIME / 10))
            .limit(ValueType.MAX_SCALE + 1L)
            .toArray();

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);

    private Hashes() {}

    /** The hash that a value has in a vector of its type. */
    public static long of(ValueType type, Value value) {
        return switch (value) {
            case Value.OfLong(long number) -> ofDecimal(number, scaleOf(type));
            case Value.OfDouble(double number) -> ofDouble(number);
            case Value.OfBytes(byte[] bytes) -> ofBytes(type, bytes, 0, bytes.length);
        };
    }

    /** No two longs share a hash. */
    public static long ofLong(long value) {
        return HashCommon.murmurHash3(value + GOLDEN);
    }

    /** The hash of a tuple, from that of its first fields and that of the next. */
    public static long combine(long first, long next) {
        return ofLong(first * ODD + next);
    }

    static int scaleOf(ValueType type) {
        return type.kind() == Kind.DECIMAL ? type.scale() : 0;
    }

    static long ofBytes(ValueType type, byte[] data, int start, int end) {
        return type.kind() == Kind.WIDE_DECIMAL && start < end
                ? ofWideDecimal(data, start, type.scale())
                : ofBytes(data, start, end);
    }

    /** Divides by the power of ten modulo a prime, which gives a whole number itself, and needs no branch. */
    static long ofDecimal(long unscaled, int scale) {
        if (scale == 0) {
            return ofLong(unscaled);
        }
        long quotient = multiplyModPrime(Math.abs(unscaled), TENTHS[scale]);
        return ofLong(Long.signum(unscaled) * quotient);
    }

    private static long multiplyModPrime(long first, long second) {
        long low = first * second;
        long folded = (low & PRIME) + (Math.unsignedMultiplyHigh(first, second) << 3 | low >>> 61);
        return (folded & PRIME) + (folded >>> 61);
    }

    static long ofDouble(double value) {
        long whole = (long) value;
        return ofLong((double) whole == value ? whole : Double.doubleToLongBits(value));
    }

    private static long ofWideDecimal(byte[] data, int start, int scale) {
        long high = (long) LONGS.get(data, start) ^ Long.MIN_VALUE;
        long low = (long) LONGS.get(data, start + Long.BYTES);
        return high == low >> 63 ? ofDecimal(low, scale) : combine(ofLong(high), low);
    }

    /** Folds eight bytes at a time, with overlapping reads for the tail; Guava's hashes would allocate a result. */
    private static long ofBytes(byte[] data, int start, int end) {
        int length = end - start;
        long state = length * GOLDEN;
        long tail;
        if (length >= Long.BYTES) {
            for (int at = start; at < end - Long.BYTES; at += Long.BYTES) {
                long mixed = state ^ (long) LONGS.get(data, at);
                state = (mixed * ODD) ^ Math.multiplyHigh(mixed, ODD);
            }
            tail = (long) LONGS.get(data, end - Long.BYTES);
        } else if (length >= Integer.BYTES) {
            tail = (long) (int) INTS.get(data, start) << Integer.SIZE
                    | Integer.toUnsignedLong((int) INTS.get(data, end - Integer.BYTES));
        } else if (length > 0) {
            tail = (data[start] & 0xFFL) << 16 | (data[start + length / 2] & 0xFF) << 8 | (data[end - 1] & 0xFF);
        } else {
            tail = ODD;
        }
        return ofLong(state ^ tail);
    }
}
