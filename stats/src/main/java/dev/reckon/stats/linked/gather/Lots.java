package dev.reckon.stats.linked.gather;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.reckon.stats.vector.Hashes;

/** Random numbers that depend on nothing but what they are drawn for, so that every run and thread agrees. */
final class Lots {
    private static final long MULTIPLIER = 0xD1342543DE82EF95L;

    private Lots() {}

    /** A seed for everything that belongs to a name. */
    static long seed(String name) {
        return Hashing.murmur3_128().hashString(name, UTF_8).asLong();
    }

    /** The hash of a row, from its partition's seed and its number there. */
    static long row(long partition, long number) {
        return Hashes.ofLong(partition + number);
    }

    /** A row's lot in the uniform draw, from its hash. */
    static double uniform(long row) {
        return draw(0, row);
    }

    /** Uniform in [0, 1), and independent of the lot of any other seed or hash. The hash must be well mixed. */
    static double draw(long seed, long hash) {
        return (((hash ^ seed) * MULTIPLIER) >>> 11) * 0x1p-53;
    }
}
