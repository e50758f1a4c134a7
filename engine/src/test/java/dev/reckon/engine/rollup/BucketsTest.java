package dev.reckon.engine.rollup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckon.engine.rollup.level.Buckets;
import dev.reckon.optimizer.interpret.range.Limits;
import dev.reckon.optimizer.interpret.range.ValueSet;
import dev.reckon.optimizer.rollup.TimeRanges;
import dev.reckon.stats.value.Value;
import java.util.List;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class BucketsTest {
    @Property(tries = 200, seed = "9")
    void cutsPartAllTimeAndShareTheBucketsEvenly(
            @ForAll @Size(max = 30) Set<@LongRange(min = -60, max = 60) Long> ticks,
            @ForAll @IntRange(min = 1, max = 7) int length,
            @ForAll @IntRange(min = 1, max = 9) int stretches) {
        ValueSet times = of(ticks);
        Buckets buckets = new Buckets(length);
        long count = ticks.stream()
                .map(tick -> Math.floorDiv(tick, length))
                .distinct()
                .count();

        List<ValueSet> pieces = buckets.cut(times, stretches);

        assertThat(buckets.count(times)).isEqualTo(count);
        assertThat(pieces).hasSizeLessThanOrEqualTo(stretches);
        ValueSet seen = ValueSet.NONE;
        for (ValueSet piece : pieces) {
            assertThat(piece.intersects(seen)).isFalse();
            assertThat(buckets.around(piece)).isEqualTo(piece);
            assertThat(buckets.count(piece.intersect(times))).isLessThanOrEqualTo(Math.ceilDiv(count, stretches));
            seen = seen.union(piece);
        }
        assertThat(seen).isEqualTo(ValueSet.ALL);
    }

    @Test
    void theShortestGapsAreFilledFirst() {
        assertThat(TimeRanges.fewer(of(Set.of(-50L, 0L, 2L, 9L)), 2))
                .isEqualTo(Limits.longs(-50, -50).union(Limits.longs(0, 9)));
    }

    @Test
    void theBucketsOfTheLeastAndGreatestTicksHaveNoBound() {
        Buckets buckets = new Buckets(1000);

        assertThat(buckets.around(of(Set.of(Long.MIN_VALUE + 1, Long.MAX_VALUE - 1)))
                        .otherValues())
                .isEqualTo(Limits.longs(Long.MIN_VALUE + 808, Long.MAX_VALUE - 808));
        assertThat(buckets.within(of(Set.of(Long.MIN_VALUE, Long.MAX_VALUE)))).isEqualTo(ValueSet.NONE);
    }

    private static ValueSet of(Set<Long> ticks) {
        return ValueSet.union(
                ticks.stream().map(tick -> ValueSet.of(Value.of(tick))).toList());
    }
}
