package dev.reckon.optimizer.interpret;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.reckon.optimizer.interpret.range.ValueTypes;
import dev.reckon.stats.value.Kind;
import dev.reckon.stats.value.Value;
import dev.reckon.stats.value.ValueType;
import dev.reckon.stats.vector.VectorBuilder;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.calcite.DataContext;
import org.apache.calcite.DataContexts;
import org.apache.calcite.avatica.util.ByteString;
import org.apache.calcite.jdbc.JavaTypeFactoryImpl;
import org.apache.calcite.linq4j.function.Function1;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexExecutorImpl;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * Runs a rare function through Calcite's code generator. That takes milliseconds, so each function is compiled once for
 * its operands' types, whatever the constants. Calcite's answers are not always an engine's: they serve estimates only.
 */
final class CalciteFunctions {
    private static final int KEPT = 256;
    /** An exception is slow, so a function that throws on this many rows is given up. */
    private static final int PATIENCE = 64;

    private static final int MILLISECOND_DIGITS = 3;

    private final Cache<String, Optional<Function1<DataContext, Object[]>>> compiled =
            CacheBuilder.newBuilder().maximumSize(KEPT).build();

    Evaluated evaluate(RexCall call, int rows, Function<RexNode, Evaluated> evaluator) {
        ValueType type = ValueTypes.of(call.getType());
        List<RexNode> operands = new ArrayList<>();
        List<RelDataType> inputTypes = new ArrayList<>();
        List<Evaluated> inputs = new ArrayList<>();
        for (RexNode operand : call.operands) {
            if (ValueTypes.of(operand.getType()).kind() != Kind.OPAQUE) {
                operands.add(new RexInputRef(inputs.size(), operand.getType()));
                inputTypes.add(operand.getType());
                inputs.add(evaluator.apply(operand));
            } else if (operand instanceof RexLiteral) {
                operands.add(operand);
            } else {
                return Evaluated.failed(type, rows);
            }
        }
        RexCall shape = call.clone(call.getType(), operands);
        String key = shape + ":" + call.getType().getFullTypeString()
                + inputTypes.stream().map(RelDataType::getFullTypeString).toList();
        return compiled.asMap()
                .computeIfAbsent(key, _ -> compile(shape, inputTypes))
                .map(function -> run(function, inputs, inputTypes, type, rows))
                .orElseGet(() -> Evaluated.failed(type, rows));
    }

    private static Optional<Function1<DataContext, Object[]>> compile(RexCall call, List<RelDataType> inputTypes) {
        RelDataTypeFactory types = new JavaTypeFactoryImpl();
        RelDataTypeFactory.Builder row = types.builder();
        inputTypes.forEach(type -> row.add("f" + row.getFieldCount(), type));
        try {
            return Optional.of(RexExecutorImpl.getExecutable(new RexBuilder(types), List.of(call), row.build())
                    .getFunction());
        } catch (RuntimeException | AssertionError unsupported) {
            return Optional.empty();
        }
    }

    private static Evaluated run(
            Function1<DataContext, Object[]> function,
            List<Evaluated> inputs,
            List<RelDataType> inputTypes,
            ValueType type,
            int rows) {
        @Nullable Object[] record = new Object[inputs.size()];
        DataContext context = DataContexts.of(Map.of("inputRecord", record));
        long[] failures = Masks.none(rows);
        for (Evaluated input : inputs) {
            failures = Masks.or(failures, input.failures());
        }
        VectorBuilder results = new VectorBuilder(type);
        int thrown = 0;
        for (int row = 0; row < rows; row++) {
            Value result = null;
            try {
                if (thrown == PATIENCE || Masks.has(failures, row)) {
                    Masks.add(failures, row);
                } else {
                    for (int i = 0; i < record.length; i++) {
                        record[i] = toCalcite(inputs.get(i).vector().value(row), inputTypes.get(i));
                    }
                    result = fromCalcite(function.apply(context)[0], type);
                }
            } catch (RuntimeException | AssertionError | StackOverflowError failure) {
                thrown++;
                Masks.add(failures, row);
            }
            results.add(result);
        }
        return new Evaluated(results.build(), failures);
    }

    private static @Nullable Object toCalcite(@Nullable Value value, RelDataType sqlType) {
        if (value == null) {
            return null;
        }
        ValueType type = ValueTypes.of(sqlType);
        return switch (sqlType.getSqlTypeName()) {
            case TINYINT -> (Object) type.toDecimal(value).byteValue();
            case SMALLINT -> (Object) type.toDecimal(value).shortValue();
            case INTEGER, DATE -> (Object) type.toDecimal(value).intValue();
            case REAL -> (Object) (float) ((Value.OfDouble) value).value();
            case TIME -> (Object) milliseconds(type, value).intValue();
            case TIMESTAMP -> (Object) milliseconds(type, value).longValue();
            case BINARY, VARBINARY -> new ByteString(((Value.OfBytes) value).bytes());
            default -> type.toJava(value);
        };
    }

    private static BigDecimal milliseconds(ValueType type, Value value) {
        return type.toDecimal(value).movePointRight(MILLISECOND_DIGITS).setScale(0, RoundingMode.FLOOR);
    }

    private static @Nullable Value fromCalcite(@Nullable Object result, ValueType type) {
        if (result == null) {
            return null;
        }
        Optional<Value> value = switch (result) {
            case Number days when type.kind() == Kind.DATE -> Optional.of(Value.of(days.longValue()));
            case Number millis
            when type.kind() == Kind.TIME || type.kind() == Kind.TIMESTAMP ->
                type.fromDecimal(BigDecimal.valueOf(millis.longValue(), MILLISECOND_DIGITS));
            case BigDecimal number
            when ValueTypes.isExactNumber(type) ->
                type.fromDecimal(number.setScale(type.scale(), RoundingMode.HALF_UP));
            case ByteString bytes -> type.fromJava(bytes.getBytes());
            default -> type.fromJava(result);
        };
        return value.orElseThrow();
    }
}
