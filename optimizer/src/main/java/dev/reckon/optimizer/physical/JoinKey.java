package dev.reckon.optimizer.physical;

import dev.reckon.optimizer.rel.Bucketing;
import dev.reckon.optimizer.rel.Equality;
import org.apache.calcite.rel.type.RelDataType;

/**
 * Two columns that a join equates, each numbered as in its side's properties.
 *
 * @param type the type that they are compared as
 * @param kind what a NULL matches
 */
public record JoinKey(int left, int right, RelDataType type, Equality.Kind kind) {
    /** A key that only a hash table can use, such as one between values of two types. */
    static JoinKey forHashTable(RelDataType type) {
        return new JoinKey(PhysicalProperties.DROPPED, PhysicalProperties.DROPPED, type, Equality.Kind.NOT_FALSE);
    }

    JoinKey reversed() {
        return new JoinKey(right, left, type, kind);
    }

    boolean nullsMatch() {
        return kind == Equality.Kind.NOT_DISTINCT;
    }

    /** Whether rows that match always agree on this key, so that buckets and orders of it bring them together. */
    boolean isExact() {
        return kind != Equality.Kind.NOT_FALSE;
    }

    String hashedAs() {
        return Bucketing.keyType(type);
    }
}
