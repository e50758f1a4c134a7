package dev.reckon.engine.backend.calcite.aggregate;

import dev.reckon.engine.backend.calcite.value.SketchDatums;
import dev.reckon.optimizer.sketch.SketchAggregate;
import dev.reckon.stats.sketch.SketchBuilder;
import dev.reckon.stats.sketch.SketchException;
import java.util.List;
import org.apache.calcite.avatica.util.ByteString;
import org.jspecify.annotations.Nullable;

/** The sketch of a field's values, or of its sketches. */
public final class Sketch implements Accumulator {
    private static final int NO_FIELD = -1;

    private final SketchAggregate function;
    private final int valueField;
    private final int summandField;
    private final SketchBuilder builder;

    Sketch(SketchAggregate function, List<Integer> arguments) {
        this.function = function;
        this.valueField = arguments.getFirst();
        this.summandField = arguments.size() > 1 ? arguments.get(1) : NO_FIELD;
        this.builder = function.type().newBuilder();
    }

    /** For those who have vectors rather than rows. */
    public SketchBuilder builder() {
        return builder;
    }

    @Override
    public void add(Object[] row) {
        Object value = row[valueField];
        if (value == null) {
            return;
        }
        try {
            if (function.merges()) {
                builder.merge(SketchDatums.view(value));
            } else {
                builder.add(
                        value instanceof ByteString bytes ? bytes.getBytes() : value,
                        summandField != NO_FIELD && row[summandField] instanceof Long summand ? summand : 0);
            }
        } catch (SketchException e) {
            throw SketchDatums.failure(function, e);
        }
    }

    @Override
    public void merge(Accumulator other) {
        builder.merge(((Sketch) other).builder);
    }

    @Override
    public @Nullable Object result() {
        try {
            byte[] bytes = builder.toBytes();
            return bytes == null ? null : new ByteString(bytes);
        } catch (SketchException e) {
            throw SketchDatums.failure(function, e);
        }
    }
}
