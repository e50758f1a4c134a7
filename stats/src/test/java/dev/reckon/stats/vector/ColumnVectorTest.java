package dev.reckon.stats.vector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckon.stats.RandomColumns;
import dev.reckon.stats.value.Value;
import dev.reckon.stats.value.ValueType;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;

class ColumnVectorTest {
    @Property(seed = "1", tries = 30)
    void aVectorHoldsItsRowsAndHashesThemByValue(@ForAll long seed) {
        Random random = new Random(seed);
        for (ValueType type : RandomColumns.TYPES) {
            List<Value> rows = RandomColumns.column(random, type, random.nextInt(150), 20);
            ColumnVector plain = RandomColumns.vector(type, rows);
            ColumnVector vector = plain instanceof BytesVector bytes ? bytes.withDictionary() : plain;
            long[] hashes = new long[rows.size()];
            vector.hashAll(hashes);
            assertThat(IntStream.range(0, vector.size()).mapToObj(vector::value))
                    .containsExactlyElementsOf(rows);
            assertThat(IntStream.range(0, vector.size()).filter(row -> !vector.isNull(row)))
                    .allMatch(row -> hashes[row] == plain.hash(row) && hashes[row] == Hashes.of(type, rows.get(row)));
        }
    }

    @Property(seed = "2")
    void equalNumbersHashAlike(@ForAll @LongRange(min = -99_999_999_999L, max = 99_999_999_999L) long number) {
        assertThat(List.of(
                        ValueType.decimal(18, 0), ValueType.decimal(18, 7), ValueType.decimal(38, 3), ValueType.FLOAT))
                .allMatch(type -> hash(type, number) == hash(ValueType.INTEGER, number));
        BigDecimal fraction = BigDecimal.valueOf(number, 2);
        assertThat(hash(ValueType.decimal(18, 2), fraction)).isEqualTo(hash(ValueType.decimal(18, 5), fraction));
    }

    @Test
    void similarStringsHashApart() {
        Object[] strings = IntStream.range(0, 40_000)
                .mapToObj(i -> "\0".repeat(i % 20) + i / 20)
                .toArray();
        long[] hashes = new long[strings.length];
        ColumnVector.of(ValueType.STRING, strings).hashAll(hashes);
        assertThat(Arrays.stream(hashes).distinct().count()).isEqualTo(strings.length);
    }

    private static long hash(ValueType type, Object value) {
        return ColumnVector.of(type, value).hash(0);
    }
}
