package dev.reckon.stats.sketch;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import org.apache.datasketches.kll.KllDoublesSketch;
import org.jspecify.annotations.Nullable;

/**
 * A KLL sketch of doubles. DataSketches' header does not say what the items are. A sketch of floats is too short to be
 * one of doubles, and one of longs shows in the doubles that its least and greatest items would be.
 */
final class KllBuilder extends SketchBuilder {
    /** DataSketches leaves this byte of the header 0, and never reads it. */
    private static final int SPARE_BYTE = 7;

    private static final byte OF_DOUBLES = 'D';

    /** As the bits of longs, the doubles between these are only those from about 3.1e18 to 6.1e18, of either sign. */
    private static final double LEAST_USUAL = 1e-100;

    private static final double GREATEST_USUAL = 1e100;

    private final KllDoublesSketch sketch;

    KllBuilder(int k) {
        super(SketchFamily.KLL);
        sketch = KllDoublesSketch.newHeapInstance(k);
    }

    static KllDoublesSketch read(MemorySegment bytes) {
        KllDoublesSketch sketch = KllDoublesSketch.wrap(bytes.asReadOnly());
        if (sketch.getSerializedSizeBytes() > bytes.byteSize()) {
            throw new SketchException(
                    "Expected a KLL sketch of doubles, but found one of floats or one that is cut short");
        }
        if (bytes.get(JAVA_BYTE, SPARE_BYTE) != OF_DOUBLES && couldHoldLongs(sketch)) {
            throw new SketchException(
                    "Expected a KLL sketch of doubles, but found one of longs, or of doubles too extreme to be told from longs");
        }
        return sketch;
    }

    /** Bytes that are known to be a sketch of doubles, or if {@link #read} would doubt that, a copy that says so. */
    static MemorySegment vouchedFor(MemorySegment bytes) {
        return couldHoldLongs(KllDoublesSketch.wrap(bytes.asReadOnly()))
                ? MemorySegment.ofArray(marked(bytes.toArray(JAVA_BYTE)))
                : bytes;
    }

    private static byte[] marked(byte[] bytes) {
        bytes[SPARE_BYTE] = OF_DOUBLES;
        return bytes;
    }

    /** Read as doubles, longs within 2^52 of zero are NaN or subnormal, and negative ones are in reverse order. */
    private static boolean couldHoldLongs(KllDoublesSketch sketch) {
        if (sketch.isEmpty()) {
            return false;
        }
        double min = sketch.getMinItem();
        double max = sketch.getMaxItem();
        boolean onlyZeros = min == 0 && max == 0;
        return !(min <= max) || isSubnormal(min) || isSubnormal(max) || !(onlyZeros || isUsual(min) || isUsual(max));
    }

    private static boolean isSubnormal(double item) {
        return item != 0 && Math.abs(item) < Double.MIN_NORMAL;
    }

    private static boolean isUsual(double item) {
        double size = Math.abs(item);
        return (size >= LEAST_USUAL && size <= GREATEST_USUAL) || size >= Double.MAX_VALUE;
    }

    @Override
    void addLong(long value, long summand) {
        sketch.update((double) value);
    }

    @Override
    void addDouble(double value, long summand) {
        sketch.update(Math.abs(value) < Double.MIN_NORMAL ? 0 : value);
    }

    @Override
    void addDecimal(BigDecimal value, long summand) {
        sketch.update(value.doubleValue());
    }

    @Override
    void addBytes(ByteBuffer value, long summand) {
        throw new SketchException("A KLL sketch takes only numbers");
    }

    @Override
    void mergeChecked(MemorySegment other) {
        sketch.merge(read(other));
    }

    @Override
    public byte @Nullable [] toBytes() {
        if (sketch.isEmpty()) {
            return null;
        }
        return couldHoldLongs(sketch) ? marked(sketch.toByteArray()) : sketch.toByteArray();
    }
}
