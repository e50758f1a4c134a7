package dev.reckon.stats.sketch;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import org.apache.datasketches.cpc.CpcSketch;
import org.apache.datasketches.cpc.CpcUnion;
import org.jspecify.annotations.Nullable;

/** CPC's bytes are always compressed, so each merged sketch is unpacked on the heap. */
final class CpcBuilder extends SketchBuilder {
    private final CpcSketch values;
    private final CpcUnion union;

    CpcBuilder(int lgK) {
        super(SketchFamily.CPC);
        values = new CpcSketch(lgK);
        union = new CpcUnion(lgK);
    }

    @Override
    void addLong(long value, long summand) {
        values.update(value);
    }

    @Override
    void addBytes(ByteBuffer value, long summand) {
        values.update(value);
    }

    @Override
    void mergeChecked(MemorySegment sketch) {
        union.update(CpcSketch.heapify(sketch));
    }

    /** Always a union's result, whose estimate does not depend on the order of the values. */
    @Override
    public byte @Nullable [] toBytes() {
        union.update(values);
        CpcSketch result = union.getResult();
        return result.isEmpty() ? null : result.toByteArray();
    }
}
