package dev.reckon.engine.backend.postgres;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.reckon.engine.backend.sql.Intervals;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** Reads the text of PostgreSQL's values, in a session in UTC. Arrays and rows come as JSON. */
final class PostgresValues {
    private static final JsonFactory JSON = new JsonFactory();

    private PostgresValues() {}

    static Object parse(String text, RelDataType type) {
        return switch (type.getSqlTypeName()) {
            case BOOLEAN -> text.charAt(0) == 't';
            case TINYINT, SMALLINT, INTEGER -> Integer.valueOf(text);
            case BIGINT -> Long.valueOf(text);
            case DECIMAL -> decimal(text, type);
            case REAL -> Float.valueOf(text);
            case FLOAT, DOUBLE -> Double.valueOf(text);
            case BINARY, VARBINARY -> bytes(text);
            case UUID -> UUID.fromString(text);
            case DATE -> date(text);
            case TIME -> text.equals("24:00:00") ? LocalTime.MAX : LocalTime.parse(text);
            case TIMESTAMP -> timestamp(text);
            case TIMESTAMP_TZ, TIMESTAMP_WITH_LOCAL_TIME_ZONE -> timestamp(text).toInstant(ZoneOffset.UTC);
            case ROW, ARRAY, MULTISET -> nested(text, type);
            default -> SqlTypeUtil.isInterval(type) ? Intervals.of(Long.parseLong(text), type) : text;
        };
    }

    static byte[] bytes(String text) {
        return HexFormat.of().parseHex(text, "\\x".length(), text.length());
    }

    /** A NUMERIC that was declared with no scale keeps that of each value. */
    private static BigDecimal decimal(String text, RelDataType type) {
        BigDecimal value = new BigDecimal(text);
        boolean padded = value.scale() < type.getScale() && !PostgresTypes.mayBeUnbounded(type);
        return padded ? value.setScale(type.getScale()) : value;
    }

    private static LocalDate date(String text) {
        if (text.endsWith("infinity")) {
            return text.startsWith("-") ? LocalDate.MIN : LocalDate.MAX;
        }
        int dash = text.indexOf('-');
        int year = Integer.parseInt(text, 0, dash, 10);
        return LocalDate.of(
                text.endsWith("BC") ? 1 - year : year,
                Integer.parseInt(text, dash + 1, dash + 3, 10),
                Integer.parseInt(text, dash + 4, dash + 6, 10));
    }

    private static LocalDateTime timestamp(String text) {
        if (text.endsWith("infinity")) {
            return text.startsWith("-") ? LocalDateTime.MIN : LocalDateTime.MAX;
        }
        int start = text.indexOf(':') - 2;
        int end = start;
        while (end < text.length() && text.charAt(end) != '+' && text.charAt(end) != ' ') {
            end++;
        }
        return date(text).atTime(LocalTime.parse(text.substring(start, end)));
    }

    private static Object nested(String json, RelDataType type) {
        try (JsonParser parser = JSON.createParser(json)) {
            parser.nextToken();
            return elements(parser, type);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<@Nullable Object> elements(JsonParser parser, RelDataType type) throws IOException {
        List<@Nullable Object> elements = new ArrayList<>();
        for (JsonToken token = parser.nextValue(); !token.isStructEnd(); token = parser.nextValue()) {
            RelDataType element = type.isStruct()
                    ? type.getFieldList().get(elements.size()).getType()
                    : Objects.requireNonNull(type.getComponentType());
            if (token == JsonToken.VALUE_NULL) {
                elements.add(null);
            } else {
                elements.add(token.isStructStart() ? elements(parser, element) : parse(parser.getText(), element));
            }
        }
        return elements;
    }
}
