package dev.reckon.engine.analyze.parquet;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Decodes Parquet's mix of repeated and bit-packed runs, in which levels and dictionary codes are written. */
final class HybridDecoder {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    /** Four values of this many bits come in one read. */
    private static final int WIDEST_OF_FOUR = 14;

    private final byte[] bytes;
    private final int end;
    private final int width;
    private final long mask;
    /** Where the next run's header is. */
    private long position;

    private long leftInRun;
    private boolean packed;
    /** Where the current run's next value is. */
    private long bit;

    /** Decodes values of so many bits. The array goes on for a long past the end. */
    HybridDecoder(byte[] bytes, int start, int end, int width) {
        checkArgument(width >= 0 && width < Integer.SIZE, "values of %s bits", width);
        this.bytes = bytes;
        this.position = start;
        this.end = end;
        this.width = width;
        this.mask = (1L << width) - 1;
    }

    /** Fills the start of an array with the next values. */
    void read(int[] values, int count) {
        for (int done = 0; done < count; ) {
            if (leftInRun == 0) {
                startRun();
            }
            int until = done + (int) Math.min(leftInRun, count - done);
            if (packed) {
                unpack(values, done, until);
            } else {
                Arrays.fill(values, done, until, valueAt(bit));
            }
            leftInRun -= until - done;
            done = until;
        }
    }

    /** Skips so many values if they are one repeated run of the given one, and says whether it did. */
    boolean skipIfAll(int value, int count) {
        if (leftInRun == 0) {
            startRun();
        }
        boolean all = !packed && leftInRun >= count && valueAt(bit) == value;
        leftInRun -= all ? count : 0;
        return all;
    }

    private void unpack(int[] values, int from, int to) {
        long at = bit;
        int i = from;
        for (; width <= WIDEST_OF_FOUR && i + 4 <= to; i += 4, at += 4L * width) {
            long four = bitsAt(at);
            values[i] = (int) (four & mask);
            values[i + 1] = (int) (four >>> width & mask);
            values[i + 2] = (int) (four >>> (2 * width) & mask);
            values[i + 3] = (int) (four >>> (3 * width) & mask);
        }
        for (; i < to; i++, at += width) {
            values[i] = valueAt(at);
        }
        checkState(at <= (long) end * Byte.SIZE, "a run passes the end of its page");
        bit = at;
    }

    private int valueAt(long firstBit) {
        return (int) (bitsAt(firstBit) & mask);
    }

    /** At least 57 of them. */
    private long bitsAt(long firstBit) {
        return (long) LONGS.get(bytes, (int) (firstBit >>> 3)) >>> (firstBit & 7);
    }

    private void startRun() {
        long header = 0;
        byte next = -1;
        for (int shift = 0; next < 0; shift += 7) {
            checkState(position < end && shift < Integer.SIZE, "a page has too few values");
            next = bytes[(int) position++];
            header |= (next & 0x7FL) << shift;
        }
        packed = (header & 1) != 0;
        long length = header >>> 1;
        leftInRun = packed ? length * Byte.SIZE : length;
        bit = position * Byte.SIZE;
        position += packed ? length * width : Math.ceilDiv(width, Byte.SIZE);
    }
}
