package dev.reckon.spark.analyze;

import dev.reckon.stats.value.Kind;
import dev.reckon.stats.value.ValueType;
import dev.reckon.stats.vector.BytesVector;
import dev.reckon.stats.vector.DoubleVector;
import dev.reckon.stats.vector.LongVector;
import dev.reckon.stats.vector.OpaqueVector;
import dev.reckon.stats.vector.VectorBuilder;
import it.unimi.dsi.fastutil.bytes.ByteArrays;
import it.unimi.dsi.fastutil.doubles.DoubleArrays;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;
import java.util.function.IntToLongFunction;
import org.apache.spark.sql.execution.vectorized.WritableColumnVector;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.ByteType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.IntegerType;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.sql.types.ShortType;
import org.apache.spark.sql.types.TimeType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.types.UTF8String;

/** Copies one column of Spark's batches into arrays that it reuses. Used by one thread. */
final class VectorCopier {
    private static final int NANOS_PER_MICRO = 1000;

    private final ValueType type;
    private long[] nulls = {};
    private long[] longs = {};
    private double[] doubles = {};
    private int[] offsets = {};
    private int[] codes = {};
    private byte[] bytes = {};
    /** For each entry of the file's dictionary, 1 more than its code in this batch, or 0 if it has none yet. */
    private int[] codeOfId = {};

    VectorCopier(ValueType type) {
        this.type = type;
    }

    dev.reckon.stats.vector.ColumnVector copy(ColumnVector vector, int rows) {
        copyNulls(vector, rows);
        return switch (type.kind()) {
            case BOOLEAN, INTEGER, DECIMAL, DATE, TIME, TIMESTAMP -> copyLongs(vector, rows);
            case FLOAT -> copyDoubles(vector, rows);
            case STRING, BINARY ->
                vector instanceof WritableColumnVector coded && coded.hasDictionary() && coded.numNulls() < rows
                        ? copyCoded(coded, rows)
                        : copyStrings(vector, rows);
            case WIDE_DECIMAL -> copyWideDecimals(vector, rows);
            case UUID, OPAQUE -> new OpaqueVector(rows, nulls);
        };
    }

    private void copyNulls(ColumnVector vector, int rows) {
        nulls = new long[Math.ceilDiv(rows, Long.SIZE)];
        if (vector.hasNull()) {
            for (int row = 0; row < rows; row++) {
                nulls[row >>> 6] |= vector.isNullAt(row) ? 1L << row : 0;
            }
        }
    }

    /** What stands at a NULL may not be read: it can be any number, taken as an entry of a dictionary. */
    private boolean isNull(int row) {
        return dev.reckon.stats.vector.ColumnVector.isSet(nulls, row);
    }

    private LongVector copyLongs(ColumnVector vector, int rows) {
        longs = LongArrays.ensureCapacity(longs, rows, 0);
        switch (vector.dataType()) {
            case IntegerType _, DateType _ -> copyInts(vector, rows);
            case LongType _, TimestampType _, TimestampNTZType _ -> copyWholeLongs(vector, rows);
            case DecimalType decimal
            when vector instanceof WritableColumnVector -> {
                if (decimal.precision() <= Decimal.MAX_INT_DIGITS()) {
                    copyInts(vector, rows);
                } else {
                    copyWholeLongs(vector, rows);
                }
            }
            case DecimalType decimal ->
                fill(
                        rows,
                        row -> vector.getDecimal(row, decimal.precision(), decimal.scale())
                                .toUnscaledLong());
            case BooleanType _ -> fill(rows, row -> vector.getBoolean(row) ? 1 : 0);
            case ByteType _ -> fill(rows, vector::getByte);
            case ShortType _ -> fill(rows, vector::getShort);
            case TimeType _ -> fill(rows, row -> vector.getLong(row) / NANOS_PER_MICRO);
            default -> throw new IllegalStateException(type + " comes as " + vector.dataType());
        }
        return new LongVector(type, rows, longs, nulls);
    }

    private void copyInts(ColumnVector vector, int rows) {
        for (int row = 0; row < rows; row++) {
            longs[row] = isNull(row) ? 0 : vector.getInt(row);
        }
    }

    private void copyWholeLongs(ColumnVector vector, int rows) {
        for (int row = 0; row < rows; row++) {
            longs[row] = isNull(row) ? 0 : vector.getLong(row);
        }
    }

    private void fill(int rows, IntToLongFunction value) {
        for (int row = 0; row < rows; row++) {
            longs[row] = isNull(row) ? 0 : value.applyAsLong(row);
        }
    }

    private DoubleVector copyDoubles(ColumnVector vector, int rows) {
        doubles = DoubleArrays.ensureCapacity(doubles, rows, 0);
        boolean narrow = vector.dataType() instanceof FloatType;
        for (int row = 0; row < rows; row++) {
            if (!isNull(row)) {
                doubles[row] = narrow ? vector.getFloat(row) : vector.getDouble(row);
            }
        }
        return new DoubleVector(rows, doubles, nulls);
    }

    private BytesVector copyStrings(ColumnVector vector, int rows) {
        offsets = IntArrays.ensureCapacity(offsets, rows + 1, 0);
        for (int row = 0; row < rows; row++) {
            offsets[row + 1] = isNull(row) ? offsets[row] : append(vector, row, offsets[row]);
        }
        return new BytesVector(type, rows, bytes, offsets, null, nulls);
    }

    /** Each entry that the batch uses is copied once, so that the collectors work on it once. */
    private BytesVector copyCoded(WritableColumnVector vector, int rows) {
        offsets = IntArrays.ensureCapacity(offsets, rows + 1, 0);
        codes = IntArrays.ensureCapacity(codes, rows, 0);
        WritableColumnVector ids = vector.getDictionaryIds();
        Arrays.fill(codeOfId, 0);
        int entries = 0;
        for (int row = 0; row < rows; row++) {
            if (isNull(row)) {
                codes[row] = 0;
                continue;
            }
            int id = ids.getDictId(row);
            codeOfId = IntArrays.grow(codeOfId, id + 1);
            if (codeOfId[id] == 0) {
                offsets[entries + 1] = append(vector, row, offsets[entries]);
                codeOfId[id] = ++entries;
            }
            codes[row] = codeOfId[id] - 1;
        }
        return new BytesVector(type, rows, bytes, Arrays.copyOf(offsets, entries + 1), codes, nulls);
    }

    /** Returns where the value ends. */
    private int append(ColumnVector vector, int row, int start) {
        UTF8String value =
                type.kind() == Kind.STRING ? vector.getUTF8String(row) : UTF8String.fromBytes(vector.getBinary(row));
        int end = Math.addExact(start, value.numBytes());
        bytes = ByteArrays.grow(bytes, end);
        value.writeToMemory(bytes, Platform.BYTE_ARRAY_OFFSET + (long) start);
        return end;
    }

    private dev.reckon.stats.vector.ColumnVector copyWideDecimals(ColumnVector vector, int rows) {
        DecimalType decimal = (DecimalType) vector.dataType();
        VectorBuilder values = new VectorBuilder(type);
        for (int row = 0; row < rows; row++) {
            values.addJava(
                    isNull(row)
                            ? null
                            : vector.getDecimal(row, decimal.precision(), decimal.scale())
                                    .toJavaBigDecimal());
        }
        return values.build();
    }
}
