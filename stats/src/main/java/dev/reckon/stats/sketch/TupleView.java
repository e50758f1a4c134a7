package dev.reckon.stats.sketch;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.util.function.LongUnaryOperator;
import org.apache.datasketches.common.Family;
import org.apache.datasketches.common.Util;
import org.apache.datasketches.tuple.TupleSketch;
import org.apache.datasketches.tuple.aninteger.IntegerSummary;
import org.apache.datasketches.tuple.aninteger.IntegerSummaryDeserializer;

/**
 * The bytes of a compact integer tuple sketch, which DataSketches can only read into an object for each entry. One to
 * three longs of header come first. Each entry is a hash, a 32-bit sum and, if Java wrote it, a byte for the mode.
 *
 * @param start where the entries begin
 * @param width the bytes of an entry
 * @param theta every hash of the values that is below this has an entry
 */
record TupleView(MemorySegment bytes, long start, int width, int count, long theta, boolean ordered) {
    private static final ValueLayout.OfInt INT = ValueLayout.JAVA_INT_UNALIGNED.withOrder(LITTLE_ENDIAN);
    private static final ValueLayout.OfLong LONG = ValueLayout.JAVA_LONG_UNALIGNED.withOrder(LITTLE_ENDIAN);
    private static final int VERSION_BYTE = 1;
    private static final int FORM_BYTE = 3;
    private static final int FLAGS_BYTE = 5;
    private static final byte VERSION = 3;
    private static final byte COMPACT_FORM = 1;
    private static final int READ_ONLY = 1 << 1;
    private static final int EMPTY = 1 << 2;
    private static final int COMPACT = 1 << 3;
    private static final int ORDERED = 1 << 4;
    private static final int BARE_WIDTH = Long.BYTES + Integer.BYTES;
    private static final int JAVA_WIDTH = BARE_WIDTH + 1;
    private static final byte SUM_MODE = 0;
    private static final short SEED_HASH = Util.computeSeedHash(Util.DEFAULT_UPDATE_SEED);

    /** A view of the current compact form. Any other is first copied into that. */
    static TupleView of(MemorySegment bytes) {
        if (bytes.get(JAVA_BYTE, VERSION_BYTE) != VERSION || bytes.get(JAVA_BYTE, FORM_BYTE) != COMPACT_FORM) {
            TupleSketch<IntegerSummary> copy = TupleSketch.heapifySketch(bytes, new IntegerSummaryDeserializer());
            return of(MemorySegment.ofArray(copy.compact().toByteArray()));
        }
        int headerLongs = bytes.get(JAVA_BYTE, 0);
        int flags = bytes.get(JAVA_BYTE, FLAGS_BYTE);
        if ((flags & EMPTY) != 0) {
            return new TupleView(bytes, 0, JAVA_WIDTH, 0, Long.MAX_VALUE, true);
        }
        int count = headerLongs == 1 ? 1 : bytes.get(INT, Long.BYTES);
        long theta = headerLongs > 2 ? bytes.get(LONG, 2L * Long.BYTES) : Long.MAX_VALUE;
        long start = (long) headerLongs * Long.BYTES;
        int width = bytes.byteSize() == start + (long) count * BARE_WIDTH ? BARE_WIDTH : JAVA_WIDTH;
        if (headerLongs < 1 || count < 0 || theta <= 0 || bytes.byteSize() != start + (long) count * width) {
            throw new SketchException(
                    "Expected an integer tuple sketch, but found a tuple sketch of something else or one that is damaged");
        }
        return new TupleView(bytes, start, width, count, theta, (flags & ORDERED) != 0);
    }

    /** The bytes of a sketch that is not empty, with these hashes, which are in order. */
    static byte[] write(long[] hashes, LongUnaryOperator sums, long theta) {
        int headerLongs = theta < Long.MAX_VALUE ? 3 : hashes.length == 1 ? 1 : 2;
        ByteBuffer out = ByteBuffer.allocate(headerLongs * Long.BYTES + hashes.length * JAVA_WIDTH)
                .order(LITTLE_ENDIAN);
        out.put((byte) headerLongs)
                .put(VERSION)
                .put((byte) Family.TUPLE.getID())
                .put(COMPACT_FORM);
        out.put((byte) 0).put((byte) (READ_ONLY | COMPACT | ORDERED)).putShort(SEED_HASH);
        if (headerLongs > 1) {
            out.putLong(hashes.length);
        }
        if (headerLongs > 2) {
            out.putLong(theta);
        }
        for (long hash : hashes) {
            out.putLong(hash).putInt(checkRange(sums.applyAsLong(hash))).put(SUM_MODE);
        }
        return out.array();
    }

    @CanIgnoreReturnValue
    static int checkRange(long sum) {
        if (sum != (int) sum) {
            throw new SketchException("A sum of " + sum + " does not fit the 32 bits of an integer tuple sketch");
        }
        return (int) sum;
    }

    long hash(int entry) {
        return bytes.get(LONG, start + (long) entry * width);
    }

    int sum(int entry) {
        return bytes.get(INT, start + (long) entry * width + Long.BYTES);
    }

    /** Fails for a sketch that keeps each value's least or greatest integer, as those must not be added up. */
    TupleView requireSums() {
        if (count > 0 && width == JAVA_WIDTH) {
            int mode = bytes.get(JAVA_BYTE, start + BARE_WIDTH);
            if (mode == IntegerSummary.Mode.Min.ordinal() || mode == IntegerSummary.Mode.Max.ordinal()) {
                throw new SketchException(
                        "Expected an integer tuple sketch of sums, but found one of minima or maxima");
            }
        }
        return this;
    }

    /** Scales a figure of the entries up to all values. */
    double extrapolate(long figure) {
        return figure / ((double) theta / Long.MAX_VALUE);
    }
}
