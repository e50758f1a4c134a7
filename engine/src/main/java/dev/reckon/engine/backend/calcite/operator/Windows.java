package dev.reckon.engine.backend.calcite.operator;

import dev.reckon.engine.backend.calcite.scalar.Bindings;
import dev.reckon.engine.backend.calcite.scalar.Scalar;
import dev.reckon.engine.backend.calcite.scalar.ScalarCompiler;
import dev.reckon.engine.backend.calcite.value.Order;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexFieldCollation;
import org.apache.calcite.rex.RexOver;
import org.jspecify.annotations.Nullable;

/** Adds the value of one window function to each row. */
public final class Windows {
    private final List<Scalar> partitionKeys;
    private final List<Scalar> orderKeys;
    private final List<Scalar> arguments;
    private final Comparator<Object[]> order;
    private final Frames frames;
    private final WindowFunction function;
    private final Execution execution;

    /** A row of the input, with what the window computes of it. */
    record Member(Object[] row, Object[] sortKey, Object[] arguments) {}

    private Windows(RexOver over, ScalarCompiler scalars, RexBuilder rex, Execution execution) {
        List<RexFieldCollation> keys = over.getWindow().orderKeys;
        List<RelFieldCollation> collation = new ArrayList<>();
        keys.forEach(key ->
                collation.add(new RelFieldCollation(collation.size(), key.getDirection(), key.getNullDirection())));
        this.partitionKeys = scalars.compile(over.getWindow().partitionKeys);
        this.orderKeys = scalars.compile(keys.stream().map(key -> key.left).toList());
        this.arguments = scalars.compile(over.operands);
        this.order = Order.ofRows(collation);
        this.frames = new Frames(over.getWindow(), collation, scalars, rex);
        this.function = new WindowFunction(over);
        this.execution = execution;
    }

    /** Each bucket's rows with one more field, which is last. */
    public static Operator append(
            Operator input, RexOver over, ScalarCompiler scalars, RexBuilder rex, Execution execution) {
        Windows window = new Windows(over, scalars, rex, execution);
        return input.eachBucket((bucket, outer) -> RowCursor.deferred(() -> window.compute(bucket.toList(), outer)));
    }

    private List<Object[]> compute(List<Object[]> input, Bindings outer) {
        List<Object[]> output = new ArrayList<>(input.size());
        Map<@Nullable Object, List<Member>> partitions = new LinkedHashMap<>();
        for (Object[] row : input) {
            output.add(Arrays.copyOf(row, row.length + 1));
            partitions
                    .computeIfAbsent(
                            Order.key(Arrays.asList(Scalar.evaluateAll(partitionKeys, row, outer))),
                            _ -> new ArrayList<>())
                    .add(new Member(
                            output.getLast(),
                            Scalar.evaluateAll(orderKeys, row, outer),
                            Scalar.evaluateAll(arguments, row, outer)));
        }
        for (List<Member> members : partitions.values()) {
            members.sort(Comparator.comparing(Member::sortKey, order));
            WindowPartition partition = new WindowPartition(members, order);
            var values = function.over(partition, position -> frames.of(partition, position, outer));
            for (int position = 0; position < members.size(); position++) {
                execution.check();
                Object[] row = members.get(position).row();
                row[row.length - 1] = values.apply(position);
            }
        }
        return output;
    }
}
