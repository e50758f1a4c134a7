package dev.reckon.stats.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import it.unimi.dsi.fastutil.bytes.ByteArrays;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Collection;
import java.util.function.Consumer;

/** Writes the contents of a section compactly, for a {@link Decoder} to read in the same order. */
public final class Encoder {
    private byte[] buffer = new byte[256];
    private int size;

    /** Seven bits a byte, lowest first, so that small numbers are short. Any long survives. */
    public void unsigned(long number) {
        while ((number & ~0x7FL) != 0) {
            put((byte) (number | 0x80));
            number >>>= 7;
        }
        put((byte) number);
    }

    /** For a number that is near zero on either side. */
    public void signed(long number) {
        unsigned(number << 1 ^ number >> 63);
    }

    public void flag(boolean flag) {
        unsigned(flag ? 1 : 0);
    }

    /** The bytes are reversed, as round numbers end in zeros. */
    public void real(double number) {
        unsigned(Long.reverseBytes(Double.doubleToLongBits(number)));
    }

    public void text(String text) {
        bytes(text.getBytes(UTF_8));
    }

    /** The length, and then the bytes. */
    public void bytes(byte[] bytes) {
        unsigned(bytes.length);
        buffer = ByteArrays.grow(buffer, size + bytes.length);
        System.arraycopy(bytes, 0, buffer, size, bytes.length);
        size += bytes.length;
    }

    /** The count, and then each element. */
    public <T> void list(Collection<T> elements, Consumer<T> writeElement) {
        unsigned(elements.size());
        elements.forEach(writeElement);
    }

    public byte[] toByteArray() {
        return Arrays.copyOf(buffer, size);
    }

    public MemorySegment toSegment() {
        return MemorySegment.ofArray(toByteArray());
    }

    private void put(byte next) {
        buffer = ByteArrays.grow(buffer, size + 1);
        buffer[size++] = next;
    }
}
