package dev.reckon.engine.sql;

import com.google.common.collect.ImmutableMap;
import dev.reckon.engine.catalog.Names;
import dev.reckon.optimizer.sketch.SketchFunction;
import dev.reckon.stats.sketch.SketchFamily;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlBasicTypeNameSpec;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlDataTypeSpec;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlUnresolvedFunction;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/**
 * Turns the spellings of first, last and the sketches into the few aggregates that rules and engines know. Some need a
 * function around them, which goes outside any FILTER or OVER. As in Pinot, underscores in these names do not count.
 *
 * <pre>
 * LASTWITHTIME(v, t, 'LONG')            =>  CAST(ARG_MAX(v, t) AS BIGINT)
 * DISTINCTCOUNTHLL(x) FILTER (WHERE c)  =>  hll_estimate(hll_sketch(x) FILTER (WHERE c))
 * </pre>
 */
final class AggregateSpellings {
    private static final ImmutableMap<String, SqlTypeName> PINOT_TYPES = ImmutableMap.<String, SqlTypeName>builder()
            .put("BOOLEAN", SqlTypeName.BOOLEAN)
            .put("INT", SqlTypeName.INTEGER)
            .put("LONG", SqlTypeName.BIGINT)
            .put("FLOAT", SqlTypeName.REAL)
            .put("DOUBLE", SqlTypeName.DOUBLE)
            .put("BIG_DECIMAL", SqlTypeName.DECIMAL)
            .put("STRING", SqlTypeName.VARCHAR)
            .put("BYTES", SqlTypeName.VARBINARY)
            .put("TIMESTAMP", SqlTypeName.TIMESTAMP)
            .buildOrThrow();

    /** An aggregate, and what makes the written function's value of its result. */
    private record Steps(SqlCall aggregate, UnaryOperator<SqlNode> finish) {
        Steps(SqlCall aggregate) {
            this(aggregate, UnaryOperator.identity());
        }

        Steps(SqlCall aggregate, SqlOperator finish) {
            this(aggregate, result -> finish.createCall(aggregate.getParserPosition(), result));
        }
    }

    private AggregateSpellings() {}

    /** Respells one call, before its operands. */
    static SqlNode respell(SqlBasicCall call) {
        Steps steps = stepsOf(call);
        return steps == null ? call : steps.finish.apply(steps.aggregate);
    }

    /** Whether a call only adds a clause to the aggregate that is its first operand. */
    static boolean isClause(SqlNode call) {
        return call.getKind() == SqlKind.FILTER || call.getKind() == SqlKind.OVER;
    }

    /** The same call, with another function and arguments. */
    static SqlCall as(SqlOperator function, SqlCall call, List<SqlNode> arguments) {
        return function.createCall(call.getFunctionQuantifier(), call.getParserPosition(), arguments);
    }

    /** Fails unless a call has one of these numbers of arguments. */
    static void requireArguments(SqlCall call, int least, int most, String form) {
        if (call.operandCount() < least || call.operandCount() > most) {
            throw SqlErrors.at(call, "Expected " + call.getOperator().getName() + "(" + form + ")");
        }
    }

