package dev.reckon.optimizer.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.reckon.stats.vector.Hashes;

/**
 * Stands for a sub-plan or an expression by what it computes. Different ones collide with a chance of 2<sup>-64</sup>,
 * which would cost one estimate.
 *
 * @param repeatable false if the same data may give another result, as with a parameter or {@code rand()}
 */
public record Signature(long hash, boolean repeatable) {
    static final Signature NOTHING = new Signature(0, true);
    static final Signature UNREPEATABLE = new Signature(0, false);

    static Signature of(String text) {
        return new Signature(
                Hashing.farmHashFingerprint64().hashString(text, UTF_8).asLong(), true);
    }

    /** This as a part of something else, such as a sample of these rows. */
    public Signature as(String role) {
        return of(role).then(this);
    }

    /** This followed by another, where the order matters. */
    Signature then(Signature next) {
        return new Signature(Hashes.combine(hash, next.hash), repeatable && next.repeatable);
    }

    /** This beside another, in no order. */
    Signature and(Signature other) {
        return new Signature(hash + other.hash, repeatable && other.repeatable);
    }
}
