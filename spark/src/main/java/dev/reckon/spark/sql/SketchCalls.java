package dev.reckon.spark.sql;

import dev.reckon.engine.backend.sql.Aggregation;
import dev.reckon.engine.backend.sql.Call;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.optimizer.sketch.SketchAggregate;
import dev.reckon.optimizer.sketch.SketchFunction;
import dev.reckon.spark.sketch.SketchFunctions;
import dev.reckon.spark.sketch.SketchInput;
import java.util.List;
import java.util.UUID;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** Calls of the functions that {@link SketchFunctions} gives a session. */
final class SketchCalls {
    private SketchCalls() {}

    static String scalar(SketchFunction function, Call call) {
        String second = "CAST(NULL AS BINARY)";
        if (call.operands().size() == 2) {
            second = SqlTypeUtil.isNumeric(call.type(1)) ? "CAST(" + call.operand(1) + " AS DOUBLE)" : call.operand(1);
        }
        return "%s(%s, %s)".formatted(SketchFunctions.nameOf(function), call.operand(0), second);
    }

    static String aggregate(SketchAggregate function, Aggregation call) {
        RelDataType type = call.argumentTypes().getFirst();
        SketchInput input = function.merges() ? SketchInput.SKETCHES : inputOf(type);
        String summand = call.arguments().size() == 2 ? call.arguments().getLast() : "1";
        return call.apply(
                SketchFunctions.nameOf(input),
                List.of(
                        "CAST(%s AS %s)"
                                .formatted(
                                        datum(call.arguments().getFirst(), type),
                                        input.type().sql()),
                        "CAST(" + summand + " AS BIGINT)",
                        Integer.toString(function.type().family().ordinal()),
                        Integer.toString(function.type().size())));
    }

    private static SketchInput inputOf(RelDataType type) {
        return switch (type.getSqlTypeName()) {
            case REAL, FLOAT, DOUBLE -> SketchInput.DOUBLES;
            case DECIMAL -> SketchInput.DECIMALS;
            case CHAR, VARCHAR, BINARY, VARBINARY -> SketchInput.BYTES;
            case ARRAY, MULTISET, MAP, ROW, UUID ->
                throw new ReckonException("A sketch on Spark cannot take a value of type " + type);
            default -> SketchInput.LONGS;
        };
    }

    /** A date is its days, and a time its microseconds. */
    private static String datum(String sql, RelDataType type) {
        if (SqlTypeUtil.isDate(type)) {
            return "UNIX_DATE(" + sql + ")";
        }
        return SqlTypeUtil.isDatetime(type) ? TimeCalls.micros(sql, type) : sql;
    }
}
