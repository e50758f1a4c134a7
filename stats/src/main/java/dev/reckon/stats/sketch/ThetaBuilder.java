package dev.reckon.stats.sketch;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.apache.datasketches.common.Family;
import org.apache.datasketches.common.ResizeFactor;
import org.apache.datasketches.theta.CompactThetaSketch;
import org.apache.datasketches.theta.ThetaSetOperation;
import org.apache.datasketches.theta.ThetaSketch;
import org.apache.datasketches.theta.ThetaUnion;
import org.jspecify.annotations.Nullable;

/** Keeps the least hashes. A stored sketch has them in order, so a merge reads it only as far as they are small. */
final class ThetaBuilder extends SketchBuilder {
    private static final int FAMILY_BYTE = 2;

    private final ThetaUnion union;

    ThetaBuilder(int entries) {
        super(SketchFamily.THETA);
        union = ThetaSetOperation.builder()
                .setNominalEntries(entries)
                .setResizeFactor(ResizeFactor.X2)
                .buildUnion();
    }

    /** A view, which unpacks a compressed sketch's hashes eight at a time. Only the rare alpha sketch has none. */
    static ThetaSketch read(MemorySegment bytes) {
        if (bytes.get(JAVA_BYTE, FAMILY_BYTE) == Family.ALPHA.getID()) {
            return ThetaSketch.heapify(bytes);
        }
        ThetaSketch sketch = ThetaSketch.wrap(bytes);
        Objects.checkFromIndexSize(0, sketch.getCurrentBytes(), bytes.byteSize());
        Objects.checkIndex(sketch.getRetainedEntries(), bytes.byteSize() * Byte.SIZE);
        return sketch;
    }

    static byte @Nullable [] bytesOf(CompactThetaSketch sketch) {
        return sketch.isEmpty() ? null : sketch.toByteArray();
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
        union.union(read(sketch));
    }

    @Override
    public byte @Nullable [] toBytes() {
        return bytesOf(union.getResult());
    }
}
