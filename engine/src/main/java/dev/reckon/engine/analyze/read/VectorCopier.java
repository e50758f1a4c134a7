package dev.reckon.engine.analyze.read;

import static com.google.common.base.Preconditions.checkState;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import dev.reckon.engine.catalog.Column;
import dev.reckon.engine.embedded.DuckDbText;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.stats.value.Kind;
import dev.reckon.stats.value.ValueType;
import dev.reckon.stats.vector.BytesVector;
import dev.reckon.stats.vector.ColumnVector;
import dev.reckon.stats.vector.DoubleVector;
import dev.reckon.stats.vector.LongVector;
import dev.reckon.stats.vector.OpaqueVector;
import it.unimi.dsi.fastutil.bytes.ByteArrays;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBReadableVector;

/** Copies one column's DuckDB vectors into arrays that it reuses. Their layouts are those of DuckDB's C API. */
final class VectorCopier {
    /** A string is its length in 4 bytes and then itself, if it is this short; otherwise a prefix and a pointer. */
    private static final int LONGEST_INLINE_STRING = 12;

    private static final int MOST_BYTES = 1 << 30;
    /** DuckDB runs on little-endian machines alone. */
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private static final int WIDE_BYTES = 16;
    private static final MemorySegment ALL_MEMORY = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

    private final Column column;
    private final ValueType type;
    private long[] nulls = {};
    private long[] longs = {};
    private double[] doubles = {};
    private int[] offsets = {};
    private byte[] bytes = {};

    VectorCopier(Column column) {
        this.column = column;
        this.type = Fields.typeOf(column.type());
    }

    /** What to select. The driver hands out no vectors of times or of binary values, so those come in disguise. */
    static String expression(Column column) {
        String name = DuckDbText.identifier(column.name());
        return switch (Fields.typeOf(column.type()).kind()) {
            case TIME -> "epoch_us(" + name + ")";
            case BINARY -> "hex(" + name + ")";
            case OPAQUE -> "CASE WHEN " + name + " IS NOT NULL THEN true END";
            default -> "CAST(" + name + " AS " + column.type() + ")";
        };
    }

    ColumnVector copy(DuckDBReadableVector vector) {
        int rows = Math.toIntExact(vector.rowCount());
        MemorySegment data = MemorySegment.ofBuffer(DriverInternals.data(vector));
        int width = Math.toIntExact(data.byteSize() / rows);
        copyNulls(vector, rows);
        return switch (type.kind()) {
            case BOOLEAN, INTEGER, DECIMAL, DATE, TIME, TIMESTAMP -> copyLongs(data, rows, width);
            case FLOAT -> copyDoubles(data, rows, width);
            case STRING, BINARY -> {
                checkState(
                        vector.getType() == DuckDBColumnType.VARCHAR, "pointers in a vector of %s", vector.getType());
                copyStrings(data, rows);
                yield type.kind() == Kind.BINARY ? fromHex(rows) : bytesVector(rows);
            }
            case WIDE_DECIMAL -> copyWideDecimals(data, rows);
            case UUID, OPAQUE -> new OpaqueVector(rows, nulls);
        };
    }

    private void copyNulls(DuckDBReadableVector vector, int rows) {
        int words = ColumnVector.words(rows);
        nulls = nulls.length == words ? nulls : new long[words];
        ByteBuffer validity = DriverInternals.validity(vector);
        if (validity == null) {
            Arrays.fill(nulls, 0);
            return;
        }
        MemorySegment valid = MemorySegment.ofBuffer(validity);
        for (int word = 0; word < words; word++) {
            nulls[word] = ~valid.getAtIndex(JAVA_LONG_UNALIGNED, word);
        }
        nulls[words - 1] &= -1L >>> -rows;
    }

    private ColumnVector copyLongs(MemorySegment data, int rows, int width) {
        longs = longs.length >= rows ? longs : new long[rows];
        switch (width) {
            case Byte.BYTES -> Arrays.setAll(longs, row -> row < rows ? data.getAtIndex(JAVA_BYTE, row) : 0);
            case Short.BYTES -> {
                for (int row = 0; row < rows; row++) {
                    longs[row] = data.getAtIndex(JAVA_SHORT_UNALIGNED, row);
                }
            }
            case Integer.BYTES -> {
                for (int row = 0; row < rows; row++) {
                    longs[row] = data.getAtIndex(JAVA_INT_UNALIGNED, row);
                }
            }
            case Long.BYTES -> MemorySegment.copy(data, JAVA_LONG_UNALIGNED, 0, longs, 0, rows);
            default -> throw new IllegalStateException(column + " comes in " + width + " bytes");
        }
        return new LongVector(type, rows, longs, nulls);
    }

