package dev.reckon.engine.catalog;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Optional;

/** Reads a value from text, as a cast does: from a string literal, a folder's name or a declared bound. */
public final class Values {
    private static final DateTimeFormatter DATE =
            DateTimeFormatter.ofPattern("uuuu-M-d", Locale.ROOT).withResolverStyle(ResolverStyle.STRICT);

    private Values() {}

    /** The value, of a class that {@link DataFile#partitionValues} names, if the text spells one of this type. */
    public static Optional<Object> parse(String text, ColumnType type) {
        String bare = text.strip();
        try {
            return Optional.of(
                    switch (type.name()) {
                        case BOOLEAN -> parseBoolean(bare);
                        case TINYINT -> (long) Byte.parseByte(bare);
                        case SMALLINT -> (long) Short.parseShort(bare);
                        case INTEGER -> (long) Integer.parseInt(bare);
                        case BIGINT -> Long.parseLong(bare);
                        case DECIMAL -> parseDecimal(bare, type);
                        case REAL -> (double) (float) parseDouble(bare);
                        case DOUBLE -> parseDouble(bare);
                        case DATE -> parseTimestamp(bare).toLocalDate();
                        case TIME -> parseTime(bare);
                        case TIMESTAMP -> parseTimestamp(bare);
                        default -> text;
                    });
        } catch (IllegalArgumentException | DateTimeException e) {
            return Optional.empty();
        }
    }

    private static boolean parseBoolean(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "t", "yes", "y", "1" -> true;
            case "false", "f", "no", "n", "0" -> false;
            default -> throw new IllegalArgumentException(text);
        };
    }

    private static BigDecimal parseDecimal(String text, ColumnType type) {
        BigDecimal exact = new BigDecimal(text);
        if (Math.abs((long) exact.scale()) <= Short.MAX_VALUE) {
            BigDecimal rounded = exact.setScale(type.scale(), RoundingMode.HALF_UP);
            if (rounded.precision() <= type.precision()) {
                return rounded;
            }
        }
        throw new IllegalArgumentException(text);
    }

    private static double parseDouble(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "nan" -> Double.NaN;
            case "inf", "+inf", "infinity", "+infinity" -> Double.POSITIVE_INFINITY;
            case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
            default -> Math.copySign(new BigDecimal(text).doubleValue(), text.startsWith("-") ? -1 : 1);
        };
    }

    private static LocalDateTime parseTimestamp(String text) {
        int split = text.replace('T', ' ').indexOf(' ');
        return split < 0
                ? LocalDate.parse(text, DATE).atStartOfDay()
                : LocalDate.parse(text.substring(0, split), DATE).atTime(parseTime(text.substring(split + 1)));
    }

    private static LocalTime parseTime(String text) {
        return LocalTime.parse(text.indexOf(':') == 1 ? "0" + text : text).truncatedTo(ChronoUnit.MICROS);
    }
}
