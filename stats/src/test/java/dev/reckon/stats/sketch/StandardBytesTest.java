package dev.reckon.stats.sketch;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.lang.foreign.MemorySegment;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.apache.datasketches.common.Family;
import org.apache.datasketches.cpc.CpcSketch;
import org.apache.datasketches.hll.HllSketch;
import org.apache.datasketches.hll.TgtHllType;
import org.apache.datasketches.kll.KllDoublesSketch;
import org.apache.datasketches.kll.KllFloatsSketch;
import org.apache.datasketches.kll.KllLongsSketch;
import org.apache.datasketches.theta.ThetaSketch;
import org.apache.datasketches.theta.UpdatableThetaSketch;
import org.apache.datasketches.tuple.TupleSketch;
import org.apache.datasketches.tuple.TupleSketchIterator;
import org.apache.datasketches.tuple.aninteger.IntegerSummary;
import org.apache.datasketches.tuple.aninteger.IntegerSummary.Mode;
import org.apache.datasketches.tuple.aninteger.IntegerSummaryDeserializer;
import org.apache.datasketches.tuple.aninteger.IntegerTupleSketch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** DataSketches reads our bytes, we read each form of its own, and equal values have equal hashes on both sides. */
class StandardBytesTest {
    private static final List<Object> VALUES = List.of(
            7,
            -1L,
            2.5,
            1.5f,
            -0.0,
            Double.NaN,
            "héllo, a string of some length",
            "",
            new byte[] {1, 2},
            new BigDecimal("9.00"),
            new BigDecimal("1.50"));

