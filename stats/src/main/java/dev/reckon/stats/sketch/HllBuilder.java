package dev.reckon.stats.sketch;

import static java.util.Objects.requireNonNull;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.apache.datasketches.hll.HllSketch;
import org.apache.datasketches.hll.HllUnion;
import org.apache.datasketches.hll.TgtHllType;
import org.jspecify.annotations.Nullable;

/** Writes a byte a bucket, which merges in place. The packed forms are read from a copy. */
final class HllBuilder extends SketchBuilder {
    private final HllUnion union;
    private @Nullable HllBuckets full;

    HllBuilder(int lgK) {
        super(SketchFamily.HLL);
        union = new HllUnion(lgK);
    }

    static HllSketch read(MemorySegment bytes) {
        HllSketch sketch = HllSketch.wrap(bytes.asReadOnly());
        Objects.checkFromIndexSize(0, sketch.getCompactSerializationBytes(), bytes.byteSize());
        return sketch;
    }

    @Override
    void addLong(long value, long summand) {
        union.update(value);
    }

    @Override
    void addBytes(ByteBuffer value, long summand) {
        union.update(value);
    }

    @Override
    void mergeChecked(MemorySegment sketch) {
        boolean suits = HllBuckets.suits(sketch);
        if (suits && full == null) {
            full = new HllBuckets(sketch);
        } else if (!suits || !requireNonNull(full).tryMerge(sketch)) {
            union.update(read(sketch));
        }
    }

    @Override
    public byte @Nullable [] toBytes() {
        if (full != null) {
            union.update(full.toSketch());
        }
        if (union.isEmpty()) {
            return null;
        }
        // A sketch that was never merged estimates from the order of its values. Merged with itself, it forgets that.
        union.update(union.getResult(TgtHllType.HLL_8));
        return union.toCompactByteArray();
    }
}
