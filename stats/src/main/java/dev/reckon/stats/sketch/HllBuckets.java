package dev.reckon.stats.sketch;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import java.lang.foreign.MemorySegment;
import org.apache.datasketches.hll.HllSketch;

/**
 * The union of HLL sketches that have a byte for each of the same number of buckets. DataSketches copies such a sketch
 * whenever it wraps one, so this takes the greater of each pair of buckets in place, eight at a time.
 */
final class HllBuckets {
    private static final int LG_K_BYTE = 3;
    private static final int FLAGS_BYTE = 5;
    private static final int MODE_BYTE = 7;
    private static final int HEADER_LONGS = 5;
    private static final byte FULL_WITH_BYTE_BUCKETS = 0b1010;

    /** Has DataSketches derive the header's figures from the buckets again. */
    private static final int STALE_HEADER = 1 << 5;

    private static final long TOP_BITS = 0x8080808080808080L;

    private final byte lgK;

    /** A sketch's bytes. */
    private final long[] image;

    /** Buckets pass through this. Read one by one, they cost ten times as much once the JVM has met several kinds of view. */
    private final long[] window = new long[128];

    /** Starts from a sketch that {@link #suits}. */
    HllBuckets(MemorySegment first) {
        lgK = first.get(JAVA_BYTE, LG_K_BYTE);
        image = MemorySegment.ofArray(HllSketch.heapify(first).toUpdatableByteArray())
                .toArray(JAVA_LONG_UNALIGNED);
    }

    static boolean suits(MemorySegment sketch) {
        return sketch.get(JAVA_BYTE, MODE_BYTE) == FULL_WITH_BYTE_BUCKETS;
    }

    /** Takes a sketch that {@link #suits}, unless it has another number of buckets. */
    boolean tryMerge(MemorySegment sketch) {
        if (sketch.get(JAVA_BYTE, LG_K_BYTE) != lgK) {
            return false;
        }
        for (int start = HEADER_LONGS; start < image.length; start += window.length) {
            int count = Math.min(window.length, image.length - start);
            MemorySegment.copy(sketch, JAVA_LONG_UNALIGNED, (long) start * Long.BYTES, window, 0, count);
            for (int i = 0; i < count; i++) {
                window[i] = greaterBytes(image[start + i], window[i]);
            }
            System.arraycopy(window, 0, image, start, count);
        }
        return true;
    }

    /** A bucket is below 64, so its top bit survives the subtraction just where ours is no less. */
    private static long greaterBytes(long ours, long theirs) {
        long oursWins = ((ours | TOP_BITS) - theirs) & TOP_BITS;
        return theirs ^ ((ours ^ theirs) & (oursWins - (oursWins >>> 7)));
    }

    HllSketch toSketch() {
        MemorySegment bytes = MemorySegment.ofArray(image);
        bytes.set(JAVA_BYTE, FLAGS_BYTE, (byte) (bytes.get(JAVA_BYTE, FLAGS_BYTE) | STALE_HEADER));
        return HllSketch.heapify(bytes);
    }
}
