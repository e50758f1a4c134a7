package dev.reckon.stats.value;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckon.stats.RandomColumns;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ValueTypeTest {
    @Property(seed = "1", tries = 200)
    void valuesSurviveJavaAndText(@ForAll long seed) {
        Random random = new Random(seed);
        for (ValueType type : RandomColumns.TYPES) {
            Value value = RandomColumns.value(random, type, "");
            assertThat(type.fromJava(type.toJava(value))).contains(value);
            assertThat(type.parse(type.format(value))).contains(value);
        }
    }

    @Property(seed = "2", tries = 200)
    void positionsRiseWithValues(@ForAll long seed) {
        Random random = new Random(seed);
        for (ValueType type : RandomColumns.TYPES) {
            List<Value> values = Stream.generate(() -> RandomColumns.value(random, type, ""))
                    .filter(value -> !value.equals(Value.of(Double.NaN)))
                    .limit(6)
                    .sorted()
                    .toList();
            assertThat(values.subList(1, 5).stream()
                            .map(value -> type.position(values.getFirst(), value, values.getLast()))
                            .toList())
                    .isSorted()
                    .allMatch(position -> position >= 0 && position <= 1);
        }
    }

    @Test
    void digitsInStringsAreInterpolatedAsNumbers() {
        assertThat(ValueType.STRING.position(Value.of("id-0990"), Value.of("id-1000"), Value.of("id-1030")))
                .isBetween(0.249, 0.251);
    }

    @Test
    void stringsCompareByCodePointAndFloatsAsInSql() {
        assertThat(Value.of("\uFFFF").compareTo(Value.of("😀"))).isNegative();
        assertThat(Value.of(-0.0)).isEqualTo(Value.of(0.0));
        assertThat(Value.of(Double.NaN).compareTo(Value.of(Double.POSITIVE_INFINITY)))
                .isPositive();
    }

    @Test
    void wideDecimalsCompareAsNumbers() {
        ValueType type = ValueType.decimal(38, 2);
        assertThat(Stream.of("-1e30", "-1", "-0.01", "0", "2.55", "2.56", "1e30")
                        .map(text -> type.parse(text).orElseThrow())
                        .toList())
                .isSorted();
    }

    @Test
    void whatATypeCannotHoldIsNoValue() {
        assertThat(ValueType.INTEGER.fromJava(2.5)).isEmpty();
        assertThat(ValueType.INTEGER.fromJava(new BigDecimal("1e999999999"))).isEmpty();
        assertThat(ValueType.INTEGER.parse("9223372036854775808")).isEmpty();
        assertThat(ValueType.DATE.parse("yesterday")).isEmpty();
        assertThat(ValueType.TIMESTAMP.fromJava(LocalDateTime.of(2020, 1, 1, 0, 0, 0, 1)))
                .isEmpty();
    }
}
