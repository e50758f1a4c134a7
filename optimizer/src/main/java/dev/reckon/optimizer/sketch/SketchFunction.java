package dev.reckon.optimizer.sketch;

import com.google.common.collect.ImmutableList;
import dev.reckon.stats.sketch.SketchFamily;
import dev.reckon.stats.sketch.Sketches;
import java.lang.foreign.MemorySegment;
import java.util.function.BiFunction;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.SqlCallBinding;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql.type.SqlOperandTypeChecker;
import org.apache.calcite.sql.type.SqlReturnTypeInference;
import org.apache.calcite.sql.type.SqlTypeFamily;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeTransforms;
import org.jspecify.annotations.Nullable;

/** A scalar function of one or two sketches. NULL is the sketch of no values, so its estimate is 0, not NULL. */
public final class SketchFunction extends SqlFunction {
    /** {@code f(sketch)}: its distinct values. */
    public static final SketchFunction THETA_ESTIMATE = estimating(SketchFamily.THETA);
    /** As {@link #THETA_ESTIMATE}. */
    public static final SketchFunction HLL_ESTIMATE = estimating(SketchFamily.HLL);
    /** As {@link #THETA_ESTIMATE}. */
    public static final SketchFunction CPC_ESTIMATE = estimating(SketchFamily.CPC);
    /** As {@link #THETA_ESTIMATE}. */
    public static final SketchFunction TUPLE_ESTIMATE = estimating(SketchFamily.TUPLE);

    /** {@code f(sketch)}: the sum of its summands. */
    public static final SketchFunction TUPLE_SUM = new SketchFunction(
            "TUPLE_SUM", ReturnTypes.BIGINT, OperandTypes.BINARY, (sketch, _) -> Sketches.sum(sketch));

    /** {@code f(sketch, rank)}: the value at a rank from 0 to 1. */
    public static final SketchFunction KLL_QUANTILE = new SketchFunction(
            "KLL_QUANTILE",
            nullable(SqlTypeName.DOUBLE),
            OperandTypes.family(SqlTypeFamily.BINARY, SqlTypeFamily.NUMERIC),
            (sketch, rank) -> rank == null ? null : Sketches.quantile(sketch, ((Number) rank).doubleValue()));

    /** {@code f(a, b)}: the sketch of the values in either. */
    public static final SketchFunction THETA_UNION =
            combining("THETA_UNION", (a, b) -> Sketches.union(a, (MemorySegment) b));
    /** {@code f(a, b)}: the sketch of the values in both. */
    public static final SketchFunction THETA_INTERSECT =
            combining("THETA_INTERSECT", (a, b) -> Sketches.intersect(a, (MemorySegment) b));
    /** {@code f(a, b)}: the sketch of the values in {@code a} alone. */
    public static final SketchFunction THETA_SUBTRACT =
            combining("THETA_SUBTRACT", (a, b) -> Sketches.subtract(a, (MemorySegment) b));

    /** Every one. No two have the same name. */
    public static final ImmutableList<SketchFunction> ALL = ImmutableList.of(
            THETA_ESTIMATE,
            HLL_ESTIMATE,
            CPC_ESTIMATE,
            TUPLE_ESTIMATE,
            TUPLE_SUM,
            KLL_QUANTILE,
            THETA_UNION,
            THETA_INTERSECT,
            THETA_SUBTRACT);

    private interface Body extends BiFunction<@Nullable MemorySegment, @Nullable Object, @Nullable Object> {}

    private final Body body;

    private SketchFunction(String name, SqlReturnTypeInference result, SqlOperandTypeChecker operands, Body body) {
        super(
                name,
                SqlKind.OTHER_FUNCTION,
                result,
                SketchFunction::inferOperands,
                operands,
                SqlFunctionCategory.SYSTEM);
        this.body = body;
    }

    /**
     * The function's value, for any engine in the JVM: a Long, a Double, a sketch as a byte[], or null.
     *
     * @param second a MemorySegment for a sketch, a Number for a rank, and null for NULL or if there is none
     * @throws dev.reckon.stats.sketch.SketchException for bytes of another family, or a rank out of range
     */
    public @Nullable Object apply(@Nullable MemorySegment sketch, @Nullable Object second) {
        return body.apply(sketch, second);
    }

    private static SketchFunction estimating(SketchFamily family) {
        return new SketchFunction(
                family + "_ESTIMATE",
                ReturnTypes.BIGINT,
                OperandTypes.BINARY,
                (sketch, _) -> Sketches.estimate(family, sketch));
    }

    private static SketchFunction combining(String name, Body body) {
        return new SketchFunction(
                name,
                nullable(SqlTypeName.VARBINARY),
                OperandTypes.family(SqlTypeFamily.BINARY, SqlTypeFamily.BINARY),
                body);
    }

    /** The types of {@code ?} and NULL. */
    private static void inferOperands(SqlCallBinding call, RelDataType result, RelDataType[] operands) {
        RelDataTypeFactory types = call.getTypeFactory();
        for (int i = 0; i < operands.length; i++) {
            boolean isRank = i == 1 && call.getOperator().equals(KLL_QUANTILE);
            operands[i] = types.createTypeWithNullability(
                    types.createSqlType(isRank ? SqlTypeName.DOUBLE : SqlTypeName.VARBINARY), true);
        }
    }

    private static SqlReturnTypeInference nullable(SqlTypeName type) {
        return ReturnTypes.explicit(type).andThen(SqlTypeTransforms.FORCE_NULLABLE);
    }
}
