package dev.reckon.stats.sketch;

import java.lang.foreign.MemorySegment;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import org.apache.datasketches.kll.KllDoublesSketch;
import org.jspecify.annotations.Nullable;

/** A KLL sketch of doubles. */
final class KllBuilder extends SketchBuilder {
    private final KllDoublesSketch sketch;

    KllBuilder(int k) {
        super(SketchFamily.KLL);
        sketch = KllDoublesSketch.newHeapInstance(k);
    }

    /** The header does not say what the items are, but a sketch of floats is too short to be one of doubles. */
    static KllDoublesSketch read(MemorySegment bytes) {
        KllDoublesSketch sketch = KllDoublesSketch.wrap(bytes.asReadOnly());
        if (sketch.getSerializedSizeBytes() > bytes.byteSize()) {
            throw new SketchException(
                    "Expected a KLL sketch of doubles, but found one of floats or one that is cut short");
        }
        if (!sketch.isEmpty() && (isBitsOfALong(sketch.getMinItem()) || isBitsOfALong(sketch.getMaxItem()))) {
            throw new SketchException("Expected a KLL sketch of doubles, but found one of longs");
        }
        return sketch;
    }

    /** Read as a double, a long within 2^52 of zero is NaN or subnormal, and no sketch of ours holds either. */
    private static boolean isBitsOfALong(double item) {
        return Double.isNaN(item) || (item != 0 && Math.abs(item) < Double.MIN_NORMAL);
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
        return sketch.isEmpty() ? null : sketch.toByteArray();
    }
}
