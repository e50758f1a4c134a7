package dev.reckon.engine.backend.calcite.operator;

import dev.reckon.engine.analyze.read.BatchCursor;
import dev.reckon.engine.backend.calcite.aggregate.Accumulator;
import dev.reckon.engine.backend.calcite.aggregate.Functions;
import dev.reckon.engine.backend.calcite.aggregate.Sketch;
import dev.reckon.engine.backend.calcite.scalar.Bindings;
import dev.reckon.engine.backend.calcite.scalar.ScalarCompiler;
import dev.reckon.engine.backend.calcite.value.Batches;
import dev.reckon.engine.backend.calcite.value.Order;
import dev.reckon.engine.backend.calcite.value.SketchDatums;
import dev.reckon.optimizer.sketch.SketchAggregate;
import dev.reckon.rules.plan.Plans;
import dev.reckon.stats.sketch.SketchBuilder;
import dev.reckon.stats.sketch.SketchException;
import dev.reckon.stats.vector.Batch;
import dev.reckon.stats.vector.ColumnVector;
import dev.reckon.stats.vector.LongVector;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.objects.ObjectArrays;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.ImmutableIntList;
import org.jspecify.annotations.Nullable;

/**
 * Builds sketches from another engine's vectors. Every thread takes batches into groups of its own, and those are
 * merged at the end. Rows are made only for the aggregate's other calls, if it has any.
 */
public final class VectorAggregate {
    private final List<Integer> keys;
    private final List<AggregateCall> calls;
    private final List<Supplier<Accumulator>> functions;
    private final ImmutableBitSet readFromRows;
    private final FlatRows flat;
    private final Exchanges exchanges;

    private VectorAggregate(Aggregate aggregate, FlatRows flat, ScalarCompiler scalars, Exchanges exchanges) {
        this.keys = List.copyOf(aggregate.getGroupSet().asList());
        this.calls = aggregate.getAggCallList();
        this.functions = calls.stream()
                .map(call -> Functions.of(Aggregates.invocation(call, scalars)))
                .toList();
        this.readFromRows = ImmutableBitSet.of(RelOptUtil.getAllFields2(
                ImmutableBitSet.of(),
                calls.stream().filter(call -> !takesVectors(call)).toList()));
        this.flat = flat;
        this.exchanges = exchanges;
    }

    /** Whether an aggregate can run this way, and gains by it. */
    public static boolean suits(Aggregate aggregate) {
        return aggregate.getGroupSets().size() == 1
                && aggregate.getAggCallList().stream().anyMatch(VectorAggregate::takesVectors)
                && aggregate.getAggCallList().stream().noneMatch(Aggregates::isGrouping)
                && Stream.concat(
                                aggregate.getGroupSet().asList().stream(),
                                aggregate.getAggCallList().stream()
                                        .filter(VectorAggregate::takesVectors)
                                        .map(call -> call.getArgList().getFirst()))
                        .noneMatch(field -> Plans.column(aggregate.getInput(), field)
                                .getType()
                                .isStruct());
    }

    /** An aggregate that {@link #suits}, of batches of its input's flat form. */
    public static Operator of(
            Aggregate aggregate,
            FlatRows flat,
            Supplier<BatchCursor> input,
            ScalarCompiler scalars,
            Exchanges exchanges) {
        VectorAggregate vectors = new VectorAggregate(aggregate, flat, scalars, exchanges);
        return _ -> List.of(RowCursor.deferred(() -> vectors.run(input)));
    }

    private static boolean takesVectors(AggregateCall call) {
        return call.getAggregation() instanceof SketchAggregate sketch
                && !sketch.merges()
                && !call.isDistinct()
                && call.distinctKeys == null
                && call.getCollation().getKeys().isEmpty();
    }

    /** A group is a row of its keys and then its states. */
    private List<Object[]> run(Supplier<BatchCursor> input) {
        Map<@Nullable Object, List<Object[]>> parts = new LinkedHashMap<>();
        var keyOf = Order.keyOf(ImmutableIntList.identity(keys.size()));
        Execution execution = exchanges.execution();
        try (BatchCursor batches = input.get();
                Execution.Watch _ = execution.watch(batches::cancel)) {
            Enumerable<Object[]> share = RowCursor.deferred(() -> new Worker().drain(batches));
            Operator threads = _ -> Collections.nCopies(execution.threads(), share);
            for (Object[] group : exchanges.rows(threads, Bindings.NONE).toList()) {
                parts.computeIfAbsent(keyOf.apply(group), _ -> new ArrayList<>(2))
                        .add(group);
            }
        }
        if (keys.isEmpty() && parts.isEmpty()) {
            parts.put(null, Collections.singletonList(newGroup(new Object[0])));
        }
        return List.copyOf(parts.values()).parallelStream().map(this::finish).toList();
    }

