package dev.reckon.stats;

import dev.reckon.stats.collect.SummaryCollector;
import dev.reckon.stats.summary.Field;
import dev.reckon.stats.summary.Summary;
import dev.reckon.stats.value.Value;
import dev.reckon.stats.value.ValueType;
import dev.reckon.stats.vector.Batch;
import dev.reckon.stats.vector.ColumnVector;
import dev.reckon.stats.vector.VectorBuilder;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Stream;

/** Columns of awkward values, as lists in which null is NULL, and their summaries. */
public final class RandomColumns {
    public static final List<ValueType> TYPES = List.of(
            ValueType.BOOLEAN,
            ValueType.INTEGER,
            ValueType.decimal(12, 2),
            ValueType.decimal(38, 4),
            ValueType.FLOAT,
            ValueType.DATE,
            ValueType.TIME,
            ValueType.TIMESTAMP,
            ValueType.STRING,
            ValueType.BINARY,
            ValueType.UUID);
    public static final Comparator<Value> NULLS_LAST = Comparator.nullsLast(Comparator.naturalOrder());

    private static final double[] FLOATS = {
        Double.NaN, -0.0, 0.0, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, Double.MAX_VALUE, -Double.MAX_VALUE
    };
    private static final long[] LONGS = {Long.MIN_VALUE, Long.MAX_VALUE, 0, -1};
    private static final int[] LETTERS = {0, 'a', 'b', 0x7F, 0xE9, 0xD7FF, 0xFFFF, 0x1F600, Character.MAX_CODE_POINT};
    private static final List<String> PREFIXES = List.of("", "", "abcdefg", "https://example.com/", "é".repeat(255));

    private RandomColumns() {}

    /** Rows drawn from a pool of so many values, with no NULLs, some or nothing else; sorted one time in three. */
    public static List<Value> column(Random random, ValueType type, int rows, int poolSize) {
        String prefix = PREFIXES.get(random.nextInt(PREFIXES.size()));
        List<Value> pool = Stream.generate(() -> value(random, type, prefix))
                .limit(poolSize)
                .toList();
        double nullShare = new double[] {0, 0, 0.01, 0.5, 1}[random.nextInt(5)];
        List<Value> column = new ArrayList<>();
        for (int row = 0; row < rows; row++) {
            column.add(random.nextDouble() < nullShare ? null : pool.get(random.nextInt(poolSize)));
        }
        if (random.nextInt(3) == 0) {
            column.sort(NULLS_LAST);
        }
        return column;
    }

    public static Value value(Random random, ValueType type, String prefix) {
        boolean extreme = random.nextInt(20) == 0;
        return switch (type.kind()) {
            case BOOLEAN -> Value.of((long) random.nextInt(2));
            case INTEGER -> Value.of(extreme ? LONGS[random.nextInt(LONGS.length)] : random.nextInt());
            case DECIMAL, DATE -> Value.of(random.nextLong(-700_000, 2_000_000));
            case TIME -> Value.of(random.nextLong(86_400_000_000L));
            case TIMESTAMP -> Value.of(random.nextLong() >> 8);
            case FLOAT -> Value.of(extreme ? FLOATS[random.nextInt(FLOATS.length)] : random.nextGaussian());
            case STRING -> Value.of((random.nextInt(500) == 0 ? "" : prefix) + letters(random));
            case BINARY -> Value.of(bytes(random, extreme ? 600 : random.nextInt(10), extreme));
            case UUID ->
                type.fromJava(new UUID(random.nextLong(), random.nextLong())).orElseThrow();
            case WIDE_DECIMAL ->
                type.fromDecimal(new BigDecimal(
                                new BigInteger(bytes(random, 1 + random.nextInt(15), false)), type.scale()))
                        .orElseThrow();
            case OPAQUE -> throw new IllegalArgumentException();
        };
    }

    public static ColumnVector vector(ValueType type, List<Value> rows) {
        VectorBuilder builder = new VectorBuilder(type);
        rows.forEach(builder::add);
        return builder.build();
    }

    /** The summary of a table whose one column is named c. */
    public static Summary summarize(ValueType type, List<Value> rows, int batchSize) {
        SummaryCollector collector = new SummaryCollector(List.of(new Field("c", type)));
        for (int start = 0; start < rows.size(); start += batchSize) {
            collector.add(Batch.of(vector(type, rows.subList(start, Math.min(rows.size(), start + batchSize)))));
        }
        return collector.finish();
    }

    public static Summary stored(Summary summary) {
        return Summary.wrap(summary.fields(), summary.encode());
    }

    private static String letters(Random random) {
        StringBuilder text = new StringBuilder();
        random.ints(random.nextInt(10), 0, LETTERS.length).forEach(letter -> text.appendCodePoint(LETTERS[letter]));
        return text.toString();
    }

    private static byte[] bytes(Random random, int length, boolean high) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        for (int i = 0; high && i < length - random.nextInt(200); i++) {
            bytes[i] = -1;
        }
        return bytes;
    }
}
