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
import dev.reckon.stats.value.Kind;
import dev.reckon.stats.value.ValueType;
import dev.reckon.stats.vector.BytesVector;
import dev.reckon.stats.vector.ColumnVector;
import dev.reckon.stats.vector.DoubleVector;
import dev.reckon.stats.vector.LongVector;
import dev.reckon.stats.vector.OpaqueVector;
import it.unimi.dsi.fastutil.bytes.ByteArrays;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBReadableVector;

/** Copies one column's DuckDB vectors into arrays that it reuses. Their layouts are those of DuckDB's C API. */
final class VectorCopier {
    /** A string is its length in 4 bytes and then itself, if it is this short; otherwise a prefix and a pointer. */
    private static final int LONGEST_INLINE_STRING = 12;

    private static final int STRING_BYTES = 16;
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
    String expression() {
        String name = DuckDbText.identifier(column.name());
        return switch (type.kind()) {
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
        int end = 0;
        for (int row = 0; row < rows; row++) {
            long string = (long) row * STRING_BYTES;
            // What stands at a NULL is garbage, and its pointer must not be followed.
            int length = ColumnVector.isSet(nulls, row) ? 0 : data.get(JAVA_INT_UNALIGNED, string);
            bytes = ByteArrays.grow(bytes, Math.addExact(end, length + LONGEST_INLINE_STRING));
            if (length <= LONGEST_INLINE_STRING) {
                MemorySegment target = MemorySegment.ofArray(bytes);
                target.set(JAVA_INT_UNALIGNED, end, data.get(JAVA_INT_UNALIGNED, string + Integer.BYTES));
                target.set(JAVA_LONG_UNALIGNED, end + 4L, data.get(JAVA_LONG_UNALIGNED, string + Long.BYTES));
            } else {
                long address = data.get(JAVA_LONG_UNALIGNED, string + Long.BYTES);
                MemorySegment.copy(ALL_MEMORY, JAVA_BYTE, address, bytes, end, length);
            }
            end += length;
            offsets[row + 1] = end;
        }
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
