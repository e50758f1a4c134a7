package dev.reckon.stats.linked;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.reckon.stats.Keys;
import dev.reckon.stats.TableEstimates;
import dev.reckon.stats.TableName;
import dev.reckon.stats.collect.SummaryCollector;
import dev.reckon.stats.linked.gather.Pass;
import dev.reckon.stats.linked.gather.RowCollector;
import dev.reckon.stats.linked.gather.SampleSource;
import dev.reckon.stats.summary.Field;
import dev.reckon.stats.summary.TableSummary;
import dev.reckon.stats.value.ValueType;
import dev.reckon.stats.vector.Batch;
import dev.reckon.stats.vector.ColumnVector;
import dev.reckon.stats.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table whose values are functions of the row's number, and which notes what is read of it. */
final class MemoryTable implements SampleSource {
    final Set<String> partitionsRead = new TreeSet<>();
    int collectors = 1;
    int batchRows = 4096;

    private final TableName name;
    private final List<Field> fields = new ArrayList<>();
    private final Map<String, IntFunction<@Nullable Object>> values = new LinkedHashMap<>();
    private final Map<String, Span> partitions = new TreeMap<>();
    private final List<List<String>> unique = new ArrayList<>();
    private final List<Keys.Foreign> foreign = new ArrayList<>();
    private @Nullable TableEstimates estimates;

    private record Span(int from, int to) {}

    MemoryTable(String name, int rows) {
        this.name = TableName.of(name);
        partitions.put("first", new Span(0, rows));
    }

    MemoryTable numbers(String column, IntFunction<@Nullable Object> value) {
        return column(column, ValueType.INTEGER, value);
    }

    MemoryTable column(String column, ValueType type, IntFunction<@Nullable Object> value) {
        fields.add(new Field(column, type));
        values.put(column, value);
        return this;
    }

    MemoryTable unique(String... columns) {
        unique.add(List.of(columns));
        return this;
    }

    MemoryTable refers(List<String> columns, String parent, List<String> parentColumns) {
        foreign.add(new Keys.Foreign(columns, TableName.of(parent), parentColumns));
        return this;
    }

    /** Adds or replaces a partition. */
    void put(String partition, int from, int to) {
        partitions.put(partition, new Span(from, to));
        estimates = null;
    }

    /** A column's values in the whole table. */
    Stream<@Nullable Object> all(String column) {
        return partitions.values().stream()
                .flatMap(span -> IntStream.range(span.from, span.to).mapToObj(values.get(column)));
    }

    @Override
    public TableName name() {
        return name;
    }

    @Override
    public TableEstimates estimates() {
        if (estimates == null) {
            TableEstimates found = TableSummary.of(Maps.transformValues(
                            partitions,
                            span -> SummaryCollector.summarize(fields, batch(List.copyOf(values.keySet()), span))))
                    .statistics(Optional.empty())
                    .estimates();
            estimates = new TableEstimates(
                    found.rows(), found.bytes(), found.columns(), new Keys(unique, foreign), found.origin());
        }
        return estimates;
    }

    @Override
    public Map<String, String> partitions() {
        return Maps.transformValues(partitions, Span::toString);
    }

    @Override
    public <C extends RowCollector> C read(List<String> chosen, List<String> columns, Pass<C> pass) {
        partitionsRead.addAll(chosen);
        List<C> all = Stream.generate(pass::newCollector).limit(collectors).toList();
        int turn = 0;
        for (var partition : Maps.filterKeys(partitions, chosen::contains).entrySet()) {
            Span span = partition.getValue();
            for (int from = span.from; from < span.to; from += batchRows) {
                Batch batch = batch(columns, new Span(from, Math.min(span.to, from + batchRows)));
                all.get(turn++ % collectors).add(batch, partition.getKey(), from - span.from);
            }
        }
        return pass.merge(Lists.transform(all.reversed(), RowCollector::encode));
    }

    private ColumnVector vector(Field field, Span span) {
        VectorBuilder builder = new VectorBuilder(field.type());
        IntStream.range(span.from, span.to).mapToObj(values.get(field.name())).forEach(value -> {
            if (value instanceof Integer number) {
                builder.addLong(number);
            } else {
                builder.addJava(value);
            }
        });
        return builder.build();
    }

    private Batch batch(List<String> columns, Span span) {
        List<ColumnVector> vectors = columns.stream()
                .flatMap(column -> fields.stream().filter(field -> field.name().equals(column)))
                .map(field -> vector(field, span))
                .toList();
        return new Batch(span.to - span.from, vectors);
    }
}
