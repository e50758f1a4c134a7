package dev.reckon.engine;

import static java.util.stream.Collectors.joining;

import dev.reckon.engine.backend.TextBuffer;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes a result's values as text that reads back as the same value. */
public final class ValueText {
    private ValueText() {}

    /** The text of a value of one of the classes that {@link dev.reckon.engine.backend.Rows} lists. */
    public static String of(@Nullable Object value) {
        return switch (value) {
            case null -> "NULL";
            case String text -> text;
            case BigDecimal decimal -> decimal.toPlainString();
            case Double _, Float _ -> floating((Number) value);
            case LocalTime time -> new TextBuffer().time(time).cut(0);
            case LocalDateTime at -> new TextBuffer().timestamp(at).cut(0);
            case byte[] bytes -> "\\x" + HexFormat.of().formatHex(bytes);
            case List<?> items -> items.stream().map(ValueText::of).collect(joining(", ", "[", "]"));
            case Map<?, ?> map ->
                map.entrySet().stream()
                        .map(entry -> of(entry.getKey()) + ": " + of(entry.getValue()))
                        .collect(joining(", ", "{", "}"));
            default -> value.toString();
        };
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