    private static @Nullable Steps stepsOf(SqlCall call) {
        if (isClause(call) && call.operand(0) instanceof SqlCall inner) {
            Steps steps = stepsOf(inner);
            if (steps == null) {
                return null;
            }
            call.setOperand(0, steps.aggregate);
            return new Steps(call, steps.finish);
        }
        if (!(call.getOperator() instanceof SqlUnresolvedFunction written)) {
            return null;
        }
        return switch (Names.key(written.getName()).replace("_", "")) {
            case "firstwithtime" -> withTime(call, SqlStdOperatorTable.ARG_MIN);
            case "lastwithtime" -> withTime(call, SqlStdOperatorTable.ARG_MAX);
            case "approxdistinct" ->
                new Steps(as(SqlStdOperatorTable.APPROX_COUNT_DISTINCT, call, call.getOperandList()));
            case "thetasketch" -> new Steps(SketchCalls.building(call, SketchFamily.THETA));
            case "hllsketch" -> new Steps(SketchCalls.building(call, SketchFamily.HLL));
            case "cpcsketch" -> new Steps(SketchCalls.building(call, SketchFamily.CPC));
            case "tuplesketch" -> new Steps(SketchCalls.building(call, SketchFamily.TUPLE));
            case "kllsketch" -> new Steps(SketchCalls.building(call, SketchFamily.KLL));
            case "thetamerge" -> new Steps(SketchCalls.merging(call, SketchFamily.THETA));
            case "hllmerge" -> new Steps(SketchCalls.merging(call, SketchFamily.HLL));
            case "cpcmerge" -> new Steps(SketchCalls.merging(call, SketchFamily.CPC));
            case "tuplemerge", "distinctcountrawintegersumtuplesketch" ->
                new Steps(SketchCalls.merging(call, SketchFamily.TUPLE));
            case "kllmerge" -> new Steps(SketchCalls.merging(call, SketchFamily.KLL));
            case "distinctcountthetasketch" ->
                new Steps(distinct(call, SketchFamily.THETA), SketchFunction.THETA_ESTIMATE);
            case "distinctcounthll" -> new Steps(distinct(call, SketchFamily.HLL), SketchFunction.HLL_ESTIMATE);
            case "distinctcountcpcsketch" -> new Steps(distinct(call, SketchFamily.CPC), SketchFunction.CPC_ESTIMATE);
            case "distinctcountrawthetasketch" -> new Steps(distinct(call, SketchFamily.THETA));
            case "distinctcountrawhll" -> new Steps(distinct(call, SketchFamily.HLL));
            case "distinctcountrawcpcsketch" -> new Steps(distinct(call, SketchFamily.CPC));
            case "distinctcounttuplesketch" ->
                new Steps(SketchCalls.merging(call, SketchFamily.TUPLE), SketchFunction.TUPLE_ESTIMATE);
            case "sumvaluesintegersumtuplesketch" ->
                new Steps(SketchCalls.merging(call, SketchFamily.TUPLE), SketchFunction.TUPLE_SUM);
            case "percentilekll" -> percentile(call);
            case "percentilerawkll" -> new Steps(percentile(call).aggregate);
            default -> null;
        };
    }

    private static Steps withTime(SqlCall call, SqlOperator function) {
        requireArguments(call, 2, 3, "value, time [, 'TYPE']");
        SqlCall aggregate = as(function, call, call.getOperandList().subList(0, 2));
        if (call.operandCount() == 2) {
            return new Steps(aggregate);
        }
        SqlTypeName type = call.operand(2) instanceof SqlCharStringLiteral name
                ? PINOT_TYPES.get(name.getValueAs(String.class).toUpperCase(Locale.ROOT))
                : null;
        if (type == null) {
            throw SqlErrors.at(
                    call.operand(2), "Expected one of the types '" + String.join("', '", PINOT_TYPES.keySet()) + "'");
        }
        SqlParserPos at = call.getParserPosition();
        return new Steps(
                aggregate,
                result -> SqlStdOperatorTable.CAST.createCall(
                        at, result, new SqlDataTypeSpec(new SqlBasicTypeNameSpec(type, at), at)));
    }

    private static SqlCall distinct(SqlCall call, SketchFamily family) {
        requireArguments(call, 1, 2, "value or sketch [, " + family.parameter() + "]");
        return SketchCalls.buildingOrMerging(call, family, 1);
    }

    private static Steps percentile(SqlCall call) {
        requireArguments(call, 2, 3, "value or sketch, percentile [, k]");
        SqlParserPos at = call.getParserPosition();
        SqlNode rank =
                SqlStdOperatorTable.MULTIPLY.createCall(at, call.operand(1), SqlLiteral.createExactNumeric("0.01", at));
        return new Steps(
                SketchCalls.buildingOrMerging(call, SketchFamily.KLL, 2),
                sketch -> SketchFunction.KLL_QUANTILE.createCall(at, sketch, rank));
    }
}
