package dev.reckon.engine.backend.calcite.operator;

import dev.reckon.engine.backend.calcite.aggregate.Accumulator;
import dev.reckon.engine.backend.calcite.aggregate.Functions;
import dev.reckon.engine.backend.calcite.aggregate.Invocation;
import dev.reckon.engine.backend.calcite.operator.Frames.Frame;
import dev.reckon.engine.backend.calcite.value.Casts;
import dev.reckon.engine.error.ReckonException;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/** The value of a window function at each position of a partition. Positions are asked for in order. */
record WindowFunction(RexOver call) {
    IntFunction<@Nullable Object> over(WindowPartition rows, IntFunction<Frame> frames) {
        int size = rows.size();
        return switch (call.getKind()) {
            case ROW_NUMBER -> i -> i + 1L;
            case RANK -> i -> rows.peersStart(i) + 1L;
            case DENSE_RANK -> i -> rows.peerGroup(i) + 1L;
            case PERCENT_RANK -> i -> (double) rows.peersStart(i) / Math.max(1, size - 1);
            case CUME_DIST -> i -> (double) rows.peersEnd(i) / size;
            case NTILE -> i -> tile(i, size, positive(rows.get(i).arguments()[0]));
            case LEAD, LAG -> i -> neighbour(rows, i);
            case FIRST_VALUE -> i -> nth(rows, frames.apply(i).positions(), 1, null);
            case LAST_VALUE -> i -> nth(rows, frames.apply(i).positionsFromLast(), 1, null);
            case NTH_VALUE ->
                i -> nth(rows, frames.apply(i).positions(), positive(rows.get(i).arguments()[1]), null);
            default -> new Aggregation(rows, frames, aggregate());
        };
    }

    private Supplier<Accumulator> aggregate() {
        List<Integer> arguments =
                IntStream.range(0, call.operands.size()).boxed().toList();
        return Functions.of(new Invocation(
                call.getAggOperator(),
                call.getType(),
                arguments,
                List.of(),
                call.isDistinct() ? arguments : List.of(),
                List.of(),
                call.ignoreNulls()));
    }

    private long positive(@Nullable Object argument) {
        if (argument instanceof Number number && number.longValue() > 0) {
            return number.longValue();
        }
        throw new ReckonException("The count of " + call.op.getName() + " must be above 0");
    }

    /** The first tiles have one row more than the rest. */
    private static long tile(int position, int size, long tiles) {
        long small = size / tiles;
        long inLarge = size % tiles * (small + 1);
        return 1 + (position < inLarge ? position / (small + 1) : size % tiles + (position - inLarge) / small);
    }

    private @Nullable Object neighbour(WindowPartition rows, int position) {
        Object[] arguments = rows.get(position).arguments();
        if (!((arguments.length > 1 ? arguments[1] : (Object) 1L) instanceof Number offset)) {
            return null;
        }
        if (offset.longValue() == 0) {
            return arguments[0];
        }
        int step = (call.getKind() == SqlKind.LEAD ? 1 : -1) * Long.signum(offset.longValue());
        Object fallback = arguments.length > 2
                ? Casts.cast(arguments[2], call.operands.get(2).getType(), call.getType())
                : null;
        IntStream onwards = IntStream.iterate(position + step, i -> i >= 0 && i < rows.size(), i -> i + step);
        return nth(rows, onwards, Math.abs(offset.longValue()), fallback);
    }

    private @Nullable Object nth(WindowPartition rows, IntStream positions, long n, @Nullable Object fallback) {
        int found = positions
                .filter(i -> !call.ignoreNulls() || rows.get(i).arguments()[0] != null)
                .skip(n - 1)
                .findFirst()
                .orElse(-1);
        return found < 0 ? fallback : rows.get(found).arguments()[0];
    }

    /** An aggregate of each frame. While frames only grow at their end, one state takes each row once. */
    private static final class Aggregation implements IntFunction<@Nullable Object> {
        private final WindowPartition rows;
        private final IntFunction<Frame> frames;
        private final Supplier<Accumulator> function;
        private Accumulator state;
        private Frame taken = new Frame(0, 0, 0, 0, -1);
        private @Nullable Object result;

        Aggregation(WindowPartition rows, IntFunction<Frame> frames, Supplier<Accumulator> function) {
            this.rows = rows;
            this.frames = frames;
            this.function = function;
            this.state = function.get();
            this.result = state.result();
        }

        @Override
        public @Nullable Object apply(int position) {
            Frame frame = frames.apply(position);
            if (!frame.equals(taken)) {
                boolean grows = frame.isWhole()
                        && taken.isWhole()
                        && frame.start() == taken.start()
                        && frame.end() > taken.end();
                state = grows ? state : function.get();
                (grows ? IntStream.range(taken.end(), frame.end()) : frame.positions())
                        .forEach(i -> state.add(rows.get(i).arguments()));
                result = state.result();
                taken = frame;
            }
            return result;
        }
    }
}
