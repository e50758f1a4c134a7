package dev.reckon.stats.linked.gather;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.reckon.stats.vector.Hashes;

/** Random numbers that depend on nothing but what they are drawn for, so that every run and thread agrees. */
final class Lots {
    private Lots() {}

    /** A seed for everything that belongs to a name. */
    static long seed(String name) {
        return Hashing.murmur3_128().hashString(name, UTF_8).asLong();
    }

    /** Uniform in [0, 1), and independent of the lot of any other seed or subject. */
    static double draw(long seed, long subject) {
        return (Hashes.combine(seed, subject) >>> 11) * 0x1p-53;
    }
}
