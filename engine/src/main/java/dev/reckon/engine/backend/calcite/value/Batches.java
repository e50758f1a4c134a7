package dev.reckon.engine.backend.calcite.value;

import dev.reckon.stats.value.Kind;
import dev.reckon.stats.vector.Batch;
import dev.reckon.stats.vector.BytesVector;
import dev.reckon.stats.vector.ColumnVector;
import dev.reckon.stats.vector.DoubleVector;
import dev.reckon.stats.vector.LongVector;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import org.apache.calcite.avatica.util.ByteString;

/** Turns the vectors that files are read as into rows of datums. */
public final class Batches {
    private Batches() {}

    /** The rows of a batch. They share nothing with it. */
    public static Object[][] rows(Batch batch) {
        return rows(batch, _ -> true);
    }

    /** The same, with only the wanted fields filled in. */
    public static Object[][] rows(Batch batch, IntPredicate wanted) {
        int width = batch.columns().size();
        Object[][] rows = new Object[batch.size()][];
        for (int row = 0; row < rows.length; row++) {
            rows[row] = new Object[width];
        }
        for (int field = 0; field < width; field++) {
            if (!wanted.test(field)) {
                continue;
            }
            ColumnVector vector = batch.column(field);
            if (vector instanceof LongVector longs
                    && isItsOwnDatum(vector.type().kind())) {
                fillLongs(longs, rows, field);
            } else {
                fill(vector, rows, field);
            }
        }
        return rows;
    }

    private static boolean isItsOwnDatum(Kind kind) {
        return kind != Kind.BOOLEAN && kind != Kind.DECIMAL;
    }

    /** Most keys are such. A run of one value, as a sorted key has, shares one object. */
    private static void fillLongs(LongVector vector, Object[][] rows, int field) {
        long[] values = vector.values();
        long[] nulls = vector.nulls();
        Long last = 0L;
        for (int row = 0; row < rows.length; row++) {
            if (!ColumnVector.isSet(nulls, row)) {
                if (values[row] != last) {
                    last = values[row];
                }
                rows[row][field] = last;
            }
        }
    }

    private static void fill(ColumnVector vector, Object[][] rows, int field) {
        IntFunction<Object> datums = datums(vector);
        long[] nulls = vector.nulls();
        for (int row = 0; row < rows.length; row++) {
            if (!ColumnVector.isSet(nulls, row)) {
                rows[row][field] = datums.apply(row);
            }
        }
    }

    private static IntFunction<Object> datums(ColumnVector vector) {
        Kind kind = vector.type().kind();
        int scale = vector.type().scale();
        return switch (vector) {
            case LongVector longs when kind == Kind.BOOLEAN -> row -> longs.values()[row] != 0;
            case LongVector longs when kind == Kind.DECIMAL -> row -> BigDecimal.valueOf(longs.values()[row], scale);
            case DoubleVector doubles -> row -> doubles.values()[row];
            case BytesVector text
            when kind == Kind.STRING ->
                row -> new String(
                        text.data(), text.start(row), text.end(row) - text.start(row), StandardCharsets.UTF_8);
            default ->
                row -> {
                    Object value = vector.type().toJava(Objects.requireNonNull(vector.value(row)));
                    return value instanceof byte[] bytes ? new ByteString(bytes) : value;
                };
        };
    }
}
