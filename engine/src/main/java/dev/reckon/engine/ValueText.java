package dev.reckon.engine;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes a result's values as text that reads back as the same value. */
public final class ValueText {
    private static final int NANOS_PER_SECOND = 1_000_000_000;

    private ValueText() {}

    /** The text of a value of one of the classes that {@link dev.reckon.engine.backend.Rows} lists. */
    public static String of(@Nullable Object value) {
        return switch (value) {
            case null -> "NULL";
            case String text -> text;
            case BigDecimal decimal -> decimal.toPlainString();
            case Double _, Float _ -> floating((Number) value);
            case LocalTime time -> time(time, new StringBuilder()).toString();
            case LocalDateTime at -> append(at, new StringBuilder()).toString();
            case byte[] bytes -> "\\x" + HexFormat.of().formatHex(bytes);
            case List<?> items -> items.stream().map(ValueText::of).collect(joining(", ", "[", "]"));
            case Map<?, ?> map ->
                map.entrySet().stream()
                        .map(entry -> of(entry.getKey()) + ": " + of(entry.getValue()))
                        .collect(joining(", ", "{", "}"));
            default -> value.toString();
        };
    }

    /** Appends the text {@link #of} a value, for the common classes without making a string of it. */
    public static StringBuilder append(@Nullable Object value, StringBuilder text) {
        if (value instanceof Long number) {
            return text.append(number.longValue());
        }
        if (value instanceof Integer number) {
            return text.append(number.intValue());
        }
        if (value instanceof LocalDate day) {
            return date(day, text);
        }
        if (value instanceof LocalDateTime at) {
            return time(at.toLocalTime(), date(at.toLocalDate(), text).append(' '));
        }
        return text.append(of(value));
    }

    private static StringBuilder date(LocalDate day, StringBuilder text) {
        if (day.getYear() < 1000 || day.getYear() > 9999) {
            return text.append(day);
        }
        text.append(day.getYear()).append('-');
        return twoDigits(
                day.getDayOfMonth(), twoDigits(day.getMonthValue(), text).append('-'));
    }

    private static StringBuilder time(LocalTime time, StringBuilder text) {
        twoDigits(time.getHour(), text).append(':');
        twoDigits(time.getMinute(), text).append(':');
        twoDigits(time.getSecond(), text);
        int nanos = time.getNano();
        if (nanos != 0) {
            // The leading 1 keeps the zeros after the point, and then gives way to it.
            int point = text.length();
            int digits = NANOS_PER_SECOND + nanos;
            while (digits % 10 == 0) {
                digits /= 10;
            }
            text.append(digits).setCharAt(point, '.');
        }
        return text;
    }

    private static StringBuilder twoDigits(int number, StringBuilder text) {
        return text.append((char) ('0' + number / 10)).append((char) ('0' + number % 10));
    }

    /** Java turns to exponents at ten million, which is an everyday sum. */
    private static String floating(Number number) {
        String shortest = number.toString();
        double size = Math.abs(number.doubleValue());
        if (shortest.indexOf('E') < 0 || size < 1e-5 || size >= 1e16) {
            return shortest;
        }
        BigDecimal plain = new BigDecimal(shortest).stripTrailingZeros();
        return plain.setScale(Math.max(1, plain.scale())).toPlainString();
    }
}
