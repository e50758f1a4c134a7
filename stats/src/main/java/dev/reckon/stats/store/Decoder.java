package dev.reckon.stats.store;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Reads what an {@link Encoder} wrote. Reading past the end throws {@link IndexOutOfBoundsException}. */
public final class Decoder {
    private final MemorySegment source;
    private long position;

    public Decoder(MemorySegment source) {
        this.source = source;
    }

    public long unsigned() {
        long number = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = source.get(JAVA_BYTE, position++);
            number |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return number;
            }
        }
    }

    /** An unsigned number that fits an int. */
    public int count() {
        return Math.toIntExact(unsigned());
    }

    public long signed() {
        long folded = unsigned();
        return folded >>> 1 ^ -(folded & 1);
    }

    public boolean flag() {
        return unsigned() != 0;
    }

    public double real() {
        return Double.longBitsToDouble(Long.reverseBytes(unsigned()));
    }

    public String text() {
        return new String(bytes(), UTF_8);
    }

    public byte[] bytes() {
        return view().toArray(JAVA_BYTE);
    }

    /** What {@link Encoder#bytes} wrote, in place. */
    public MemorySegment view() {
        long length = unsigned();
        MemorySegment view = source.asSlice(position, length);
        position += length;
        return view;
    }

    /** All that has not been read, in place. */
    public MemorySegment rest() {
        return source.asSlice(position);
    }

    public <T> List<T> list(Supplier<T> readElement) {
        int count = count();
        return Stream.generate(readElement).limit(count).toList();
    }
}
