package dev.reckon.stats.sketch;

import java.io.Serializable;

/**
 * A family with its size, as {@link SketchFamily#sized} or {@link SketchFamily#byDefault} gives it. In each family, a
 * greater size is more accurate.
 */
public record SketchType(SketchFamily family, int size) implements Serializable {
    /** A sketch of no values yet. It starts small. */
    public SketchBuilder newBuilder() {
        return switch (family) {
            case THETA -> new ThetaBuilder(size);
            case HLL -> new HllBuilder(size);
            case CPC -> new CpcBuilder(size);
            case TUPLE -> new TupleBuilder(size);
            case KLL -> new KllBuilder(size);
        };
    }

    /** Whether merging sketches of this type gives a sketch of the other as good as one built from the values. */
    public boolean covers(SketchType other) {
        return family == other.family && size >= other.size;
    }
}
