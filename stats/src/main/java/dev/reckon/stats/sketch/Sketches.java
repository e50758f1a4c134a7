package dev.reckon.stats.sketch;

import java.lang.foreign.MemorySegment;
import java.util.function.Function;
import org.apache.datasketches.cpc.CpcSketch;
import org.apache.datasketches.kll.KllDoublesSketch;
import org.apache.datasketches.theta.CompactThetaSketch;
import org.apache.datasketches.theta.ThetaSetOperation;
import org.apache.datasketches.theta.ThetaSketch;
import org.apache.datasketches.theta.UpdatableThetaSketch;
import org.jspecify.annotations.Nullable;

/**
 * What a sketch's bytes say, read in place. Null, as an argument or a result, is the sketch of no values. Each method
 * throws a {@link SketchException} for bytes that are not a sketch of its family.
 */
public final class Sketches {
    private static final CompactThetaSketch NO_VALUES =
            UpdatableThetaSketch.builder().build().compact();

    private Sketches() {}

    /** The number of distinct values, for any family but KLL. */
    public static long estimate(SketchFamily family, @Nullable MemorySegment sketch) {
        return Math.round(read(family, sketch, 0.0, bytes -> switch (family) {
            case THETA -> ThetaBuilder.read(bytes).getEstimate();
            case HLL -> HllBuilder.read(bytes).getEstimate();
            case CPC -> CpcSketch.heapify(bytes).getEstimate();
            case TUPLE -> {
                TupleView view = TupleView.of(bytes);
                yield view.extrapolate(view.count());
            }
            case KLL -> throw new SketchException("A KLL sketch does not count distinct values");
        }));
    }

    /** The sum of all that was added to a tuple sketch. */
    public static long sum(@Nullable MemorySegment tuple) {
        return read(SketchFamily.TUPLE, tuple, 0L, bytes -> {
            TupleView view = TupleView.of(bytes).requireSums();
            long sum = 0;
            for (int entry = 0; entry < view.count(); entry++) {
                sum += view.sum(entry);
            }
            return Math.round(view.extrapolate(sum));
        });
    }

    /** The least value of a KLL sketch that this share of its values does not exceed, or null if it has none. */
    public static @Nullable Double quantile(@Nullable MemorySegment kll, double rank) {
        if (!(rank >= 0 && rank <= 1)) {
            throw new SketchException("The rank of a quantile must be from 0 to 1, not " + rank);
        }
        double quantile = read(SketchFamily.KLL, kll, Double.NaN, bytes -> {
            KllDoublesSketch sketch = KllBuilder.read(bytes);
            return sketch.isEmpty() ? Double.NaN : sketch.getQuantile(rank);
        });
        return Double.isNaN(quantile) ? null : quantile;
    }

    /** The theta sketch of the values in either. It keeps as many entries as their accuracy allows. */
    public static byte @Nullable [] union(@Nullable MemorySegment a, @Nullable MemorySegment b) {
        ThetaSketch left = theta(a);
        ThetaSketch right = theta(b);
        int entries = Math.clamp((long) left.getRetainedEntries() + right.getRetainedEntries(), 16, 1 << 26);
        return bytesOf(ThetaSetOperation.builder()
                .setNominalEntries(entries)
                .buildUnion()
                .union(left, right));
    }

    /** The theta sketch of the values in both. */
    public static byte @Nullable [] intersect(@Nullable MemorySegment a, @Nullable MemorySegment b) {
        return bytesOf(ThetaSetOperation.builder().buildIntersection().intersect(theta(a), theta(b)));
    }

    /** The theta sketch of the values in the first and not in the second. */
    public static byte @Nullable [] subtract(@Nullable MemorySegment a, @Nullable MemorySegment b) {
        return bytesOf(ThetaSetOperation.builder().buildANotB().aNotB(theta(a), theta(b)));
    }

    private static byte @Nullable [] bytesOf(CompactThetaSketch sketch) {
        return sketch.isEmpty() ? null : sketch.toByteArray();
    }

    private static ThetaSketch theta(@Nullable MemorySegment sketch) {
        return read(SketchFamily.THETA, sketch, NO_VALUES, ThetaBuilder::read);
    }

    private static <T> T read(
            SketchFamily family, @Nullable MemorySegment sketch, T ofNoValues, Function<MemorySegment, T> reader) {
        if (sketch == null || sketch.byteSize() == 0) {
            return ofNoValues;
        }
        family.check(sketch);
        try {
            return reader.apply(sketch);
        } catch (RuntimeException | AssertionError e) {
            throw family.unreadable(e);
        }
    }
}
