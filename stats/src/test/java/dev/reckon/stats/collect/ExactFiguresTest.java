package dev.reckon.stats.collect;

import static dev.reckon.stats.RandomColumns.NULLS_LAST;
import static dev.reckon.stats.RandomColumns.stored;
import static dev.reckon.stats.RandomColumns.summarize;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.common.collect.Comparators;
import com.google.common.collect.HashMultiset;
import dev.reckon.stats.ColumnEstimates;
import dev.reckon.stats.Distribution;
import dev.reckon.stats.RandomColumns;
import dev.reckon.stats.summary.Field;
import dev.reckon.stats.summary.Summary;
import dev.reckon.stats.summary.Tally;
import dev.reckon.stats.value.Bounds;
import dev.reckon.stats.value.Value;
import dev.reckon.stats.value.ValueType;
import dev.reckon.stats.vector.Batch;
import dev.reckon.stats.vector.BytesVector;
import dev.reckon.stats.vector.ColumnVector;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ExactFiguresTest {
    private static final Value NAN = Value.of(Double.NaN);

    @Property(seed = "1", tries = 150)
    void theTallyIsThatOfTheRowsHoweverTheyAreCut(@ForAll long seed) {
        Random random = new Random(seed);
        for (ValueType type : RandomColumns.TYPES) {
            int size = random.nextInt(random.nextBoolean() ? 6 : 200);
            List<Value> rows = RandomColumns.column(random, type, size, 1 + random.nextInt(50));
            int cut = random.nextInt(size + 1);
            Summary first = summarize(type, rows.subList(0, cut), 1 + random.nextInt(70));
            Summary second = summarize(type, rows.subList(cut, size), 1 + random.nextInt(70));
            assertDescribes(
                    stored(summarize(type, rows, 1 + random.nextInt(70))).tally(0), rows);
            assertDescribes(stored(first.followedBy(second)).tally(0), rows);
        }
    }

    @Property(seed = "2", tries = 30)
    void aColumnOfFewValuesHasTheirExactFrequencies(@ForAll long seed) {
        Random random = new Random(seed);
        for (ValueType type : RandomColumns.TYPES) {
            List<Value> rows = RandomColumns.column(random, type, 1000, 12);
            HashMultiset<Value> counts =
                    HashMultiset.create(rows.stream().filter(Objects::nonNull).toList());
            Summary merged = Summary.union(List.of(
                    stored(summarize(type, rows.subList(0, 300), 64)),
                    stored(summarize(type, rows.subList(300, 1000), 64))));
            ColumnEstimates estimates = stored(merged).column(0).estimates();
            assertThat(estimates.distinct()).hasValue(counts.elementSet().size());
            for (Value value : counts.elementSet()) {
                Distribution distribution = estimates.distribution().orElseThrow();
                assertThat(distribution.fractionEqual(value) * counts.size())
                        .isCloseTo(counts.count(value), within(1e-6));
                assertThat(distribution.fractionInGaps()).isZero();
            }
        }
    }

    @Property(seed = "3", tries = 3)
    void batchSizesLeaveNoTrace(@ForAll long seed) {
        Random random = new Random(seed);
        for (ValueType type : RandomColumns.TYPES) {
            List<Value> rows = RandomColumns.column(random, type, 45_000, 8000);
            assertThat(summarize(type, rows, 2048).encode().toArray(JAVA_BYTE))
                    .isEqualTo(summarize(type, rows, 777).encode().toArray(JAVA_BYTE));
        }
    }

    @Property(seed = "4", tries = 8)
    void dictionariesLeaveNoTrace(@ForAll long seed) {
        Random random = new Random(seed);
        List<Field> fields = List.of(new Field("c", ValueType.STRING));
        SummaryCollector plain = new SummaryCollector(fields);
        SummaryCollector coded = new SummaryCollector(fields);
        for (int batch = 0; batch < 8; batch++) {
            List<Value> rows = RandomColumns.column(random, ValueType.STRING, 4000, 1 + random.nextInt(1900));
            BytesVector all = ((BytesVector) RandomColumns.vector(ValueType.STRING, rows)).withDictionary();
            // With its last rows left out, the dictionary has entries that no row has.
            int size = 61 * Long.SIZE;
            coded.add(Batch.of(new BytesVector(all.type(), size, all.data(), all.offsets(), all.codes(), all.nulls())));
            plain.add(Batch.of(RandomColumns.vector(ValueType.STRING, rows.subList(0, size))));
        }
        assertThat(coded.finish().encode().toArray(JAVA_BYTE))
                .isEqualTo(plain.finish().encode().toArray(JAVA_BYTE));
    }

    @Test
    void aSortedColumnHasItsExactDistinctCount() {
        List<Value> rows = LongStream.range(0, 60_000)
                .<Value>mapToObj(i -> Value.of(i / 3 * 7))
                .toList();
        assertThat(summarize(ValueType.INTEGER, rows, 1000)
                        .column(0)
                        .estimates()
                        .distinct())
                .hasValue(20_000);
    }

    @Test
    void aNestedColumnGetsCounts() {
        Summary summary = stored(SummaryCollector.summarize(
                List.of(new Field("c", ValueType.OPAQUE)),
                Batch.of(ColumnVector.of(ValueType.OPAQUE, List.of(1), null, List.of(), null))));
        assertThat(summary.column(0).estimates().nullFraction()).hasValue(0.5);
        assertThat(summary.tally(0).facts().mayHaveValues()).isTrue();
        assertThat(summary.tally(0).facts().bounds()).isEmpty();
        assertThat(summary.tally(0).sorted()).isFalse();
    }

    @Test
    void aConstantIsSummarizedAsItsRowsWouldBe() {
        for (Value value : Arrays.asList(Value.of(2.5), NAN, null)) {
            for (int rows : new int[] {0, 5}) {
                assertThat(SummaryCollector.constant(ValueType.FLOAT, value, rows)
                                .tally())
                        .isEqualTo(summarize(ValueType.FLOAT, Collections.nCopies(rows, value), 2)
                                .tally(0));
            }
        }
    }

    private static void assertDescribes(Tally tally, List<Value> rows) {
        List<Value> values = rows.stream()
                .filter(value -> value != null && !value.equals(NAN))
                .sorted()
                .toList();
        assertThat(tally.values()).isEqualTo(values.size());
        assertThat(tally.nulls()).isEqualTo(Collections.frequency(rows, null));
        assertThat(tally.nans()).isEqualTo(Collections.frequency(rows, NAN));
        assertThat(tally.bounds().isPresent()).isEqualTo(!values.isEmpty());
        boolean sorted = Comparators.isInOrder(rows, NULLS_LAST);
        if (values.stream().anyMatch(value -> value instanceof Value.OfBytes(byte[] bytes) && bytes.length > 512)) {
            Bounds bounds = tally.bounds().orElseThrow();
            assertThat(values).allMatch(bounds::contains);
            assertThat(tally.type().fromJava(tally.type().toJava(bounds.min()))).contains(bounds.min());
            assertThat(tally.type().fromJava(tally.type().toJava(bounds.max()))).contains(bounds.max());
            assertThat(sorted || !tally.sorted()).isTrue();
        } else {
            tally.bounds()
                    .ifPresent(bounds -> assertThat(bounds).isEqualTo(new Bounds(values.getFirst(), values.getLast())));
            assertThat(tally.sorted()).isEqualTo(sorted);
        }
    }
}
