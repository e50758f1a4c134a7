package dev.reckon.optimizer.rel;

import com.google.common.base.Preconditions;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;

/**
 * How keys are dealt into buckets: a key's bucket is its hash modulo the count. Two engines, or one engine on two
 * types, seldom hash the same value alike, so all three parts must agree before buckets line up.
 *
 * @param function the name of the hash function, which the target's exchanges must be able to compute
 * @param keyTypes the type that each key is hashed as, spelled by {@link #keyType}
 * @param count the number of buckets
 */
public record Bucketing(String function, List<String> keyTypes, int count) {
    /** The function of an exchange that has no table to match: whichever the engine likes. */
    public static final String ENGINE_HASH = "engine";

    /** Copies the types. */
    public Bucketing {
        Preconditions.checkArgument(count > 0, "no buckets");
        keyTypes = List.copyOf(keyTypes);
    }

    /** A type without what cannot change a value's hash: whether it is nullable, and how long a string may be. */
    public static String keyType(RelDataType type) {
        return switch (type.getSqlTypeName()) {
            case CHAR, VARCHAR -> "VARCHAR";
            case BINARY, VARBINARY -> "VARBINARY";
            case FLOAT, DOUBLE -> "DOUBLE";
            default -> type.toString();
        };
    }

    /** The same hash, into another number of buckets. */
    public Bucketing withCount(int newCount) {
        return new Bucketing(function, keyTypes, newCount);
    }

    /** Whether each bucket of {@code other} is the union of some of these. */
    public boolean refines(Bucketing other) {
        return count % other.count == 0 && function.equals(other.function) && keyTypes.equals(other.keyTypes);
    }

    @Override
    public String toString() {
        return "%d buckets by %s(%s)".formatted(count, function, String.join(", ", keyTypes));
    }
}
