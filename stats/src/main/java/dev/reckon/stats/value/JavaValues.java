package dev.reckon.stats.value;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Optional;
import java.util.UUID;

/** Converts between physical values, Java's own types and text. */
final class JavaValues {
    private static final int WIDE_BYTES = 16;
    private static final int NANO_DIGITS = 9;
    private static final String HEX_PREFIX = "\\x";

    private JavaValues() {}

    static Optional<Value> fromJava(ValueType type, Object object) {
        Kind kind = type.kind();
        return switch (object) {
            case Boolean flag when kind == Kind.BOOLEAN -> Optional.of(Value.of(flag ? 1L : 0L));
            case Number number when kind == Kind.FLOAT -> Optional.of(Value.of(number.doubleValue()));
            case Number number
            when kind == Kind.INTEGER || kind == Kind.DECIMAL || kind == Kind.WIDE_DECIMAL ->
                exactly(number).flatMap(type::fromDecimal);
            case LocalDate date when kind == Kind.DATE -> Optional.of(Value.of(date.toEpochDay()));
            case LocalDate date -> fromJava(type, date.atStartOfDay());
            case LocalTime time
            when kind == Kind.TIME -> fromDecimal(type, BigDecimal.valueOf(time.toNanoOfDay(), NANO_DIGITS));
            case LocalDateTime time -> fromJava(type, time.toInstant(ZoneOffset.UTC));
            case OffsetDateTime time -> fromJava(type, time.toInstant());
            case Instant time
            when kind == Kind.TIMESTAMP ->
                fromDecimal(
                        type,
                        BigDecimal.valueOf(time.getEpochSecond()).add(BigDecimal.valueOf(time.getNano(), NANO_DIGITS)));
            case String text when kind == Kind.STRING -> Optional.of(Value.of(text));
            case byte[] bytes when kind == Kind.BINARY -> Optional.of(Value.of(bytes.clone()));
            case UUID id
            when kind == Kind.UUID ->
                Optional.of(Value.of(ByteBuffer.allocate(WIDE_BYTES)
                        .putLong(id.getMostSignificantBits())
                        .putLong(id.getLeastSignificantBits())
                        .array()));
            default -> Optional.empty();
        };
    }

    private static Optional<BigDecimal> exactly(Number number) {
        return switch (number) {
            case BigDecimal decimal -> Optional.of(decimal);
            case BigInteger integer -> Optional.of(new BigDecimal(integer));
            case Double real -> Double.isFinite(real) ? Optional.of(new BigDecimal(real)) : Optional.empty();
            case Float real -> exactly(real.doubleValue());
            default -> Optional.of(BigDecimal.valueOf(number.longValue()));
        };
    }

    static Optional<Value> fromDecimal(ValueType type, BigDecimal number) {
        BigDecimal stripped = number.stripTrailingZeros();
        boolean hasMoreDigitsThanAnyType = stripped.precision() - stripped.scale() > 40;
        if (stripped.scale() > type.scale() || hasMoreDigitsThanAnyType) {
            return Optional.empty();
        }
        BigInteger unscaled =
                stripped.setScale(type.scale(), RoundingMode.UNNECESSARY).unscaledValue();
        if (type.layout() == Kind.Layout.LONG && unscaled.bitLength() < Long.SIZE) {
            return Optional.of(Value.of(unscaled.longValue()));
        }
        if (type.kind() == Kind.WIDE_DECIMAL && unscaled.bitLength() < WIDE_BYTES * Byte.SIZE) {
            return Optional.of(Value.of(ByteBuffer.allocate(WIDE_BYTES)
                    .putLong(unscaled.shiftRight(Long.SIZE).longValue() ^ Long.MIN_VALUE)
                    .putLong(unscaled.longValue())
                    .array()));
        }
        return Optional.empty();
    }

    static BigInteger unscaled(Value.OfBytes wide) {
        byte[] twosComplement = Arrays.copyOf(wide.bytes(), WIDE_BYTES);
        twosComplement[0] ^= Byte.MIN_VALUE;
        return new BigInteger(twosComplement);
    }

    static Object toJava(ValueType type, Value value) {
        return switch (type.kind()) {
            case BOOLEAN -> ((Value.OfLong) value).value() != 0;
            case INTEGER -> ((Value.OfLong) value).value();
            case DECIMAL, WIDE_DECIMAL -> type.toDecimal(value);
            case DATE -> LocalDate.ofEpochDay(((Value.OfLong) value).value());
            case TIME -> dateTime(type.toDecimal(value)).toLocalTime();
            case TIMESTAMP -> dateTime(type.toDecimal(value));
            case FLOAT -> ((Value.OfDouble) value).value();
            case STRING -> value.toString();
            case BINARY -> ((Value.OfBytes) value).bytes().clone();
            case UUID -> {
                ByteBuffer bytes = ByteBuffer.wrap(((Value.OfBytes) value).bytes());
                yield new UUID(bytes.getLong(), bytes.getLong());
            }
            case OPAQUE -> throw new IllegalArgumentException("an opaque column has no values");
        };
    }

    private static LocalDateTime dateTime(BigDecimal seconds) {
        BigDecimal whole = seconds.setScale(0, RoundingMode.FLOOR);
        int nanos = seconds.subtract(whole).movePointRight(NANO_DIGITS).intValue();
        return LocalDateTime.ofEpochSecond(whole.longValue(), nanos, ZoneOffset.UTC);
    }

    static String format(ValueType type, Value value) {
        return switch (toJava(type, value)) {
            case BigDecimal decimal -> decimal.toPlainString();
            case LocalTime time -> DateTimeFormatter.ISO_LOCAL_TIME.format(time);
            case LocalDateTime time -> time.toLocalDate() + " " + DateTimeFormatter.ISO_LOCAL_TIME.format(time);
            case byte[] bytes -> HEX_PREFIX + HexFormat.of().formatHex(bytes);
            case Object other -> other.toString();
        };
    }

    static Optional<Value> parse(ValueType type, String text) {
        try {
            return switch (type.kind()) {
                case BOOLEAN ->
                    text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")
                            ? fromJava(type, Boolean.valueOf(text))
                            : Optional.empty();
                case INTEGER, DECIMAL, WIDE_DECIMAL -> fromDecimal(type, new BigDecimal(text));
                case DATE -> fromJava(type, LocalDate.parse(text));
                case TIME -> fromJava(type, LocalTime.parse(text));
                case TIMESTAMP ->
                    fromJava(
                            type,
                            text.contains(":") ? LocalDateTime.parse(text.replace(' ', 'T')) : LocalDate.parse(text));
                case FLOAT -> fromJava(type, Double.valueOf(text));
                case STRING -> fromJava(type, text);
                case BINARY -> fromJava(type, HexFormat.of().parseHex(text.replace(HEX_PREFIX, "")));
                case UUID -> fromJava(type, UUID.fromString(text));
                case OPAQUE -> Optional.empty();
            };
        } catch (IllegalArgumentException | DateTimeException notAValue) {
            return Optional.empty();
        }
    }
}
