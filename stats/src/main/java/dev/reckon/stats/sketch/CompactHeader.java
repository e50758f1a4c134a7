package dev.reckon.stats.sketch;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.util.function.Consumer;
import org.apache.datasketches.common.Family;
import org.apache.datasketches.common.Util;

/**
 * The one to three longs that a compact theta or tuple sketch begins with, in version 3 of their formats.
 *
 * @param count how many entries follow
 * @param theta every hash of the values that is below this has an entry
 * @param start where the entries begin
 */
record CompactHeader(int count, long theta, long start, boolean ordered) {
    static final ValueLayout.OfInt INT = ValueLayout.JAVA_INT_UNALIGNED.withOrder(LITTLE_ENDIAN);
    static final ValueLayout.OfLong LONG = ValueLayout.JAVA_LONG_UNALIGNED.withOrder(LITTLE_ENDIAN);

    /** What a tuple sketch has in its fourth byte. */
    static final byte COMPACT_TUPLE = 1;

    private static final byte VERSION = 3;
    private static final int LENGTH_BITS = 0x3F;
    private static final int FLAGS_SHIFT = 5 * Byte.SIZE;
    private static final int SEED_SHIFT = 6 * Byte.SIZE;
    private static final int READ_ONLY = 1 << 1;
    private static final int EMPTY = 1 << 2;
    private static final int COMPACT = 1 << 3;
    private static final int ORDERED = 1 << 4;
    private static final int SINGLE_ITEM = 1 << 5;
    private static final short SEED_HASH = Util.computeSeedHash(Util.DEFAULT_UPDATE_SEED);

    static boolean hasOurVersion(MemorySegment sketch) {
        return sketch.get(JAVA_BYTE, 1) == VERSION;
    }

    static CompactHeader read(MemorySegment sketch) {
        long first = sketch.get(LONG, 0);
        int longs = (int) first & LENGTH_BITS;
        int flags = (int) (first >>> FLAGS_SHIFT);
        if ((flags & EMPTY) != 0) {
            return new CompactHeader(0, Long.MAX_VALUE, sketch.byteSize(), true);
        }
        checkSeed(sketch);
        int count = longs == 1 ? 1 : sketch.get(INT, Long.BYTES);
        long theta = longs > 2 ? sketch.get(LONG, 2L * Long.BYTES) : Long.MAX_VALUE;
        if (longs < 1 || longs > 3 || count < 0 || theta <= 0) {
            throw new IllegalArgumentException("their header is damaged");
        }
        return new CompactHeader(count, theta, (long) longs * Long.BYTES, (flags & ORDERED) != 0);
    }

    /** Hashes of another seed match none of ours, so a union would count each value twice. */
    static void checkSeed(MemorySegment sketch) {
        if ((short) (sketch.get(LONG, 0) >>> SEED_SHIFT) != SEED_HASH) {
            throw new IllegalArgumentException("its values were not hashed with DataSketches' default seed");
        }
    }

    /** The bytes of a sketch that is not empty, with the entries that are put, in order, after its header. */
    static byte[] write(Family family, int count, long theta, int entryBytes, Consumer<ByteBuffer> entries) {
        int longs = theta < Long.MAX_VALUE ? 3 : count == 1 ? 1 : 2;
        boolean tuple = family == Family.TUPLE;
        byte[] bytes = new byte[longs * Long.BYTES + count * entryBytes];
        ByteBuffer out = ByteBuffer.wrap(bytes)
                .order(LITTLE_ENDIAN)
                .put((byte) longs)
                .put(VERSION)
                .put((byte) family.getID())
                .putShort(tuple ? COMPACT_TUPLE : 0)
                .put((byte) (READ_ONLY | COMPACT | ORDERED | (longs == 1 && !tuple ? SINGLE_ITEM : 0)))
                .putShort(SEED_HASH);
        if (longs > 1) {
            out.putLong(count);
        }
        if (longs > 2) {
            out.putLong(theta);
        }
        entries.accept(out);
        return bytes;
    }
}
