package dev.reckon.stats.vector;

import dev.reckon.stats.value.Value;
import dev.reckon.stats.value.ValueType;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Strings, binary values, UUIDs or wide decimals. A row's bytes are those of {@code data} from {@code start(row)} to
 * {@code end(row)}.
 *
 * @param offsets where each entry starts in the data, and where the last one ends
 * @param codes null if entry i is row i's; otherwise each row's entry in the {@link #dictionary}, 0 for a NULL
 */
public record BytesVector(ValueType type, int size, byte[] data, int[] offsets, int @Nullable [] codes, long[] nulls)
        implements ColumnVector {
    public int start(int row) {
        return offsets[entry(row)];
    }

    public int end(int row) {
        return offsets[entry(row) + 1];
    }

    /** The row of the {@link #dictionary} that holds a row's value. */
    public int entry(int row) {
        return codes == null ? row : codes[row];
    }

    /** The entries. A function of the values can be evaluated on these, and then looked up by {@link #entry}. */
    public BytesVector dictionary() {
        int entries = offsets.length - 1;
        return codes == null
                ? this
                : new BytesVector(type, entries, data, offsets, null, new long[ColumnVector.words(entries)]);
    }

    /** Whether working on the dictionary saves enough to be worth it. */
    public boolean hasSmallDictionary() {
        return codes != null && offsets.length <= size / 2;
    }

    /** The same rows with each distinct value held once, in order, so that codes compare as the values do. */
    public BytesVector withDictionary() {
        Value[] distinct = IntStream.range(0, size)
                .mapToObj(this::value)
                .filter(Objects::nonNull)
                .distinct()
                .sorted()
                .toArray(Value[]::new);
        if (distinct.length == 0) {
            return this;
        }
        VectorBuilder builder = new VectorBuilder(type);
        Arrays.stream(distinct).forEach(builder::add);
        BytesVector entries = (BytesVector) builder.build();
        int[] rowCodes = IntStream.range(0, size)
                .map(row -> isNull(row) ? 0 : Arrays.binarySearch(distinct, value(row)))
                .toArray();
        return new BytesVector(type, size, entries.data, entries.offsets, rowCodes, nulls);
    }

    /** Compares a row that is not NULL with a value's bytes. */
    public int compare(int row, byte[] other) {
        return Arrays.compareUnsigned(data, start(row), end(row), other, 0, other.length);
    }

    @Override
    public @Nullable Value value(int row) {
        return isNull(row) ? null : valueAt(row);
    }

    @Override
    public void hashAll(long[] hashes) {

        for (int row = 0; row < size; row++) {
            hashes[row] = hash(row);
        }
    }

    @Override
    public long hash(int row) {
        return Hashes.ofBytes(type, data, start(row), end(row));
    }

    /** A copy of the value of a row that is not NULL. */
    public Value valueAt(int row) {
        return Value.of(Arrays.copyOfRange(data, start(row), end(row)));
    }
}
