package dev.reckon.spark.sketch;

import dev.reckon.engine.error.ReckonException;
import dev.reckon.optimizer.sketch.SketchFunction;
import dev.reckon.stats.sketch.SketchException;
import java.lang.foreign.MemorySegment;
import java.util.Locale;
import java.util.function.Supplier;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF2;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/** Gives a session the sketch functions. Spark has some of its own, but with other sizes and other bytes. */
public final class SketchFunctions {
    private SketchFunctions() {}

    /** Registers them all, under the names that {@code nameOf} gives. */
    public static void register(SparkSession spark) {
        for (SketchInput input : SketchInput.values()) {
            SketchAggregator aggregator = new SketchAggregator(input);
            spark.udf().register(nameOf(input), functions.udaf(aggregator, aggregator.inputEncoder()));
        }
        for (SketchFunction function : SketchFunction.ALL) {
            spark.udf()
                    .register(nameOf(function), new Scalar(SketchFunction.ALL.indexOf(function)), resultOf(function));
        }
    }

    /** The aggregate of a value, a summand, a family's ordinal and a size. */
    public static String nameOf(SketchInput input) {
        return "RECKON_SKETCH_OF_" + input;
    }

    /** The function of a sketch and a second operand, which is NULL where there is none. */
    public static String nameOf(SketchFunction function) {
        return "RECKON_" + function.getName();
    }

    /** Does a function's work, and names the function if its input is bad. */
    static <T extends @Nullable Object> T naming(Supplier<String> function, Supplier<T> work) {
        try {
            return work.get();
        } catch (SketchException e) {
            throw new ReckonException(function.get().toLowerCase(Locale.ROOT) + ": " + e.getMessage(), e);
        }
    }

    private static DataType resultOf(SketchFunction function) {
        if (function == SketchFunction.KLL_QUANTILE) {
            return DataTypes.DoubleType;
        }
        return function.getOperandCountRange().getMin() == 1 ? DataTypes.LongType : DataTypes.BinaryType;
    }

    /** It travels as its function's place in the list of all. */
    private record Scalar(int place) implements UDF2<byte @Nullable [], @Nullable Object, @Nullable Object> {
        @Override
        public @Nullable Object call(byte @Nullable [] sketch, @Nullable Object second) {
            SketchFunction function = SketchFunction.ALL.get(place);
            return naming(
                    function::getName,
                    () -> function.apply(
                            sketch == null ? null : MemorySegment.ofArray(sketch),
                            second instanceof byte[] other ? MemorySegment.ofArray(other) : second));
        }
    }
}
