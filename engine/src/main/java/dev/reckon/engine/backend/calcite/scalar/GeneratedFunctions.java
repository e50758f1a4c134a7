package dev.reckon.engine.backend.calcite.scalar;

import dev.reckon.engine.backend.calcite.value.Datums;
import dev.reckon.engine.backend.calcite.value.Numbers;
import dev.reckon.engine.backend.sql.Intervals;
import dev.reckon.engine.error.ReckonException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import org.apache.calcite.DataContext;
import org.apache.calcite.DataContexts;
import org.apache.calcite.linq4j.function.Function1;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.TimeFrames;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexExecutorImpl;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** Calls of one query that run on the code that Calcite generates for them, with datums converted both ways. */
public final class GeneratedFunctions {
    private final RexBuilder rex;
    private final DataContext query;

    /** For a query that starts now. */
    public GeneratedFunctions(RexBuilder rex) {
        long now = Instant.now().toEpochMilli();
        this.rex = rex;
        Map<String, Object> variables = new HashMap<>();
        variables.put(DataContext.Variable.UTC_TIMESTAMP.camelName, now);
        variables.put(DataContext.Variable.CURRENT_TIMESTAMP.camelName, now);
        variables.put(DataContext.Variable.LOCAL_TIMESTAMP.camelName, now);
        variables.put(DataContext.Variable.TIME_ZONE.camelName, TimeZone.getTimeZone(ZoneOffset.UTC));
        variables.put(DataContext.Variable.LOCALE.camelName, Locale.ROOT);
        variables.put(DataContext.Variable.TIME_FRAME_SET.camelName, TimeFrames.CORE);
        this.query = DataContexts.of(variables);
    }

    Scalar compile(Call call) {
        Function1<DataContext, Object[]> function = generate(call);
        return (row, outer) -> {
            Object[] operands = Scalar.evaluateAll(call.operands(), row, outer);
            Arrays.setAll(operands, i -> toCalcite(operands[i], call.type(i)));
            try {
                DataContext context = DataContexts.of(name -> name.equals("inputRecord") ? operands : query.get(name));
                return fromCalcite(function.apply(context)[0], call.type());
            } catch (RuntimeException failure) {
                throw new ReckonException(call.rex().op.getName() + " failed: " + failure.getMessage(), failure);
            }
        };
    }

    private Function1<DataContext, Object[]> generate(Call call) {
        RelDataTypeFactory.Builder rowType = rex.getTypeFactory().builder();
        List<RexNode> operands = new ArrayList<>();
        for (RexNode operand : call.rex().operands) {
            rowType.add("operand" + operands.size(), operand.getType());
            operands.add(operand instanceof RexLiteral ? operand : new RexInputRef(operands.size(), operand.getType()));
        }
        try {
            return RexExecutorImpl.getExecutable(rex, List.of(call.rex().clone(call.type(), operands)), rowType.build())
                    .getFunction();
        } catch (RuntimeException failure) {
            throw new ReckonException(
                    "The calcite engine has no function " + call.rex().op.getName(), failure);
        }
    }

    private static @Nullable Object toCalcite(@Nullable Object datum, RelDataType type) {
        if (datum instanceof Long value) {
            return switch (type.getSqlTypeName()) {
                case TINYINT -> Byte.valueOf(value.byteValue());
                case SMALLINT -> Short.valueOf(value.shortValue());
                case INTEGER, DATE, INTERVAL_YEAR, INTERVAL_YEAR_MONTH, INTERVAL_MONTH ->
                    Integer.valueOf(value.intValue());
                case TIME -> Integer.valueOf((int) (value / Datums.MILLISECOND));
                default -> Long.valueOf(isInMicros(type) ? Math.floorDiv(value, Datums.MILLISECOND) : value);
            };
        }
        if (datum instanceof Double) {
            return Datums.toResult(datum, type);
        }
        if (datum == null) {
            return null;
        }
        Object converted = Datums.parts(datum, type, GeneratedFunctions::toCalcite);
        return type.isStruct() ? ((List<?>) converted).toArray() : converted;
    }

    private static @Nullable Object fromCalcite(@Nullable Object value, RelDataType type) {
        return switch (value) {
            case null -> null;
            case Number number when SqlTypeUtil.isNumeric(type) -> Numbers.as(number, type);
            case Number number -> number.longValue() * (isInMicros(type) ? Datums.MILLISECOND : 1);
            case Object[] fields -> fromCalcite(Arrays.asList(fields), type);
            default -> Datums.parts(value, type, GeneratedFunctions::fromCalcite);
        };
    }

    private static boolean isInMicros(RelDataType type) {
        return (SqlTypeUtil.isDatetime(type) && !SqlTypeUtil.isDate(type))
                || (SqlTypeUtil.isInterval(type) && !Intervals.isMonths(type));
    }
}
