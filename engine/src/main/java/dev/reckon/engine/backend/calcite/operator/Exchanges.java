package dev.reckon.engine.backend.calcite.operator;

import com.google.common.base.Suppliers;
import dev.reckon.engine.backend.calcite.scalar.Bindings;
import dev.reckon.engine.backend.calcite.value.BucketHash;
import dev.reckon.engine.backend.calcite.value.Order;
import dev.reckon.optimizer.rel.Movement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.Linq4j;
import org.apache.calcite.rel.RelFieldCollation;

/** Moves rows between buckets. All workers are threads here, so a broadcast is one copy that they share. */
public record Exchanges(Execution execution) {
    /** An exchange of a plan. */
    public Operator move(Operator input, Movement movement) {
        return switch (movement) {
            case Movement.Broadcast _ -> gather(input);
            case Movement.Combine(int buckets, var order) -> outer -> combine(input.buckets(outer), buckets, order);
            case Movement.Repartition(var keys, var bucketing) ->
                repartition(input, BucketHash.bucketOf(keys, bucketing), bucketing.count());
        };
    }

    /** All of an operator's rows as one bucket. If it has only one, they stay in order. */
    public Operator gather(Operator input) {
        return outer -> List.of(rows(input, outer));
    }

    /** The one bucket of {@link #gather}. */
    public Enumerable<Object[]> rows(Operator input, Bindings outer) {
        return together(input.buckets(outer));
    }

    /** An operator that reads no outer row, run at most once however often it is read. */
    public Operator once(Operator input) {
        Supplier<List<Supplier<List<Object[]>>>> kept = Suppliers.memoize(() -> input.buckets(Bindings.NONE).stream()
                .<Supplier<List<Object[]>>>map(bucket -> Suppliers.memoize(bucket::toList))
                .toList());
        return _ -> kept.get().stream().map(RowCursor::deferred).toList();
    }

    private Enumerable<Object[]> together(List<Enumerable<Object[]>> buckets) {
        return buckets.size() == 1
                ? buckets.getFirst()
                : RowCursor.enumerable(() -> new Gather(buckets, execution.threads()));
    }

    private List<Enumerable<Object[]>> combine(
            List<Enumerable<Object[]>> buckets, int count, List<RelFieldCollation> order) {
        List<Enumerable<Object[]>> combined = new ArrayList<>();
        for (int target = 0; target < count; target++) {
            List<Enumerable<Object[]>> parts = IntStream.iterate(target, i -> i < buckets.size(), i -> i + count)
                    .mapToObj(buckets::get)
                    .toList();
            if (order.isEmpty()) {
                combined.add(count == 1 ? together(parts) : Linq4j.concat(parts));
            } else {
                combined.add(
                        merged(count == 1 ? parts.stream().map(Exchanges::ahead).toList() : parts, order));
            }
        }
        return combined;
    }

    private static Enumerable<Object[]> merged(List<Enumerable<Object[]>> parts, List<RelFieldCollation> order) {
        return RowCursor.enumerable(
                () -> new OrderedMerge(parts.stream().map(Input::new).toList(), Order.ofRows(order)));
    }

    /** A bucket that a thread of its own works on. */
    private static Enumerable<Object[]> ahead(Enumerable<Object[]> bucket) {
        return RowCursor.enumerable(() -> new Gather(List.of(bucket), 1));
    }

    private Operator repartition(Operator input, ToIntFunction<Object[]> bucketOf, int count) {
        return outer -> {
            Supplier<List<List<Object[]>>> dealt = Suppliers.memoize(() -> {
                List<List<Object[]>> buckets = Stream.<List<Object[]>>generate(ArrayList::new)
                        .limit(count)
                        .toList();
                try (Input rows = new Input(rows(input, outer))) {
                    for (Object[] row = rows.next(); row != null; row = rows.next()) {
                        buckets.get(bucketOf.applyAsInt(row)).add(row);
                    }
                }
                return buckets;
            });
            return IntStream.range(0, count)
                    .mapToObj(bucket -> RowCursor.deferred(() -> dealt.get().get(bucket)))
                    .toList();
        };
    }
}
