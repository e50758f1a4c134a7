package dev.reckon.stats.sketch;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.apache.datasketches.hll.HllSketch;
import org.apache.datasketches.hll.HllUnion;
import org.apache.datasketches.hll.TgtHllType;
import org.jspecify.annotations.Nullable;

/** Writes a byte a bucket, which is the fastest form to merge. It reads the packed forms too. */
final class HllBuilder extends SketchBuilder {
    private final HllUnion union;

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
        union.update(read(sketch));
    }

    @Override
    public byte @Nullable [] toBytes() {
        if (union.isEmpty()) {
            return null;
        }
        // A sketch that was never merged estimates from the order of its values. Merged with itself, it forgets that.
        union.update(union.getResult(TgtHllType.HLL_8));
        return union.toCompactByteArray();
    }
}
