package dev.reckon.engine.rollup.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.deser.std.StdDelegatingDeserializer;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.StdDelegatingSerializer;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import com.fasterxml.jackson.databind.util.StdConverter;
import com.google.common.hash.Hashing;
import com.google.common.math.LongMath;
import dev.reckon.optimizer.interpret.range.Limits;
import dev.reckon.optimizer.interpret.range.ValueSet;
import dev.reckon.optimizer.rollup.TimeRanges;
import java.io.CharConversionException;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/** A manifest as text: {@code {"version": 1, "checksum": CRC-32C of the next, "rollup": {...}}}. */
final class ManifestJson {
    static final int VERSION = 1;

    /** Each range is its start and end, with the limits of a long for no bound. */
    record Times(List<List<Long>> ranges, boolean nulls) {
        static Times of(ValueSet times) {
            return new Times(
                    TimeRanges.spans(times).stream()
                            .map(span -> List.of(span.first(), LongMath.saturatedAdd(span.last(), 1)))
                            .toList(),
                    times.hasNull());
        }

        ValueSet values() {
            return ValueSet.union(ranges.stream()
                            .map(range -> between(range.getFirst(), range.getLast()))
                            .toList())
                    .withNull(nulls);
        }

        private static ValueSet between(long start, long end) {
            return Limits.longs(start, end == Long.MAX_VALUE ? end : end - 1);
        }
    }

    /** The text cannot be used. The message says why. */
    static final class UnreadableException extends IOException {
        private static final long serialVersionUID = 1;

        /** Whether a later release wrote it, so that it is not ours to replace. */
        final boolean newer;

        UnreadableException(String reason, boolean newer) {
            super(reason);
            this.newer = newer;
        }
    }

    private static final ObjectMapper JSON = JsonMapper.builder()
            .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
            .addModule(new SimpleModule()
                    .addSerializer(ValueSet.class, new StdDelegatingSerializer(new StdConverter<ValueSet, Times>() {
                        @Override
                        public Times convert(ValueSet times) {
                            return Times.of(times);
                        }
                    }))
                    .addDeserializer(
                            ValueSet.class, new StdDelegatingDeserializer<>(new StdConverter<Times, ValueSet>() {
                                @Override
                                public ValueSet convert(Times times) {
                                    return times.values();
                                }
                            }))
                    .addSerializer(Duration.class, ToStringSerializer.instance)
                    .addDeserializer(
                            Duration.class, new StdDelegatingDeserializer<>(new StdConverter<String, Duration>() {
                                @Override
                                public Duration convert(String text) {
                                    return Duration.parse(text);
                                }
                            })))
            .build();

    private ManifestJson() {}

    static byte[] write(Manifest manifest) throws IOException {
        JsonNode rollup = JSON.valueToTree(manifest);
        return JSON.writeValueAsBytes(JSON.createObjectNode()
                .put("version", VERSION)
                .put("checksum", checksum(rollup))
                .set("rollup", rollup));
    }

    static Manifest read(byte[] text) throws IOException {
        try {
            JsonNode root = JSON.readTree(text);
            int version = root.path("version").asInt();
            if (version > VERSION) {
                throw new UnreadableException(
                        "The rollup has format version %d, but this release of Reckon reads only up to %d. Upgrade Reckon."
                                .formatted(version, VERSION),
                        true);
            }
            JsonNode rollup = root.path("rollup");
            if (version != VERSION || !root.path("checksum").asText().equals(checksum(rollup))) {
                throw damaged();
            }
            return JSON.treeToValue(rollup, Manifest.class);
        } catch (JsonProcessingException | CharConversionException e) {
            throw damaged();
        }
    }

    private static UnreadableException damaged() {
        return new UnreadableException("The rollup's manifest is damaged. Build it again from its spec.", false);
    }

    private static String checksum(JsonNode rollup) {
        return Hashing.crc32c().hashString(rollup.toString(), UTF_8).toString();
    }
}
