package dev.reckon.engine.backend.calcite.operator;

import dev.reckon.engine.backend.calcite.value.Order;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.Linq4j;
import org.apache.calcite.linq4j.function.EqualityComparer;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.sql.SqlKind;

/** UNION, INTERSECT and EXCEPT. */
public final class SetOperations {
    private static final EqualityComparer<Object[]> NOT_DISTINCT = new EqualityComparer<>() {
        @Override
        public boolean equal(Object[] a, Object[] b) {
            return Arrays.compare(a, b, Order::compare) == 0;
        }

        @Override
        public int hashCode(Object[] row) {
            return Objects.hashCode(Order.key(Arrays.asList(row)));
        }
    };

    private SetOperations() {}

    /** A set operation of inputs that all have its row type. UNION ALL keeps all their buckets. */
    public static Operator of(SetOp operation, List<Operator> inputs, Exchanges exchanges) {
        if (operation.kind == SqlKind.UNION && operation.all) {
            return outer -> inputs.stream()
                    .flatMap(input -> input.buckets(outer).stream())
                    .toList();
        }
        return outer -> List.of(RowCursor.deferred(() -> combine(
                operation,
                inputs.stream().map(input -> exchanges.rows(input, outer)).toList())));
    }

    private static Enumerable<Object[]> combine(SetOp operation, List<Enumerable<Object[]>> inputs) {
        if (operation.kind == SqlKind.UNION) {
            return Linq4j.concat(inputs).distinct(NOT_DISTINCT);
        }
        Enumerable<Object[]> result = inputs.getFirst();
        for (Enumerable<Object[]> next : inputs.subList(1, inputs.size())) {
            result = operation.kind == SqlKind.INTERSECT
                    ? result.intersect(next, NOT_DISTINCT, operation.all)
                    : result.except(next, NOT_DISTINCT, operation.all);
        }
        return result;
    }
}
