package dev.reckon.spark.sketch;

import dev.reckon.stats.sketch.SketchBuilder;
import java.lang.foreign.MemorySegment;
import java.math.BigDecimal;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/** What a sketch aggregate is fed. Spark wants a function for each type. */
public enum SketchInput {
    LONGS,
    DOUBLES,
    /** As text, since no one decimal type holds them all. */
    DECIMALS,
    BYTES,
    SKETCHES;

    /** The type that the values are cast to. */
    public DataType type() {
        return switch (this) {
            case LONGS -> DataTypes.LongType;
            case DOUBLES -> DataTypes.DoubleType;
            case DECIMALS -> DataTypes.StringType;
            case BYTES, SKETCHES -> DataTypes.BinaryType;
        };
    }

    void add(Object value, long summand, SketchBuilder sketch) {
        switch (this) {
            case SKETCHES -> sketch.merge(MemorySegment.ofArray((byte[]) value));
            case DECIMALS -> sketch.add(new BigDecimal((String) value), summand);
            default -> sketch.add(value, summand);
        }
    }
}
