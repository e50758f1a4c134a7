package dev.reckon.engine.backend.calcite.operator;

import dev.reckon.engine.backend.calcite.aggregate.Accumulator;
import dev.reckon.engine.backend.calcite.aggregate.Functions;
import dev.reckon.engine.backend.calcite.aggregate.Invocation;
import dev.reckon.engine.backend.calcite.scalar.Bindings;
import dev.reckon.engine.backend.calcite.scalar.Scalar;
import dev.reckon.engine.backend.calcite.scalar.ScalarCompiler;
import dev.reckon.engine.backend.calcite.value.Order;
import dev.reckon.optimizer.rel.PhysicalAggregate;
import dev.reckon.optimizer.rel.PhysicalAggregate.Step;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Runs an aggregate: in hash tables or as its groups stream by, and whole or as one half of a split. */
public final class Aggregates {
    private final Aggregate aggregate;
    private final Step step;
    private final int[] keys;
    private final int[] filters;

    /** Null for GROUPING, and in a final step, which starts from the first state that it meets. */
    private final List<@Nullable Supplier<Accumulator>> functions = new ArrayList<>();

    private Aggregates(Aggregate aggregate, ScalarCompiler scalars) {
        this.aggregate = aggregate;
        this.step = aggregate instanceof PhysicalAggregate physical ? physical.step() : Step.COMPLETE;
        this.keys = aggregate.getGroupSet().toArray();
        this.filters = aggregate.getAggCallList().stream()
                .mapToInt(call -> call.filterArg)
                .toArray();
        for (AggregateCall call : aggregate.getAggCallList()) {
            functions.add(step == Step.FINAL || isGrouping(call) ? null : Functions.of(invocation(call, scalars)));
        }
    }

    /** An aggregate of a compiled input. */
    public static Operator of(Aggregate aggregate, Operator input, ScalarCompiler scalars, Exchanges exchanges) {
        Aggregates aggregates = new Aggregates(aggregate, scalars);
        boolean byBucket = aggregate instanceof PhysicalAggregate physical && physical.isByBucket();
        boolean streaming = aggregate instanceof PhysicalAggregate physical && physical.isStreaming();
        return (byBucket ? input : exchanges.gather(input))
                .eachBucket((bucket, _) -> streaming
                        ? RowCursor.enumerable(() -> aggregates.new Streaming(new Input(bucket)))
                        : RowCursor.deferred(() -> aggregates.hashed(bucket)));
    }

    static boolean isGrouping(AggregateCall call) {
        return call.getAggregation().getKind() == SqlKind.GROUPING
                || call.getAggregation().getKind() == SqlKind.GROUP_ID;
    }

    static Invocation invocation(AggregateCall call, ScalarCompiler scalars) {
        Object[] constants = Scalar.evaluateAll(scalars.compile(call.rexList), new Object[0], Bindings.NONE);
        List<Integer> distinctOn = call.isDistinct()
                ? call.getArgList()
                : call.distinctKeys == null ? List.of() : call.distinctKeys.asList();
        return new Invocation(
                call.getAggregation(),
                call.getType(),
                call.getArgList(),
                Arrays.asList(constants),
                distinctOn,
                call.getCollation().getFieldCollations(),
                call.ignoreNulls());
    }

    private List<Object[]> hashed(Enumerable<Object[]> bucket) {
        List<GroupingSet> sets =
                aggregate.getGroupSets().stream().map(GroupingSet::new).toList();
        try (Input input = new Input(bucket)) {
            for (Object[] row = input.next(); row != null; row = input.next()) {
                for (int i = 0; i < sets.size(); i++) {
                    sets.get(i).groupOf(row).add(row);
                }
            }
        }
        List<Object[]> results = new ArrayList<>();
        sets.forEach(set -> set.groups.values().forEach(group -> results.add(group.result(set.fields))));
        return results;
    }

    /** The groups of one grouping set. */
    private final class GroupingSet {
        final ImmutableBitSet fields;
        final Function<Object[], @Nullable Object> keyOf;
        final Map<@Nullable Object, Group> groups = new LinkedHashMap<>();

        /** With no keys there is one group, even of no rows. */
        final @Nullable Group only;

        GroupingSet(ImmutableBitSet fields) {
            this.fields = fields;
            this.keyOf = Order.keyOf(fields.asList());
            this.only = fields.isEmpty() ? new Group(new Object[0]) : null;
            if (only != null) {
                groups.put(null, only);
            }
        }

        Group groupOf(Object[] row) {
            if (only != null) {
                return only;
            }
            Object key = keyOf.apply(row);
            Group group = groups.get(key);
            if (group == null) {
                group = new Group(row);
                groups.put(key, group);
            }
            return group;
        }
    }

    private final class Group {
        final Object[] first;
        final Accumulator[] states = new Accumulator[filters.length];

        Group(Object[] first) {
            this.first = first;
            for (int call = 0; call < states.length; call++) {
                Supplier<Accumulator> function = functions.get(call);
                states[call] = function == null ? null : function.get();
            }
        }

        void add(Object[] row) {
            for (int call = 0; call < states.length; call++) {
                if (step == Step.FINAL) {
                    merge(call, (Accumulator) row[keys.length + call]);
                } else if (states[call] != null && (filters[call] < 0 || Boolean.TRUE.equals(row[filters[call]]))) {
                    states[call].add(row);
                }
            }
        }

        void merge(int call, Accumulator state) {
            if (states[call] == null) {
                states[call] = state;
            } else {
                states[call].merge(state);
            }
        }

        Object[] result(ImmutableBitSet groupedBy) {
            Object[] result = new Object[keys.length + states.length];
            for (int key = 0; key < keys.length; key++) {
                result[key] = groupedBy.get(keys[key]) ? first[keys[key]] : null;
            }
            for (int call = 0; call < states.length; call++) {
                Accumulator state = states[call];
                result[keys.length + call] =
                        state == null ? grouping(call, groupedBy) : step == Step.PARTIAL ? state : state.result();
            }
            return result;
        }

        /** A bit for each argument, set if it is not grouped by. */
        Object grouping(int call, ImmutableBitSet groupedBy) {
            long bits = 0;
            for (int field : aggregate.getAggCallList().get(call).getArgList()) {
                bits = bits << 1 | (groupedBy.get(field) ? 0 : 1);
            }
            return bits;
        }
    }

    /** Returns each group when the first row of the next arrives. */
    private final class Streaming extends RowCursor {
        private final Input input;
        private Object @Nullable [] ahead;

        Streaming(Input input) {
            this.input = input;
        }

        @Override
        Object @Nullable [] fetch() {
            Object[] row = ahead != null ? ahead : input.next();
            if (row == null) {
                return null;
            }
            Group group = new Group(row);
            do {
                group.add(row);
                row = input.next();
            } while (row != null && sameGroup(group.first, row));
            ahead = row;
            return group.result(aggregate.getGroupSet());
        }

        private boolean sameGroup(Object[] a, Object[] b) {
            for (int key : keys) {
                if (Order.compare(a[key], b[key]) != 0) {
                    return false;
                }
            }
            return true;
        }

        @Override
        public void close() {
            input.close();
        }
    }
}
