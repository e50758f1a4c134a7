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
        assertThat(new PartitionIndex(all).keptBy(new Equality(wanted, new ArrayList<>())))
                .containsExactlyElementsOf(all.stream()
                        .filter(each -> mayHold(wanted).test(each.facts()))
                        .toList());
    }

    @Example
    void aLookUpTestsFewRuns() {
        PartitionIndex index = new PartitionIndex(IntStream.range(0, 100_000)
                .mapToObj(PartitionIndexTest::holding)
                .toList());
        Equality judge = new Equality(54_321, new ArrayList<>());
        assertThat(index.keptBy(judge)).containsExactly(holding(54_321));
        assertThat(judge.tested.size()).isLessThan(200);
    }

    @Example
    void aValueThatAllMayHoldTestsFewRuns() {
        PartitionIndex index = new PartitionIndex(IntStream.range(0, 100_000)
                .mapToObj(n -> holding(n == 777 ? 6 : 5))
                .toList());
        Equality judge = new Equality(5, new ArrayList<>());
        assertThat(index.keptBy(judge).keptBy(judge)).hasSize(99_999);
        assertThat(judge.tested.size()).isLessThan(400);
    }

    private record Equality(int value, List<TableFacts> tested) implements PartitionIndex.Judge {
        @Override
        public boolean mayKeepAny(TableFacts joint) {
            return tested.add(joint) && mayHold(value).test(joint);
        }

        @Override
        public boolean keepsAll(TableFacts joint, TableFacts shared) {
            return shared.column("x").map(ColumnFacts::mayHaveValues).orElse(true)
                    && mayHold(value).test(shared);
        }

        @Override
        public List<Partition> keep(List<Partition> undecided) {
            return undecided.stream().filter(each -> mayKeepAny(each.facts())).toList();
        }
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
