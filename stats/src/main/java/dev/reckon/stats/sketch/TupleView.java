package dev.reckon.stats.sketch;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.lang.foreign.MemorySegment;
import java.util.function.LongUnaryOperator;
import org.apache.datasketches.common.Family;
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
    private static final int FORM_BYTE = 3;
    private static final int BARE_WIDTH = Long.BYTES + Integer.BYTES;
    private static final int JAVA_WIDTH = BARE_WIDTH + 1;
    private static final byte SUM_MODE = 0;

    /** A view of the current compact form. Any other is first copied into that. */
    static TupleView of(MemorySegment bytes) {
        if (!CompactHeader.hasOurVersion(bytes) || bytes.get(JAVA_BYTE, FORM_BYTE) != CompactHeader.COMPACT_TUPLE) {
            TupleSketch<IntegerSummary> copy = TupleSketch.heapifySketch(bytes, new IntegerSummaryDeserializer());
            return of(MemorySegment.ofArray(copy.compact().toByteArray()));
        }
        CompactHeader header = CompactHeader.read(bytes);
        long rest = bytes.byteSize() - header.start();
        int width = rest == (long) header.count() * BARE_WIDTH ? BARE_WIDTH : JAVA_WIDTH;
        if (rest != (long) header.count() * width) {
            throw new SketchException(
                    "Expected an integer tuple sketch, but found a tuple sketch of something else or one that is damaged");
        }
        return new TupleView(bytes, header.start(), width, header.count(), header.theta(), header.ordered());
    }

    /** The bytes of a sketch that is not empty, with these hashes, which are in order. */
    static byte[] write(long[] hashes, LongUnaryOperator sums, long theta) {
        return CompactHeader.write(Family.TUPLE, hashes.length, theta, JAVA_WIDTH, out -> {
            for (long hash : hashes) {
                out.putLong(hash).putInt(checkRange(sums.applyAsLong(hash))).put(SUM_MODE);
            }
        });
    }

    @CanIgnoreReturnValue
    static int checkRange(long sum) {
        if (sum != (int) sum) {
            throw new SketchException("A sum of " + sum + " does not fit the 32 bits of an integer tuple sketch");
        }
        return (int) sum;
    }

    long hash(int entry) {
        return bytes.get(CompactHeader.LONG, start + (long) entry * width);
    }

    int sum(int entry) {
        return bytes.get(CompactHeader.INT, start + (long) entry * width + Long.BYTES);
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
