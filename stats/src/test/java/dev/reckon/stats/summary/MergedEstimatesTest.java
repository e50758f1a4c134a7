package dev.reckon.stats.summary;

import static dev.reckon.stats.RandomColumns.stored;
import static dev.reckon.stats.RandomColumns.summarize;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.google.common.collect.Lists;
import com.google.common.collect.TreeMultiset;
import dev.reckon.stats.ColumnEstimates;
import dev.reckon.stats.Distribution;
import dev.reckon.stats.RandomColumns;
import dev.reckon.stats.value.Value;
import dev.reckon.stats.value.ValueType;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.datasketches.theta.ThetaSetOperation;
import org.apache.datasketches.theta.ThetaSketch;
import org.junit.jupiter.api.Test;

class MergedEstimatesTest {
    /** Three standard errors of a theta sketch of 1,024 entries, which is looser than the HLL sketch. */
    private static final double DISTINCT_PERCENT = 9.4;
    /** One gap of 320, and three standard errors of the median of a sample of 16,384. */
    private static final double RANK_ERROR = 0.015;

    @Property(seed = "1", tries = 4)
    void mergedPartitionsAndTheWholeBothAgreeWithTheRows(@ForAll long seed) {
        Random random = new Random(seed);
        for (ValueType type : RandomColumns.TYPES) {
            List<Value> rows = RandomColumns.column(random, type, 40_000, 500 << random.nextInt(6));
            List<Summary> parts = Lists.partition(rows, 1500 + random.nextInt(15_000)).stream()
                    .map(part -> stored(summarize(type, part, 2048)))
                    .toList();
            Summary whole = stored(summarize(type, rows, 2048));
            Summary merged = stored(Summary.union(parts));
            assertThat(merged.tally(0))
                    .usingRecursiveComparison()
                    .ignoringFields("sorted")
                    .isEqualTo(whole.tally(0));
            assertAgree(whole.column(0).estimates(), rows);
            assertAgree(merged.column(0).estimates(), rows);
        }
    }

    @Test
    void frequentValuesOfASkewedColumnSurviveMerging() {
        Random random = new Random(1);
        List<Value> rows = Stream.<Value>generate(() -> Value.of("k" + (long) Math.exp(random.nextDouble() * 12)))
                .limit(200_000)
                .toList();
        Summary merged = Summary.union(Lists.partition(rows, 50_000).stream()
                .map(part -> stored(summarize(ValueType.STRING, part, 2048)))
                .toList());
        Distribution distribution =
                stored(merged).column(0).estimates().distribution().orElseThrow();
        TreeMultiset<Value> counts = TreeMultiset.create(rows);
        for (int key = 1; key <= 20; key++) {
            Value value = Value.of("k" + key);
            assertThat(distribution.fractionEqual(value) * rows.size())
                    .isCloseTo(counts.count(value), withinPercentage(15));
        }
        assertThat(distribution.fractionEqual(Value.of("k100000")) * rows.size())
                .isLessThan(10);
    }

    @Test
    void everyValueOfAKeyHasAboutOneRow() {
        Distribution distribution = integers(0, 100_000).distribution().orElseThrow();
        assertThat(LongStream.range(0, 100_000)
                        .filter(key -> Math.abs(100_000 * distribution.fractionEqual(Value.of(key)) - 1) > 0.5))
                .isEmpty();
        assertThat(distribution.fractionEqual(Value.of(100_000L))).isZero();
    }

    @Test
    void wholeNumbersInAGapAreCountedOneByOne() {
        Distribution distribution = new Distribution(
                ValueType.INTEGER,
                new Value[] {Value.of(1L), Value.of(100L)},
                new double[] {1, 1},
                new double[] {0, 98},
                100);
        assertThat(distribution.fractionBelow(Value.of(3L), true)).isCloseTo(0.03, within(1e-9));
        assertThat(distribution.fractionBelow(Value.of(99L), false)).isCloseTo(0.98, within(1e-9));
    }

    @Test
    void keySketchesIntersectWhetherStoredOrDerivedFromCounts() {
        ThetaSketch parent = integers(0, 3000).keySketch().orElseThrow();
        ThetaSketch child = integers(2500, 3400).keySketch().orElseThrow();
        assertThat(parent.hasMemorySegment()).isTrue();
        assertThat(ThetaSetOperation.builder()
                        .buildIntersection()
                        .intersect(parent, child)
                        .getEstimate())
                .isCloseTo(500, withinPercentage(25));
    }

    private static ColumnEstimates integers(long from, long to) {
        List<Value> rows = LongStream.range(from, to).<Value>mapToObj(Value::of).toList();
        return stored(summarize(ValueType.INTEGER, rows, 2048)).column(0).estimates();
    }

    private static void assertAgree(ColumnEstimates estimates, List<Value> rows) {
        TreeMultiset<Value> counts =
                TreeMultiset.create(rows.stream().filter(Objects::nonNull).toList());
        int values = counts.size();
        assertThat(estimates.distinct().orElseThrow())
                .isCloseTo(counts.elementSet().size(), withinPercentage(DISTINCT_PERCENT));
        assertThat(estimates.distribution().isPresent()).isEqualTo(values > 0);

        double worst = 0;
        long upTo = 0;
        for (Value value : counts.elementSet()) {
            upTo += counts.count(value);
            if (value instanceof Value.OfBytes(byte[] bytes) && bytes.length > 256) {
                continue; // Only the first 256 bytes of a value are sampled.
            }
            double estimate = estimates.distribution().orElseThrow().fractionBelow(value, true);
            worst = Math.max(worst, Math.abs(estimate - (double) upTo / values));
        }
        assertThat(worst).as("rank error of %s", estimates.type()).isCloseTo(0, within(RANK_ERROR));
    }
}
