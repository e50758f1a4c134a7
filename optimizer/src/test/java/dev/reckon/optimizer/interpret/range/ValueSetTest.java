package dev.reckon.optimizer.interpret.range;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Range;
import com.google.common.collect.Sets;
import dev.reckon.stats.value.Value;
import dev.reckon.stats.value.ValueType;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** Checks the sets against plain sets of the few places that they can tell apart. */
class ValueSetTest {
    private static final int NULL = -1;
    private static final int LAST = 8;

    /** Place 0 and the last stand for all values beyond; among floats, each odd place is a point. */
    private static ValueSet setOf(Set<Integer> places, boolean floats) {
        return ValueSet.union(places.stream().map(place -> setOf(place, floats)).toList());
    }

    private static ValueSet setOf(int place, boolean floats) {
        if (place == NULL) {
            return ValueSet.NULL;
        }
        if (floats && place % 2 == 1) {
            return ValueSet.of(Value.of((double) place));
        }
        ValueSet from = place == 0 ? ValueSet.NOT_NULL : ValueSet.above(value(place - 1, floats));
        return place == LAST ? from : from.intersect(ValueSet.below(value(place + 1, floats)));
    }

    private static Value value(int place, boolean floats) {
        return floats ? Value.of((double) place) : Value.of((long) place);
    }

    @Provide
    Arbitrary<Set<Integer>> places() {
        return Arbitraries.randomValue(random -> IntStream.rangeClosed(NULL, LAST)
                .filter(_ -> random.nextBoolean())
                .boxed()
                .collect(Collectors.toSet()));
    }

    @Property(seed = "1", tries = 1_000)
    void agreesWithPlainSets(
            @ForAll("places") Set<Integer> a, @ForAll("places") Set<Integer> b, @ForAll boolean floats) {
        ValueSet left = setOf(a, floats);
        ValueSet right = setOf(b, floats);

        assertThat(left.union(right)).isEqualTo(setOf(Sets.union(a, b), floats));
        assertThat(left.intersect(right)).isEqualTo(setOf(Sets.intersection(a, b), floats));
        assertThat(ValueSet.intersection(List.of(left, right, left))).isEqualTo(left.intersect(right));
        assertThat(left.minus(right)).isEqualTo(setOf(Sets.difference(a, b), floats));
        assertThat(left.containsAll(right)).isEqualTo(a.containsAll(b));
        assertThat(left.intersects(right)).isEqualTo(!Sets.intersection(a, b).isEmpty());
        assertThat(left.equals(right)).isEqualTo(a.equals(b));
        assertThat(left.isEmpty()).isEqualTo(a.isEmpty());
    }

    @Property(seed = "2")
    void listsItsMembers(@ForAll("places") Set<Integer> places, @ForAll boolean floats) {
        ValueSet set = setOf(places, floats);
        for (int place = 0; place <= LAST; place++) {
            Value value = value(place, floats);
            assertThat(set.contains(value)).isEqualTo(places.contains(place));
            assertThat(set.ranges().stream().anyMatch(range -> range.contains(value)))
                    .isEqualTo(places.contains(place));
        }
        Set<Integer> filled = new HashSet<>(places);
        var ends = places.stream().filter(place -> place != NULL).collect(Collectors.summarizingInt(place -> place));
        IntStream.rangeClosed(ends.getMin(), ends.getMax()).forEach(filled::add);
        assertThat(set.hull()).isEqualTo(setOf(filled, floats));
    }

    @Example
    void knowsTheEndsOfItsTypes() {
        assertThat(ValueSet.above(Value.of(Long.MAX_VALUE)).isEmpty()).isTrue();
        assertThat(ValueSet.below(Value.of(Long.MIN_VALUE)).isEmpty()).isTrue();
        assertThat(ValueSet.above(Value.of(Double.NaN)).isEmpty()).isTrue();
        assertThat(ValueSet.above(Value.of(Double.POSITIVE_INFINITY)).contains(Value.of(Double.NaN)))
                .isTrue();
        assertThat(ValueSet.of(Value.of(0.0)).contains(Value.of(-0.0))).isTrue();
    }

    @Example
    void convertsToTheValuesThatAnotherTypeHas() {
        ValueSet cents = Limits.longs(150, 300).union(ValueSet.of(Value.of(425L)));
        assertThat(NumberLine.convert(cents, ValueType.decimal(9, 2), ValueType.INTEGER)
                        .ranges())
                .containsExactly(Range.closed(Value.of(2L), Value.of(3L)));
    }
}
