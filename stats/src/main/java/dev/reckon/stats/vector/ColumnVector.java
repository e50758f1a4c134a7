package dev.reckon.stats.vector;

import dev.reckon.stats.value.Value;
import dev.reckon.stats.value.ValueType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Some rows of one column. Its arrays are open, for tight loops, and nobody but their maker may change them. They may
 * be longer than the vector, and what they hold at a NULL is undefined.
 */
public sealed interface ColumnVector permits LongVector, DoubleVector, BytesVector, OpaqueVector {
    ValueType type();

    int size();

    /** A bit a row, set for NULL, in the layout of {@link java.util.BitSet#toLongArray}; clear past the last row. */
    long[] nulls();

    /** The value of a row, or null for NULL. It allocates: hot loops read the arrays. */
    @Nullable
    Value value(int row);

    /**
     * A well-mixed hash of a row that is not NULL, the same in every process. Equal numbers have equal hashes, whatever
     * their width or scale.
     */
    long hash(int row);

    /** Puts each row's {@link #hash} at its place in the array. That of a NULL is undefined. */
    void hashAll(long[] hashes);

    default boolean isNull(int row) {
        return isSet(nulls(), row);
    }

    default int nullCount() {
        long[] nulls = nulls();
        int count = 0;
        for (int word = 0; word < words(size()); word++) {
            count += Long.bitCount(nulls[word]);
        }
        return count;
    }

    /** A copy of the given rows, in the given order. */
    default ColumnVector select(int[] rows) {
        VectorBuilder builder = new VectorBuilder(type());
        for (int row : rows) {
            builder.add(this, row);
        }
        return builder.build();
    }

    /** A vector of Java objects, as {@link ValueType#fromJava} takes them. */
    static ColumnVector of(ValueType type, @Nullable Object... objects) {
        VectorBuilder builder = new VectorBuilder(type);
        Arrays.stream(objects).forEach(builder::addJava);
        return builder.build();
    }

    /** Reads a row's bit of a {@link #nulls} array. */
    static boolean isSet(long[] bits, int row) {
        return (bits[row >>> 6] & (1L << row)) != 0;
    }

    /** The length of a {@link #nulls} array for so many rows. */
    static int words(int rows) {
        return (rows + Long.SIZE - 1) >>> 6;
    }
}
