package dev.reckon.stats.collect;

import dev.reckon.stats.vector.BytesVector;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Orders strings of bytes, mostly by keys that fit a long. */
final class ByteOrdering {
    static final int KEY_BYTES = Long.BYTES - 1;

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

    private ByteOrdering() {}

    static int compare(BytesVector vector, int row, int otherRow) {
        byte[] data = vector.data();
        return Arrays.compareUnsigned(
                data, vector.start(row), vector.end(row), data, vector.start(otherRow), vector.end(otherRow));
    }

    /**
     * The first seven bytes, padded with zeros, and then the length, up to 8. Different keys compare as their values
     * do, and equal keys mean equal values unless they are {@linkplain #isPartial partial}.
     */
    static long key(byte[] data, int start, int end) {
        int length = Math.min(end - start, Long.BYTES);
        long bytes = start + Long.BYTES <= data.length
                ? (long) LONGS.get(data, start)
                : (long) LONGS.get(Arrays.copyOfRange(data, start, start + Long.BYTES), 0);
        long ownBytes = ~(-1L >>> (Byte.SIZE * Math.min(length, KEY_BYTES)));
        return ((bytes & ownBytes) | length) ^ Long.MIN_VALUE;
    }

    /** Whether a value goes on past the bytes in its key. */
    static boolean isPartial(long key) {
        return (byte) key > KEY_BYTES;
    }
}
