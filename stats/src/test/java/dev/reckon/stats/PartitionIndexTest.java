package dev.reckon.stats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckon.stats.value.Value;
import dev.reckon.stats.value.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class PartitionIndexTest {
    @Property(seed = "1", tries = 60)
    void noPartitionThatMayMatchIsPassedOver(
            @ForAll @IntRange(max = 3000) int size,
            @ForAll @IntRange(max = 3000) int wanted,
            @ForAll @IntRange(max = 3000) int unknown) {
        List<Partition> all = IntStream.range(0, size)
                .mapToObj(n -> n == unknown ? new Partition("unknown", TableFacts.NONE) : holding(n))
                .toList();
        assertThat(new PartitionIndex(all)
                        .candidates(mayHold(wanted)).stream()
                                .filter(each -> mayHold(wanted).test(each.facts())))
                .containsExactlyElementsOf(all.stream()
                        .filter(each -> mayHold(wanted).test(each.facts()))
                        .toList());
    }

    @Example
    void aLookUpTestsFewRuns() {
        PartitionIndex index = new PartitionIndex(IntStream.range(0, 100_000)
                .mapToObj(PartitionIndexTest::holding)
                .toList());
        List<TableFacts> tested = new ArrayList<>();
        assertThat(index.candidates(
                        facts -> tested.add(facts) && mayHold(54_321).test(facts)))
                .hasSize(32)
                .contains(holding(54_321));
        assertThat(tested.size()).isLessThan(100);
    }

    private static Partition holding(int value) {
        return new Partition(
                Integer.toString(value),
                new TableFacts(
                        OptionalLong.of(1),
                        Map.of("x", ColumnFacts.constant(ValueType.INTEGER, Value.of(value))),
                        Keys.NONE));
    }

    private static Predicate<TableFacts> mayHold(int value) {
        return facts -> facts.column("x")
                .flatMap(ColumnFacts::bounds)
                .map(bounds -> bounds.min().compareTo(Value.of(value)) <= 0
                        && bounds.max().compareTo(Value.of(value)) >= 0)
                .orElse(true);
    }
}
