package dev.reckon.stats.summary;

import dev.reckon.stats.value.Value;
import dev.reckon.stats.value.ValueType;
import dev.reckon.stats.vector.ColumnVector;
import dev.reckon.stats.vector.Hashes;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import org.apache.datasketches.hll.HllSketch;
import org.apache.datasketches.hll.HllUnion;
import org.apache.datasketches.hll.TgtHllType;
import org.apache.datasketches.theta.CompactThetaSketch;
import org.apache.datasketches.theta.ThetaSetOperation;
import org.apache.datasketches.theta.ThetaUnion;
import org.apache.datasketches.theta.UpdatableThetaSketch;

/**
 * Counts distinct values by their {@link ColumnVector#hash}: with a theta sketch, which can be intersected, for types
 * that could be keys, and otherwise with an HLL sketch, a sixth of the size.
 */
public sealed interface DistinctSketch {
    double estimate();

    /** Feeds a sketch. */
    interface Builder {
        void add(long[] hashes, int count);

        DistinctSketch build();
    }

    /** A theta sketch keeps so many entries, a power of two. */
    static Builder builder(ValueType type, int entries) {
        return couldBeKey(type) ? Theta.builder(entries) : Hll.builder();
    }

    private static boolean couldBeKey(ValueType type) {
        return switch (type.kind()) {
            case INTEGER, DATE, STRING, BINARY, UUID -> true;
            case DECIMAL, WIDE_DECIMAL -> type.scale() == 0;
            case BOOLEAN, FLOAT, TIME, TIMESTAMP, OPAQUE -> false;
        };
    }

    /** The sketch of these values. */
    static DistinctSketch of(ValueType type, Value[] values) {
        long[] hashes =
                Arrays.stream(values).mapToLong(value -> Hashes.of(type, value)).toArray();
        Builder sketch = builder(type, Theta.WORKING_ENTRIES);
        sketch.add(hashes, hashes.length);
        return sketch.build();
    }

    /** The union of sketches of one type. */
    static DistinctSketch union(ValueType type, List<DistinctSketch> parts) {
        return couldBeKey(type) ? Theta.union(parts, Theta.WORKING_ENTRIES) : Hll.union(parts);
    }

    /** Reads {@link #toStoredBytes} in place. */
    static DistinctSketch wrap(ValueType type, MemorySegment stored) {
        return couldBeKey(type) ? new Theta(CompactThetaSketch.wrap(stored)) : new Hll(HllSketch.wrap(stored));
    }

    /** The form to store, which may be coarser. */
    byte[] toStoredBytes();

    /** A theta sketch. */
    record Theta(CompactThetaSketch sketch) implements DistinctSketch {
        private static final int WORKING_ENTRIES = 4096;
        private static final int STORED_ENTRIES = 1024;

        private static Builder builder(int entries) {
            UpdatableThetaSketch sketch =
                    UpdatableThetaSketch.builder().setNominalEntries(entries).build();
            return new Builder() {
                @Override
                public void add(long[] hashes, int count) {
                    for (int i = 0; i < count; i++) {
                        sketch.update(hashes[i]);
                    }
                }

                @Override
                public DistinctSketch build() {
                    // Cut to its nominal size, it does not depend on the order of the values.
                    return new Theta(sketch.rebuild().compact());
                }
            };
        }

        private static Theta union(List<DistinctSketch> parts, int entries) {
            ThetaUnion union =
                    ThetaSetOperation.builder().setNominalEntries(entries).buildUnion();
            parts.forEach(part -> union.union(((Theta) part).sketch));
            return new Theta(union.getResult());
        }

        @Override
        public double estimate() {
            return sketch.getEstimate();
        }

        @Override
        public byte[] toStoredBytes() {
            return union(List.of(this), STORED_ENTRIES).sketch.toByteArrayCompressed();
        }
    }

    /** A HyperLogLog sketch. */
    record Hll(HllSketch sketch) implements DistinctSketch {
        private static final int LOG_BUCKETS = 11;

        private static Builder builder() {
            HllSketch sketch = new HllSketch(LOG_BUCKETS, TgtHllType.HLL_8);
            return new Builder() {
                @Override
                public void add(long[] hashes, int count) {
                    for (int i = 0; i < count; i++) {
                        sketch.update(hashes[i]);
                    }
                }

                @Override
                public DistinctSketch build() {
                    return new Hll(sketch);
                }
            };
        }

        private static Hll union(List<DistinctSketch> parts) {
            HllUnion union = new HllUnion(LOG_BUCKETS);
            parts.forEach(part -> union.update(((Hll) part).sketch));
            return new Hll(union.getResult(TgtHllType.HLL_8));
        }

        @Override
        public double estimate() {
            return sketch.getEstimate();
        }

        @Override
        public byte[] toStoredBytes() {
            return sketch.copyAs(TgtHllType.HLL_4).toCompactByteArray();
        }
    }
}
