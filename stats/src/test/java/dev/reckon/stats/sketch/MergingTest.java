package dev.reckon.stats.sketch;

import static dev.reckon.stats.sketch.StandardBytesTest.filled;
import static dev.reckon.stats.sketch.StandardBytesTest.view;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.sun.management.ThreadMXBean;
import dev.reckon.stats.value.ValueType;
import dev.reckon.stats.vector.ColumnVector;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.management.ManagementFactory;
import java.math.BigDecimal;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.jspecify.annotations.Nullable;

class MergingTest {
    /** As a rollup does, when it answers for a smaller size than it stores. */
    @Property(seed = "9", tries = 300)
    void partsOfAnySizeAtAnyOffsetGiveTheWholesEstimate(
            @ForAll SketchFamily family,
            @ForAll @IntRange(max = 13) int logValues,
            @ForAll @IntRange(min = 1, max = 6) int partCount,
            @ForAll boolean largerParts,
            @ForAll long seed) {
        Random random = new Random(seed);
        int lgK = 8;
        SketchBuilder whole = type(family, lgK).newBuilder();
        List<SketchBuilder> parts = Stream.generate(type(family, largerParts ? lgK + 2 : lgK)::newBuilder)
                .limit(partCount)
                .toList();
        int range = 1 + random.nextInt(1 << logValues);
        long[] values = random.longs(2L * range, 0, range).toArray();
        for (int i = 0; i < values.length; i++) {
            whole.add(values[i], 3);
            parts.get(random.nextInt(partCount)).add(values[values.length - 1 - i], 3);
        }
        SketchBuilder merged = type(family, lgK).newBuilder();
        for (SketchBuilder part : parts) {
            byte[] bytes = part.toBytes();
            if (bytes == null || random.nextInt(3) == 0) {
                merged.merge(part);
            } else {
                try (Arena arena = Arena.ofConfined()) {
                    MemorySegment buffer = random.nextBoolean()
                            ? arena.allocate(bytes.length + 8)
                            : MemorySegment.ofArray(new byte[bytes.length + 8]);
                    merged.merge(buffer.asSlice(random.nextInt(8), bytes.length)
                            .copyFrom(MemorySegment.ofArray(bytes))
                            .asReadOnly());
                }
            }
        }
        if (family == SketchFamily.KLL) {
            double median = requireNonNull(Sketches.quantile(view(merged), 0.5));
            assertThat(LongStream.of(values).filter(value -> value < median).count())
                    .isLessThanOrEqualTo((long) (0.55 * values.length));
            assertThat(LongStream.of(values).filter(value -> value > median).count())
                    .isLessThanOrEqualTo((long) (0.55 * values.length));
            return;
        }
        long distinct = LongStream.of(values).distinct().count();
        assertThat(Sketches.estimate(family, view(merged)))
                .isEqualTo(Sketches.estimate(family, view(whole)))
                .isCloseTo(distinct, within(1 + distinct / 3));
        if (family != SketchFamily.HLL) {
            assertThat(merged.toBytes()).isEqualTo(whole.toBytes());
        }
    }

    @Property(seed = "9")
    void moreMayFollowAResult(@ForAll SketchFamily family) {
        SketchBuilder builder = type(family, 8).newBuilder();
        assertThat(builder.toBytes()).isNull();
        builder.merge(MemorySegment.ofArray(new byte[0]));
        assertThat(builder.toBytes()).isNull();
        for (long value = 0; value < 3000; value++) {
            builder.add(value, 1);
            if (value % 100 == 0) {
                assertThat(builder.toBytes()).isNotEmpty();
            }
        }
        if (family == SketchFamily.KLL) {
            assertThat(Sketches.quantile(view(builder), 0.5)).isCloseTo(1500, within(150.0));
        } else {
            assertThat(Sketches.estimate(family, view(builder)))
                    .isEqualTo(Sketches.estimate(family, view(filled(type(family, 8), 3000))));
        }
    }

    @Example
    void endlessRepeatsChangeNoThetaSketch() {
        SketchType type = SketchFamily.THETA.sized(16);
        SketchBuilder repeated = type.newBuilder();
        LongStream.range(0, 10_000).forEach(value -> repeated.add(value % 25, 1));
        assertThat(repeated.toBytes()).isEqualTo(filled(type, 25).toBytes());
    }

    @Example
    void mergingAThetaSketchAllocatesNothingOfItsSize() {
        SketchType type = SketchFamily.THETA.sized(8192);
        MemorySegment sketch = view(filled(type, 20_000));
        SketchBuilder union = type.newBuilder();
        union.merge(sketch);
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        for (int i = 0; i < 100; i++) {
            union.merge(sketch);
        }
        assertThat((threads.getCurrentThreadAllocatedBytes() - before) / 100).isLessThan(sketch.byteSize() / 16);
    }

    @Example
    void vectorsGiveWhatTheirValuesDo() {
        assertSameSketch(ValueType.INTEGER, 1L, null, -5L);
        assertSameSketch(ValueType.FLOAT, 1.5, null, Double.NaN);
        assertSameSketch(ValueType.BOOLEAN, true, false);
        assertSameSketch(ValueType.STRING, "a", "", null, "more than sixteen bytes, and é");
        assertSameSketch(ValueType.decimal(10, 2), new BigDecimal("1.50"), new BigDecimal("700"));
        assertSameSketch(ValueType.decimal(38, 2), new BigDecimal("1.5"), new BigDecimal("1E+30"), BigDecimal.TEN);
    }

    @Example
    void thetaSketchesAreSets() {
        MemorySegment small = view(filled(SketchFamily.THETA.byDefault(), 30));
        MemorySegment large = view(filled(SketchFamily.THETA.byDefault(), 100));
        assertThat(Stream.of(
                                Sketches.intersect(small, large),
                                Sketches.subtract(large, small),
                                Sketches.subtract(small, large),
                                Sketches.union(small, large),
                                Sketches.intersect(small, null),
                                Sketches.subtract(small, null),
                                Sketches.subtract(null, small),
                                Sketches.union(null, small))
                        .map(bytes -> bytes == null
                                ? null
                                : Sketches.estimate(SketchFamily.THETA, MemorySegment.ofArray(bytes))))
                .containsExactly(30L, 70L, null, 100L, null, 30L, null, 30L);
    }

    private static void assertSameSketch(ValueType type, @Nullable Object... values) {
        SketchBuilder ofVector = SketchFamily.THETA.byDefault().newBuilder();
        SketchBuilder ofObjects = SketchFamily.THETA.byDefault().newBuilder();
        ColumnVector vector = ColumnVector.of(type, values);
        for (int row = 0; row < values.length; row++) {
            ofVector.add(vector, row);
            Object value = values[row];
            if (value != null) {
                ofObjects.add(value, 1);
            }
        }
        assertThat(ofVector.toBytes()).isNotNull().isEqualTo(ofObjects.toBytes());
    }

    private static SketchType type(SketchFamily family, int lgK) {
        return family.sized(family.parameter().equals("lgK") ? lgK : 1 << lgK);
    }
}