    @Test
    void valuesHashAsInDataSketches() {
        UpdatableThetaSketch theta = UpdatableThetaSketch.builder().build();
        HllSketch hll = new HllSketch(12);
        CpcSketch cpc = new CpcSketch(12);
        IntegerTupleSketch tuple = new IntegerTupleSketch(12, Mode.Sum);
        for (long number : new long[] {7, -1, 9}) {
            theta.update(number);
            hll.update(number);
            cpc.update(number);
            tuple.update(number, 1);
        }
        for (double number : new double[] {2.5, 1.5, 0.0, Double.NaN}) {
            theta.update(number);
            hll.update(number);
            cpc.update(number);
            tuple.update(number, 1);
        }
        for (String text : List.of("héllo, a string of some length", "", "\1\2", "1.5")) {
            theta.update(text);
            hll.update(text);
            cpc.update(text);
            tuple.update(text, 1);
        }
        Map.of(
                        SketchFamily.THETA,
                        theta.compact().toByteArray(),
                        SketchFamily.HLL,
                        hll.toCompactByteArray(),
                        SketchFamily.CPC,
                        cpc.toByteArray(),
                        SketchFamily.TUPLE,
                        tuple.compact().toByteArray())
                .forEach((family, theirs) -> {
                    SketchBuilder both = family.byDefault().newBuilder();
                    VALUES.forEach(value -> both.add(value, 1));
                    assertThat(Sketches.estimate(family, view(both)))
                            .as("ours, %s", family)
                            .isEqualTo(10);
                    both.merge(MemorySegment.ofArray(theirs));
                    assertThat(Sketches.estimate(family, view(both)))
                            .as("with theirs, %s", family)
                            .isEqualTo(10);
                });
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 200, 5000})
    void everyFormOfThetaMergesAlike(int values) {
        UpdatableThetaSketch theirs =
                UpdatableThetaSketch.builder().setNominalEntries(256).build();
        LongStream.range(0, values).forEach(theirs::update);
        byte[] ours = filled(SketchFamily.THETA.sized(256), values).toBytes();
        assertThat(ours).isEqualTo(theirs.rebuild().compact().toByteArray());
        for (byte[] form : List.of(
                theirs.toByteArray(),
                theirs.compact(false, null).toByteArray(),
                theirs.compact().toByteArrayCompressed())) {
            assertThat(merged(SketchFamily.THETA.sized(256), form).toBytes()).isEqualTo(ours);
        }
    }

    @Test
    void anAlphaSketchIsCopied() {
        UpdatableThetaSketch alpha =
                UpdatableThetaSketch.builder().setFamily(Family.ALPHA).build();
        LongStream.range(0, 100).forEach(alpha::update);
        assertThat(ThetaSketch.wrap(view(merged(SketchFamily.THETA.byDefault(), alpha.toByteArray())))
                        .getEstimate())
                .isEqualTo(100);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 20, 300, 100_000})
    void everyFormOfHllMergesAlike(int values) {
        SketchType type = SketchFamily.HLL.byDefault();
        double ours = HllSketch.heapify(view(filled(type, values))).getEstimate();
        for (TgtHllType packing : TgtHllType.values()) {
            HllSketch theirs = new HllSketch(12, packing);
            LongStream.range(0, values).forEach(theirs::update);
            assertThat(ours).isEqualTo(theirs.getCompositeEstimate());
            for (byte[] form : List.of(theirs.toCompactByteArray(), theirs.toUpdatableByteArray())) {
                assertThat(HllSketch.heapify(view(merged(type, form))).getEstimate())
                        .isEqualTo(ours);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 200, 5000})
    void tupleSketchesHaveTheSameEntriesAsTheirs(int values) {
        SketchType type = SketchFamily.TUPLE.sized(256);
        SketchBuilder ours = type.newBuilder();
        IntegerTupleSketch theirs = new IntegerTupleSketch(8, Mode.Sum);
        for (int i = 0; i < 3 * values; i++) {
            ours.add(i % values, i - 5);
            theirs.update(i % values, i - 5);
        }
        theirs.trim();
        assertThat(entries(view(ours)))
                .isEqualTo(entries(MemorySegment.ofArray(theirs.compact().toByteArray())));
        assertThat(Sketches.estimate(SketchFamily.TUPLE, view(ours))).isEqualTo(Math.round(theirs.getEstimate()));
        assertThat(merged(type, theirs.compact().toByteArray()).toBytes()).isEqualTo(ours.toBytes());
        assertThat(merged(type, theirs.toByteArray()).toBytes()).isEqualTo(ours.toBytes());
    }

    @Test
    void tupleSketchesWithoutModesAreRead() {
        byte[] withModes =
                requireNonNull(filled(SketchFamily.TUPLE.byDefault(), 3).toBytes());
        ByteBuffer bare = ByteBuffer.allocate(withModes.length - 3).put(withModes, 0, 16);
        for (int entry = 0; entry < 3; entry++) {
            bare.put(withModes, 16 + 13 * entry, 12);
        }
        assertThat(merged(SketchFamily.TUPLE.byDefault(), bare.array()).toBytes())
                .isEqualTo(withModes);
    }

    @Test
    void onlySumsThatFitAreAddedUp() {
        IntegerTupleSketch maxima = new IntegerTupleSketch(8, Mode.Max);
        maxima.update(1, 5);
        assertThatThrownBy(() ->
                        merged(SketchFamily.TUPLE.byDefault(), maxima.compact().toByteArray()))
                .hasMessageContaining("minima or maxima");
        SketchBuilder large = SketchFamily.TUPLE.byDefault().newBuilder();
        large.add("a", Integer.MAX_VALUE);
        large.add("a", 1);
        assertThatThrownBy(large::toBytes).hasMessageContaining("A sum of 2147483648 does not fit");
    }

    @Test
    void kllHoldsDoubles() {
        assertThat(KllDoublesSketch.heapify(view(filled(SketchFamily.KLL.byDefault(), 100)))
                        .getQuantile(0.5))
                .isEqualTo(49);
        KllDoublesSketch theirs = KllDoublesSketch.newHeapInstance();
        KllFloatsSketch floats = KllFloatsSketch.newHeapInstance();
        for (int i = 0; i < 10_000; i++) {
            theirs.update(i);
            floats.update(i);
        }
        assertThat(Sketches.quantile(view(merged(SketchFamily.KLL.byDefault(), theirs.toByteArray())), 0.9))
                .isCloseTo(9000, within(400.0));
        assertThatThrownBy(() -> Sketches.quantile(MemorySegment.ofArray(floats.toByteArray()), 0.5))
                .hasMessageContaining("one of floats");
    }

    @ParameterizedTest
    @CsvSource({
        "-5, -3",
        "0, 2",
        "1700000000000, 1700000000002",
        "1700000000000000000, 1800000000000000000",
        "0, 1700000000000000000",
        "-5000000000000000000, -4000000000000000000",
        "-9000000000000000000, 9000000000000000000"
    })
    void kllOfLongsIsRefused(long least, long greatest) {
        KllLongsSketch longs = KllLongsSketch.newHeapInstance();
        LongStream.of(least, greatest).forEach(longs::update);
        assertThatThrownBy(() -> merged(SketchFamily.KLL.byDefault(), longs.toByteArray()))
                .hasMessageContaining("one of longs");
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e-200, -1e300, 0, Double.MAX_VALUE, Double.NEGATIVE_INFINITY})
    void ourExtremeDoublesAreReadByBothLibraries(double value) {
        SketchBuilder extreme = SketchFamily.KLL.byDefault().newBuilder();
        extreme.add(value, 1);
        assertThat(Sketches.quantile(view(extreme), 1)).isEqualTo(value);
        assertThat(KllDoublesSketch.heapify(view(extreme)).getQuantile(1)).isEqualTo(value);
    }

    @Test
    void ourTiniestDoublesAreNotTakenForLongs() {
        SketchBuilder tiny = SketchFamily.KLL.byDefault().newBuilder();
        tiny.add(Double.MIN_VALUE, 1);
        assertThat(Sketches.quantile(view(tiny), 1)).isZero();
    }

    @Test
    void aSampledThetaSketchKeepsItsRateThoughItHasNoEntries() {
        UpdatableThetaSketch sampled =
                UpdatableThetaSketch.builder().setP(1e-6f).build();
        assertThat(merged(SketchFamily.THETA.byDefault(), sampled.toByteArray()).toBytes())
                .isNull();
        sampled.update(1);
        byte[] theirs = sampled.compact().toByteArray();
        assertThat(merged(SketchFamily.THETA.byDefault(), theirs).toBytes()).isEqualTo(theirs);
    }

    @ParameterizedTest
    @EnumSource
    void otherBytesAreRefusedByName(SketchFamily family) {
        SketchFamily other = family == SketchFamily.HLL ? SketchFamily.CPC : SketchFamily.HLL;
        assertThatThrownBy(() -> family.byDefault().newBuilder().merge(view(filled(other.byDefault(), 5))))
                .isInstanceOf(SketchException.class)
                .hasMessageContaining(other + " sketch");
        assertThatThrownBy(() -> merged(family.byDefault(), new byte[] {1, 2, 3}))
                .hasMessageContaining("other bytes, of length 3");
    }

    @ParameterizedTest
    @EnumSource
    void aSketchThatIsCutShortIsRefused(SketchFamily family) {
        for (int values : new int[] {1, 5, 100, 100_000}) {
            byte[] whole = requireNonNull(filled(family.byDefault(), values).toBytes());
            for (int length : new int[] {8, (whole.length + 8) / 2, whole.length - 2}) {
                MemorySegment part = MemorySegment.ofArray(Arrays.copyOf(whole, length));
                assertThatThrownBy(
                                () -> family.byDefault().newBuilder().merge(part),
                                "%s of %s bytes",
                                length,
                                whole.length)
                        .isInstanceOf(SketchException.class);
                assertThatThrownBy(() -> read(family, part), "%s of %s bytes", length, whole.length)
                        .isInstanceOf(SketchException.class);
            }
        }
    }

    @Test
    void aSketchWithAnotherSeedIsRefused() {
        UpdatableThetaSketch seeded = UpdatableThetaSketch.builder().setSeed(1).build();
        LongStream.range(0, 5).forEach(seeded::update);
        for (byte[] form :
                List.of(seeded.compact().toByteArray(), seeded.compact().toByteArrayCompressed())) {
            assertThatThrownBy(() -> merged(SketchFamily.THETA.byDefault(), form))
                    .isInstanceOf(SketchException.class)
                    .hasMessageMatching("(?is).*seed.*");
        }
        byte[] tuple = requireNonNull(filled(SketchFamily.TUPLE.byDefault(), 5).toBytes());
        tuple[6] ^= 1;
        assertThatThrownBy(() -> merged(SketchFamily.TUPLE.byDefault(), tuple)).hasMessageContaining("default seed");
    }

    private static void read(SketchFamily family, MemorySegment bytes) {
        Object _ =
                family == SketchFamily.KLL ? Sketches.quantile(bytes, 0.5) : (Object) Sketches.estimate(family, bytes);
    }

    private static Map<Long, Integer> entries(MemorySegment tuple) {
        Map<Long, Integer> entries = new HashMap<>();
        TupleSketchIterator<IntegerSummary> each = TupleSketch.heapifySketch(tuple, new IntegerSummaryDeserializer())
                .iterator();
        while (each.next()) {
            entries.put(each.getHash(), each.getSummary().getValue());
        }
        return entries;
    }

    static SketchBuilder filled(SketchType type, int values) {
        SketchBuilder builder = type.newBuilder();
        LongStream.range(0, values).forEach(value -> builder.add(value, 1));
        return builder;
    }

    private static SketchBuilder merged(SketchType type, byte[] bytes) {
        SketchBuilder builder = type.newBuilder();
        builder.merge(MemorySegment.ofArray(bytes));
        return builder;
    }

    static MemorySegment view(SketchBuilder builder) {
        return MemorySegment.ofArray(requireNonNull(builder.toBytes()));
    }
}
