package dev.reckon.engine.rollup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckon.engine.rollup.level.TimeSet;
import java.util.List;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class TimeSetTest {
    @Property(tries = 200, seed = "9")
    void cutsPartAllTimeAndShareTheBucketsEvenly(
            @ForAll @Size(max = 30) Set<@LongRange(min = -60, max = 60) Long> ticks,
            @ForAll @IntRange(min = 1, max = 7) int bucket,
            @ForAll @IntRange(min = 1, max = 9) int stretches) {
        TimeSet times = of(ticks);
        long buckets = ticks.stream()
                .map(tick -> Math.floorDiv(tick, bucket))
                .distinct()
                .count();

        List<TimeSet> pieces = times.cut(stretches, bucket);

        assertThat(times.buckets(bucket)).isEqualTo(buckets);
        assertThat(pieces).hasSizeLessThanOrEqualTo(stretches);
        TimeSet seen = TimeSet.NONE;
        for (TimeSet piece : pieces) {
            assertThat(piece.intersects(seen)).isFalse();
            assertThat(piece.inWholeBuckets(bucket)).isEqualTo(piece);
            assertThat(piece.intersection(times).buckets(bucket)).isLessThanOrEqualTo(Math.ceilDiv(buckets, stretches));
            seen = seen.union(piece);
        }
        assertThat(seen).isEqualTo(TimeSet.ALL);
    }

    @Test
    void theShortestGapsAreFilledFirst() {
        assertThat(of(Set.of(-50L, 0L, 2L, 9L)).inFewRanges(2))
                .isEqualTo(TimeSet.between(-50, -50).union(TimeSet.between(0, 9)));
    }

    @Test
    void theBucketsOfTheLeastAndGreatestTicksHaveNoBound() {
        TimeSet whole = of(Set.of(Long.MIN_VALUE + 1, Long.MAX_VALUE - 1)).inWholeBuckets(1000);

        assertThat(whole.complement().ranges().asRanges()).singleElement().matches(gap -> gap.contains(0L));
    }

    private static TimeSet of(Set<Long> ticks) {
        return TimeSet.unionOf(
                ticks.stream().map(tick -> TimeSet.between(tick, tick)).toList());
    }
}