    private ColumnVector copyDoubles(MemorySegment data, int rows, int width) {
        doubles = doubles.length >= rows ? doubles : new double[rows];
        if (width == Double.BYTES) {
            MemorySegment.copy(data, JAVA_DOUBLE_UNALIGNED, 0, doubles, 0, rows);
        } else {
            for (int row = 0; row < rows; row++) {
                doubles[row] = data.getAtIndex(JAVA_FLOAT_UNALIGNED, row);
            }
        }
        return new DoubleVector(rows, doubles, nulls);
    }

    private void copyStrings(MemorySegment data, int rows) {
        offsets = offsets.length > rows ? offsets : new int[rows + 1];
        longs = longs.length >= 2 * rows ? longs : new long[2 * rows];
        MemorySegment.copy(data, JAVA_LONG_UNALIGNED, 0, longs, 0, 2 * rows);
        long end = 0;
        for (int row = 0; row < rows; row++) {
            // What stands at a NULL is garbage, and its pointer must not be followed.
            end += ColumnVector.isSet(nulls, row) ? 0 : Integer.toUnsignedLong((int) longs[2 * row]);
            offsets[row + 1] = (int) end;
        }
        if (end > MOST_BYTES) {
            throw new ReckonException("the values of " + column.name() + " are too long: " + rows + " rows pass 1 GB");
        }
        bytes = ByteArrays.grow(bytes, (int) end + LONGEST_INLINE_STRING, 0);
        for (int row = 0; row < rows; ) {
            row = length(row) <= LONGEST_INLINE_STRING ? copyInline(row) : copyAdjacent(row, rows);
        }
    }

    /** It writes past the string's end, where the next rows will. Returns the next row. */
    private int copyInline(int row) {
        LONGS.set(bytes, offsets[row], longs[2 * row] >>> Integer.SIZE);
        LONGS.set(bytes, offsets[row] + Integer.BYTES, longs[2 * row + 1]);
        return row + 1;
    }

    /** Copies in one go the strings that DuckDB holds one after another. Returns the next row. */
    private int copyAdjacent(int first, int rows) {
        long origin = longs[2 * first + 1] - offsets[first];
        int end = first + 1;
        while (end < rows && length(end) > LONGEST_INLINE_STRING && longs[2 * end + 1] == origin + offsets[end]) {
            end++;
        }
        int start = offsets[first];
        MemorySegment.copy(ALL_MEMORY, JAVA_BYTE, origin + start, bytes, start, offsets[end] - start);
        return end;
    }

    private int length(int row) {
        return offsets[row + 1] - offsets[row];
    }

    private ColumnVector fromHex(int rows) {
        for (int i = 0; i < offsets[rows] / 2; i++) {
            bytes[i] = (byte) (Character.digit(bytes[2 * i], 16) << 4 | Character.digit(bytes[2 * i + 1], 16));
        }
        Arrays.setAll(offsets, row -> offsets[row] / 2);
        return bytesVector(rows);
    }

    /** DuckDB holds the low half and then the high half. */
    private ColumnVector copyWideDecimals(MemorySegment data, int rows) {
        offsets = offsets.length > rows ? offsets : new int[rows + 1];
        bytes = ByteArrays.grow(bytes, rows * WIDE_BYTES);
        ByteBuffer target = ByteBuffer.wrap(bytes);
        for (int row = 0; row < rows; row++) {
            target.putLong(data.getAtIndex(JAVA_LONG_UNALIGNED, 2L * row + 1) ^ Long.MIN_VALUE);
            target.putLong(data.getAtIndex(JAVA_LONG_UNALIGNED, 2L * row));
            offsets[row + 1] = target.position();
        }
        return bytesVector(rows);
    }

    private ColumnVector bytesVector(int rows) {
        return new BytesVector(type, rows, bytes, offsets, null, nulls);
    }
}
