package dev.reckon.engine.backend.calcite.scalar;

import dev.reckon.engine.backend.calcite.value.Casts;
import dev.reckon.engine.backend.calcite.value.Datums;
import dev.reckon.engine.backend.calcite.value.SketchDatums;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.optimizer.sketch.SketchFunction;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.util.DateString;
import org.apache.calcite.util.TimeString;
import org.apache.calcite.util.TimestampString;
import org.jspecify.annotations.Nullable;

/**
 * Compiles expressions. Those whose meaning in Calcite's generated code is not SQL's, or not PostgreSQL's, are written
 * here; Calcite generates the rest.
 */
public record ScalarCompiler(Environment environment) {
    /** The function of a row that an expression is. */
    public Scalar compile(RexNode expression) {
        return switch (expression) {
            case RexInputRef column -> {
                int field = column.getIndex();
                yield (row, _) -> row[field];
            }
            case RexLiteral literal -> constant(datum(literal));
            case RexDynamicParam mark -> constant(environment.parameter(mark));
            case RexCorrelVariable variable -> (_, outer) -> outer.row(variable.id);
            case RexFieldAccess access -> {
                int field = access.getField().getIndex();
                yield compile(access.getReferenceExpr()).then(row -> ((List<?>) row).get(field));
            }
            case RexSubQuery subquery ->
                Subqueries.compile(subquery, compile(subquery.operands), environment.subplan(subquery));
            case RexCall call -> compile(new Call(call, compile(call.operands)));
            default -> throw new ReckonException("The calcite engine cannot evaluate " + expression);
        };
    }

    /** The function of each expression. */
    public List<Scalar> compile(List<? extends RexNode> expressions) {
        return expressions.stream().map(this::compile).toList();
    }

    /** The datum of a literal. */
    public static @Nullable Object datum(RexLiteral literal) {
        Object value = switch (literal.getTypeName()) {
            case DATE -> literal.getValueAs(DateString.class);
            case TIME -> literal.getValueAs(TimeString.class);
            case TIMESTAMP, TIMESTAMP_WITH_LOCAL_TIME_ZONE -> literal.getValueAs(TimestampString.class);
            case ROW ->
                literal.isNull()
                        ? null
                        : ((List<?>) Objects.requireNonNull(literal.getValue4()))
                                .stream().map(part -> datum((RexLiteral) part)).toList();
            default -> literal.getValue();
        };
        return value instanceof List<?> ? value : Datums.of(value, literal.getType());
    }

    private static Scalar constant(@Nullable Object datum) {
        return (_, _) -> datum;
    }

    private Scalar compile(Call call) {
        Scalar own = switch (call.rex().getKind()) {
            case CAST -> call.operands().size() == 1 ? call.widened(0) : null;
            case SAFE_CAST -> call.operand(0).then(value -> castOrNull(value, call.type(0), call.type()));
            case ROW -> (row, outer) -> Arrays.asList(Scalar.evaluateAll(call.operands(), row, outer));
            default -> byFamily(call);
        };
        return own != null ? own : environment.generated().compile(call);
    }

    private static @Nullable Scalar byFamily(Call call) {
        if (call.rex().op instanceof SketchFunction function) {
            Scalar sketch = call.operand(0);
            Scalar second = call.operands().size() > 1 ? call.operand(1) : constant(null);
            return (row, outer) ->
                    SketchDatums.apply(function, sketch.evaluate(row, outer), second.evaluate(row, outer));
        }
        Scalar found = Conditions.compile(call);
        found = found != null ? found : Times.compile(call);
        found = found != null ? found : Arithmetic.compile(call);
        found = found != null ? found : ArrayFunctions.compile(call);
        return found != null ? found : Strings.compile(call);
    }

    private static @Nullable Object castOrNull(Object value, RelDataType from, RelDataType to) {
        try {
            return Casts.cast(value, from, to);
        } catch (ReckonException | ArithmeticException noCounterpart) {
            return null;
        }
    }
}
