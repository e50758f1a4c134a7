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
        for (int i = HEADER_LONGS; i < image.length; i++) {
            long ours = image[i];
            long theirs = sketch.getAtIndex(JAVA_LONG_UNALIGNED, i);
            // A bucket is below 64, so its top bit survives the subtraction just where ours is no less.
            long oursWins = ((ours | TOP_BITS) - theirs) & TOP_BITS;
            image[i] = theirs ^ ((ours ^ theirs) & (oursWins - (oursWins >>> 7)));
        }
        return true;
    }

    HllSketch toSketch() {
        MemorySegment bytes = MemorySegment.ofArray(image);
        bytes.set(JAVA_BYTE, FLAGS_BYTE, (byte) (bytes.get(JAVA_BYTE, FLAGS_BYTE) | STALE_HEADER));
        return HllSketch.heapify(bytes);
    }
}
