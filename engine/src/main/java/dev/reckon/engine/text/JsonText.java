package dev.reckon.engine.text;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.util.Objects;

/** Reads JSON that people write by hand: with comments and trailing commas, but with no key twice. */
public final class JsonText {
    private JsonText() {}

    /** The value of a text, or an error at the line and column of its origin. */
    public static JsonNode parse(String text, String origin) {
        try {
            return JsonMapper.builder()
                    .enable(JsonReadFeature.ALLOW_TRAILING_COMMA, JsonReadFeature.ALLOW_JAVA_COMMENTS)
                    .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                    .build()
                    .readTree(text);
        } catch (JsonProcessingException e) {
            JsonLocation at = Objects.requireNonNullElse(e.getLocation(), JsonLocation.NA);
            throw new Position(origin, at.getLineNr(), at.getColumnNr())
                    .error(e.getOriginalMessage().replaceFirst(" \\(start marker at .*|: enable `.*", ""));
        }
    }
}
