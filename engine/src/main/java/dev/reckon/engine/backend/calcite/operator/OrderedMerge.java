package dev.reckon.engine.backend.calcite.operator;

import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** The rows of sorted inputs, in one order. */
final class OrderedMerge extends RowCursor {
    private record Head(Object[] row, Input rest) {}

    private final List<Input> inputs;
    private final PriorityQueue<Head> heads;
    private boolean started;

    OrderedMerge(List<Input> inputs, Comparator<Object[]> order) {
        this.inputs = inputs;
        this.heads = new PriorityQueue<>(Comparator.comparing(Head::row, order));
    }

    @Override
    Object @Nullable [] fetch() {
        if (!started) {
            started = true;
            // Inputs that have threads of their own then work side by side.
            inputs.forEach(Input::open);
            inputs.forEach(this::advance);
        }
        Head first = heads.poll();
        if (first == null) {
            return null;
        }
        advance(first.rest);
        return first.row;
    }

    private void advance(Input input) {
        Object[] row = input.next();
        if (row != null) {
            heads.add(new Head(row, input));
        }
    }

    @Override
    public void close() {
        inputs.forEach(Input::close);
    }
}
