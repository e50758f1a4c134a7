package dev.reckon.stats.sketch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reckon.stats.value.Kind;
import dev.reckon.stats.vector.BytesVector;
import dev.reckon.stats.vector.ColumnVector;
import dev.reckon.stats.vector.DoubleVector;
import dev.reckon.stats.vector.LongVector;
import dev.reckon.stats.vector.OpaqueVector;
import java.lang.foreign.MemorySegment;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A sketch that is taking values and other sketches, in any mix, for one thread. Except in KLL, what it estimates
 * depends only on the values: not on their order, nor on how they were split among sketches.
 *
 * <p>Values are hashed as DataSketches' {@code update} methods do: an integer of any width as a long, a float of either
 * width as a double, a string as UTF-8. Like them, it ignores empty strings, and KLL ignores NaN. A boolean is 0 or 1, a
 * date its days and a time its microseconds. A decimal is a long if it equals one, and otherwise its shortest plain
 * text. KLL takes any number as a double.
 */
public abstract sealed class SketchBuilder permits ThetaBuilder, HllBuilder, CpcBuilder, TupleBuilder, KllBuilder {
    private static final int LONG_BITS = Long.SIZE - 1;

    private final SketchFamily family;

    SketchBuilder(SketchFamily family) {
        this.family = family;
    }

    /** Takes a row's value unless it is NULL. In a tuple sketch, it adds 1 to the value's sum. */
    public final void add(ColumnVector values, int row) {
        add(values, row, 1);
    }

    /** Takes a row's value unless it is NULL. Only a tuple sketch uses the summand. */
    public final void add(ColumnVector values, int row, long summand) {
        if (values.isNull(row)) {
            return;
        }
        Kind kind = values.type().kind();
        switch (values) {
            case LongVector longs when kind != Kind.DECIMAL -> addLong(longs.values()[row], summand);
            case LongVector decimals ->
                addDecimal(
                        BigDecimal.valueOf(decimals.values()[row], values.type().scale()), summand);
            case DoubleVector doubles -> addDouble(doubles.values()[row], summand);
            case BytesVector wide
            when kind == Kind.WIDE_DECIMAL -> addDecimal(values.type().toDecimal(wide.valueAt(row)), summand);
            case BytesVector bytes ->
                addBytes(ByteBuffer.wrap(bytes.data(), bytes.start(row), bytes.end(row) - bytes.start(row)), summand);
            case OpaqueVector _ -> throw new SketchException("A sketch cannot take lists, rows or maps");
        }
    }

    /**
     * Takes a value. Only a tuple sketch uses the summand.
     *
     * @param value a Boolean, Byte, Short, Integer, Long, Float, Double, BigDecimal, String, byte[] or UUID
     */
    public final void add(Object value, long summand) {
        switch (value) {
            case Long number -> addLong(number, summand);
            case String text -> addBytes(ByteBuffer.wrap(text.getBytes(UTF_8)), summand);
            case Double number -> addDouble(number, summand);
            case Float number -> addDouble(number, summand);
            case BigDecimal number -> addDecimal(number, summand);
            case Number number -> addLong(number.longValue(), summand);
            case Boolean flag -> addLong(flag ? 1 : 0, summand);
            case byte[] bytes -> addBytes(ByteBuffer.wrap(bytes), summand);
            case UUID id ->
                addBytes(
                        ByteBuffer.allocate(2 * Long.BYTES)
                                .putLong(id.getMostSignificantBits())
                                .putLong(id.getLeastSignificantBits())
                                .flip(),
                        summand);
            default -> throw new SketchException("A sketch cannot take the value " + value);
        }
    }

    /**
     * Takes the values of a sketch of this family, of any size. The bytes may lie at any offset, on the heap or off it,
     * and are not kept. They are read in place unless they are compressed. No bytes at all, which is how Pinot stores
     * NULL, are a sketch of no values.
     *
     * @throws SketchException if the bytes are something else
     */
    public final void merge(MemorySegment sketch) {
        if (sketch.byteSize() == 0) {
            return;
        }
        family.check(sketch);
        try {
            mergeChecked(sketch);
        } catch (RuntimeException | AssertionError e) { // CPC's reader reports damage with the latter.
            throw family.unreadable(e);
        }
    }

    /** Takes the values of another builder of this family. */
    public void merge(SketchBuilder other) {
        byte[] bytes = other.toBytes();
        if (bytes != null) {
            merge(MemorySegment.ofArray(bytes));
        }
    }

    /** The standard compact bytes of the sketch so far, or null if it has no values. More may follow. */
    public abstract byte @Nullable [] toBytes();

    abstract void addLong(long value, long summand);

    abstract void addBytes(ByteBuffer value, long summand);

    abstract void mergeChecked(MemorySegment sketch);

    /** DataSketches hashes a double as the long of its bits, with one zero and one NaN. */
    void addDouble(double value, long summand) {
        addLong(Double.doubleToLongBits(value + 0.0), summand);
    }

    void addDecimal(BigDecimal value, long summand) {
        BigDecimal shortest = value.stripTrailingZeros();
        if (shortest.scale() <= 0 && shortest.toBigInteger().bitLength() <= LONG_BITS) {
            addLong(shortest.longValue(), summand);
        } else {
            add(shortest.toPlainString(), summand);
        }
    }
}
