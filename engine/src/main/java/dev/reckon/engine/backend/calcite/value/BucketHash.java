package dev.reckon.engine.backend.calcite.value;

import dev.reckon.optimizer.rel.Bucketing;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.ToIntFunction;
import org.apache.calcite.avatica.util.ByteString;
import org.jspecify.annotations.Nullable;

/**
 * The hash of bucketed tables and of exchanges. It is Spark's: 32-bit Murmur3 from seed 42, each key's hash being the
 * next one's seed, so that either engine can use the other's buckets.
 */
public final class BucketHash {
    /** The function's name in a {@link Bucketing}. */
    public static final String NAME = "spark_murmur3";

    private static final int SEED = 42;
    private static final int MAX_LONG_DIGITS = 18;

    private BucketHash() {}

    /** Hashes one key that is not NULL, after those before it. */
    private interface KeyHash {
        int hash(Object datum, int seed);
    }

    /** The bucket of a row whose keys are these fields. */
    public static ToIntFunction<Object[]> bucketOf(List<Integer> fields, Bucketing bucketing) {
        int[] positions = fields.stream().mapToInt(Integer::intValue).toArray();
        KeyHash[] hashes = bucketing.keyTypes().stream().map(BucketHash::ofType).toArray(KeyHash[]::new);
        return row -> {
            int hash = SEED;
            for (int i = 0; i < positions.length; i++) {
                @Nullable Object datum = row[positions[i]];
                hash = datum == null ? hash : hashes[i].hash(datum, hash);
            }
            return Math.floorMod(hash, bucketing.count());
        };
    }

    private static KeyHash ofType(String keyType) {
        if (keyType.matches(".* (ARRAY|MULTISET|MAP)")) {
            return BucketHash::hashAny;
        }
        List<String> words = List.of(keyType.split("[(), ]+", -1));
        return switch (words.getFirst()) {
            case "BOOLEAN" -> (datum, seed) -> hashInt((Boolean) datum ? 1 : 0, seed);
            case "TINYINT", "SMALLINT", "INTEGER", "DATE" -> (datum, seed) -> hashInt(((Long) datum).intValue(), seed);
            case "BIGINT", "TIMESTAMP" -> (datum, seed) -> hashLong((Long) datum, seed);
            case "TIME" -> (datum, seed) -> hashLong(TimeUnit.MICROSECONDS.toNanos((Long) datum), seed);
            case "REAL" -> (datum, seed) -> hashInt(Float.floatToIntBits(((Double) datum).floatValue() + 0f), seed);
            case "DOUBLE" -> (datum, seed) -> hashLong(Double.doubleToLongBits((Double) datum + 0.0), seed);
            case "DECIMAL" -> ofDecimal(Integer.parseInt(words.get(1)));
            case "VARCHAR" -> (datum, seed) -> hashBytes(((String) datum).getBytes(StandardCharsets.UTF_8), seed);
            case "VARBINARY" -> (datum, seed) -> hashBytes(((ByteString) datum).getBytes(), seed);
            default -> BucketHash::hashAny;
        };
    }

    private static KeyHash ofDecimal(int precision) {
        return precision <= MAX_LONG_DIGITS
                ? (datum, seed) -> hashLong(((BigDecimal) datum).unscaledValue().longValue(), seed)
                : (datum, seed) ->
                        hashBytes(((BigDecimal) datum).unscaledValue().toByteArray(), seed);
    }

    /** For a type that no table has, so that only exchanges need to agree. */
    private static int hashAny(Object datum, int seed) {
        return hashInt(Objects.hashCode(Order.key(datum)), seed);
    }

    private static int hashInt(int value, int seed) {
        return finish(mix(seed, value), Integer.BYTES);
    }

    private static int hashLong(long value, int seed) {
        return finish(mix(mix(seed, (int) value), (int) (value >>> Integer.SIZE)), Long.BYTES);
    }

    /** Unlike standard Murmur3, Spark gives each byte of the tail a full round, with its sign extended. */
    private static int hashBytes(byte[] bytes, int seed) {
        ByteBuffer rest = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        int hash = seed;
        while (rest.hasRemaining()) {
            hash = mix(hash, rest.remaining() >= Integer.BYTES ? rest.getInt() : rest.get());
        }
        return finish(hash, bytes.length);
    }

    private static int mix(int hash, int word) {
        return Integer.rotateLeft(hash ^ (Integer.rotateLeft(word * 0xcc9e2d51, 15) * 0x1b873593), 13) * 5 + 0xe6546b64;
    }

    private static int finish(int state, int length) {
        int hash = state ^ length;
        hash = (hash ^ (hash >>> 16)) * 0x85ebca6b;
        hash = (hash ^ (hash >>> 13)) * 0xc2b2ae35;
        return hash ^ (hash >>> 16);
    }
}
