package dev.reckon.engine.backend;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.math.LongMath;
import it.unimi.dsi.fastutil.bytes.ByteArrays;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;

/** UTF-8 text that grows at its end. It spells numbers and times with no object made, as results have millions. */
public final class TextBuffer {
    private static final int NANO_DIGITS = 9;

    private byte[] bytes = new byte[32];
    private int size;

    /** In bytes. */
    public int size() {
        return size;
    }

    /** One of the bytes so far. */
    public byte at(int position) {
        return bytes[position];
    }

    /** Appends an ASCII character. */
    public TextBuffer append(char ascii) {
        int position = extend(1);
        bytes[position] = (byte) ascii;
        return this;
    }

    /** Appends any text. */
    public TextBuffer append(String text) {
        byte[] utf8 = text.getBytes(UTF_8);
        return append(utf8, 0, utf8.length);
    }

    /** Appends text that is UTF-8 already. */
    public TextBuffer append(byte[] utf8, int start, int end) {
        int position = extend(end - start);
        System.arraycopy(utf8, start, bytes, position, end - start);
        return this;
    }

    /** Appends a number whose last {@code scale} digits, from 0 to 18, stand after the point. */
    public TextBuffer number(long unscaled, int scale) {
        if (unscaled == Long.MIN_VALUE) {
            return append(BigDecimal.valueOf(unscaled, scale).toPlainString());
        }
        if (unscaled < 0) {
            append('-');
        }
        long digits = Math.abs(unscaled);
        if (scale == 0) {
            return whole(digits);
        }
        long unit = LongMath.pow(10, scale);
        return whole(digits / unit).append('.').digits(digits % unit, scale);
    }

    /** Appends a date as ISO 8601 has it. */
    public TextBuffer date(LocalDate day) {
        return day.getYear() < 0 || day.getYear() > 9999
                ? append(day.toString())
                : digits(day.getYear(), 4)
                        .append('-')
                        .digits(day.getMonthValue(), 2)
                        .append('-')
                        .digits(day.getDayOfMonth(), 2);
    }

    /** Appends a time with its seconds, and as much of their fraction as is not zero. */
    public TextBuffer time(LocalTime time) {
        int second = time.getSecond();
        int nanos = time.getNano();
        digits(time.getHour(), 2)
                .append(':')
                .digits(time.getMinute(), 2)
                .append(':')
                .digits(second, 2);
        if (nanos != 0) {
            append('.').digits(nanos, NANO_DIGITS);
            while (bytes[size - 1] == '0') {
                size--;
            }
        }
        return this;
    }

    /** Appends a date, a space and a time. */
    public TextBuffer timestamp(LocalDateTime at) {
        return date(at.toLocalDate()).append(' ').time(at.toLocalTime());
    }

    /** Removes the text from a position on, and returns it. */
    public String cut(int start) {
        String text = new String(bytes, start, size - start, UTF_8);
        size = start;
        return text;
    }

    /** Writes the text up to a position, and drops all of it. */
    public void drainTo(OutputStream out, int end) throws IOException {
        size = 0;
        out.write(bytes, 0, end);
    }

    private TextBuffer whole(long number) {
        return digits(number, 1 + LongMath.log10(number | 1, RoundingMode.FLOOR));
    }

    /** So many digits, with zeros in front. */
    private TextBuffer digits(long number, int count) {
        int start = extend(count);
        for (int position = start + count - 1; position >= start; position--) {
            long rest = number / 10;
            bytes[position] = (byte) ('0' + number - 10 * rest);
            number = rest;
        }
        return this;
    }

    /** Returns where the new bytes start. */
    private int extend(int more) {
        int start = size;
        size = Math.addExact(start, more);
        if (size > bytes.length) {
            bytes = ByteArrays.grow(bytes, size, start);
        }
        return start;
    }
}
