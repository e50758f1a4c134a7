package dev.reckon.spark.sketch;

import dev.reckon.stats.sketch.SketchBuilder;
import dev.reckon.stats.sketch.SketchFamily;
import dev.reckon.stats.sketch.SketchType;
import java.io.Externalizable;
import java.io.IOException;
import java.io.ObjectInput;
import java.io.ObjectOutput;
import java.lang.foreign.MemorySegment;
import java.util.Objects;
import org.apache.spark.sql.Encoder;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.expressions.Aggregator;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Builds a sketch from rows of a value, a summand, the family's ordinal and the size. Each task builds its own, and only
 * their compact bytes are shuffled.
 */
final class SketchAggregator extends Aggregator<Row, SketchAggregator.State, byte @Nullable []> {
    private static final long serialVersionUID = 1;

    private final SketchInput input;

    SketchAggregator(SketchInput input) {
        this.input = input;
    }

    Encoder<Row> inputEncoder() {
        return Encoders.row(new StructType()
                .add("value", input.type())
                .add("summand", DataTypes.LongType)
                .add("family", DataTypes.IntegerType)
                .add("size", DataTypes.IntegerType));
    }

    @Override
    public State zero() {
        return new State();
    }

    @Override
    public State reduce(State state, Row row) {
        if (!row.isNullAt(0)) {
            long summand = row.isNullAt(1) ? 0 : row.getLong(1);
            SketchBuilder sketch = state.sketch(row.getInt(2), row.getInt(3));
            SketchFunctions.naming(() -> state.name(input == SketchInput.SKETCHES), () -> {
                input.add(row.get(0), summand, sketch);
                return sketch;
            });
        }
        return state;
    }

    @Override
    public State merge(State state, State other) {
        state.merge(other.family, other.size, other.bytes());
        return state;
    }

    @Override
    public byte @Nullable [] finish(State state) {
        return state.bytes();
    }

    @Override
    public Encoder<State> bufferEncoder() {
        return Encoders.javaSerialization(State.class);
    }

    @Override
    public Encoder<byte @Nullable []> outputEncoder() {
        return Encoders.BINARY();
    }

    /** One group's sketch, which learns its type from its first value. Spark needs the class to be public. */
    public static final class State implements Externalizable {
        private static final long serialVersionUID = 1;

        private int family;
        private int size;
        private transient @Nullable SketchBuilder sketch;
        private byte @Nullable [] received;

        /** For serialization. */
        public State() {}

        private SketchBuilder sketch(int ofFamily, int ofSize) {
            if (sketch == null) {
                family = ofFamily;
                size = ofSize;
                sketch = new SketchType(SketchFamily.values()[family], size).newBuilder();
                merge(family, size, received);
                received = null;
            }
            return Objects.requireNonNull(sketch);
        }

        private void merge(int ofFamily, int ofSize, byte @Nullable [] bytes) {
            if (bytes != null) {
                sketch(ofFamily, ofSize).merge(MemorySegment.ofArray(bytes));
            }
        }

        private byte @Nullable [] bytes() {
            return sketch == null
                    ? received
                    : SketchFunctions.<byte @Nullable []>naming(() -> name(false), sketch::toBytes);
        }

        private String name(boolean merges) {
            return SketchFamily.values()[family] + (merges ? "_merge" : "_sketch");
        }

        @Override
        public void writeExternal(ObjectOutput out) throws IOException {
            byte[] bytes = Objects.requireNonNullElse(bytes(), new byte[0]);
            out.writeInt(family);
            out.writeInt(size);
            out.writeInt(bytes.length);
            out.write(bytes);
        }

        @Override
        public void readExternal(ObjectInput in) throws IOException {
            family = in.readInt();
            size = in.readInt();
            byte[] bytes = new byte[in.readInt()];
            in.readFully(bytes);
            received = bytes.length == 0 ? null : bytes;
        }
    }
}