    private Object[] newGroup(Object[] key) {
        Object[] group = Arrays.copyOf(key, keys.size() + calls.size());
        for (int call = 0; call < calls.size(); call++) {
            group[keys.size() + call] = functions.get(call).get();
        }
        return group;
    }

    /** Results take the places of the states, which are far larger. */
    private Object[] finish(List<Object[]> parts) {
        exchanges.execution().check();
        Object[] group = parts.getFirst();
        for (int field = keys.size(); field < group.length; field++) {
            Accumulator state = (Accumulator) group[field];
            for (Object[] other : parts.subList(1, parts.size())) {
                state.merge((Accumulator) other[field]);
                other[field] = null;
            }
            group[field] = state.result();
        }
        return group;
    }

    /** One thread's groups. */
    private final class Worker {
        private final GroupNumbers numbers = new GroupNumbers(keys.size());
        private final List<Object[]> groups = new ArrayList<>();

        /** For each call, each group's state, and its builder if it takes vectors: a row then follows few pointers. */
        private final Accumulator[][] states = new Accumulator[calls.size()][0];

        private final SketchBuilder[][] builders = new SketchBuilder[calls.size()][0];

        private int[] groupOfRow = {};

        List<Object[]> drain(BatchCursor batches) {
            for (Batch batch = batches.nextCopy(); batch != null; batch = batches.nextCopy()) {
                exchanges.execution().check();
                findGroups(batch);
                Object[][] rows = null;
                for (int call = 0; call < calls.size(); call++) {
                    if (takesVectors(calls.get(call))) {
                        addVectors(call, batch);
                    } else {
                        rows = rows != null ? rows : flat.rows(batch, readFromRows::get);
                        addRows(call, batch, rows);
                    }
                }
            }
            return groups;
        }

        private void findGroups(Batch batch) {
            Batch key = new Batch(batch.size(), keys.stream().map(batch::column).toList());
            groupOfRow = IntArrays.grow(groupOfRow, batch.size(), 0);
            numbers.assign(key.columns(), batch.size(), groupOfRow);
            IntArrayList firstRows = new IntArrayList();
            for (int row = 0; row < batch.size(); row++) {
                if (groupOfRow[row] == groups.size() + firstRows.size()) {
                    firstRows.add(row);
                }
            }
            if (!firstRows.isEmpty()) {
                for (Object[] newKey : Batches.rows(key.select(firstRows.toIntArray()))) {
                    add(newGroup(newKey));
                }
            }
        }

        private void add(Object[] group) {
            for (int call = 0; call < calls.size(); call++) {
                Accumulator state = (Accumulator) group[keys.size() + call];
                if (state instanceof Sketch sketch) {
                    builders[call] = ObjectArrays.grow(builders[call], groups.size() + 1);
                    builders[call][groups.size()] = sketch.builder();
                }
                states[call] = ObjectArrays.grow(states[call], groups.size() + 1);
                states[call][groups.size()] = state;
            }
            groups.add(group);
        }

        private void addVectors(int call, Batch batch) {
            List<Integer> arguments = calls.get(call).getArgList();
            ColumnVector values = batch.column(arguments.getFirst());
            LongVector summands = arguments.size() > 1 ? (LongVector) batch.column(arguments.get(1)) : null;
            LongVector filter = filter(call, batch);
            try {
                for (int row = 0; row < batch.size(); row++) {
                    if (passes(filter, row)) {
                        long summand = summands == null || summands.isNull(row) ? 0 : summands.values()[row];
                        builders[call][groupOfRow[row]].add(values, row, summand);
                    }
                }
            } catch (SketchException e) {
                throw SketchDatums.failure(calls.get(call).getAggregation(), e);
            }
        }

        private void addRows(int call, Batch batch, Object[][] rows) {
            LongVector filter = filter(call, batch);
            for (int row = 0; row < rows.length; row++) {
                if (passes(filter, row)) {
                    states[call][groupOfRow[row]].add(rows[row]);
                }
            }
        }

        private @Nullable LongVector filter(int call, Batch batch) {
            return calls.get(call).hasFilter() ? (LongVector) batch.column(calls.get(call).filterArg) : null;
        }

        private static boolean passes(@Nullable LongVector filter, int row) {
            return filter == null || (!filter.isNull(row) && filter.values()[row] != 0);
        }
    }
}
