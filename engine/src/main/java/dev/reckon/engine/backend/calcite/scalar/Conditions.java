package dev.reckon.engine.backend.calcite.scalar;

import dev.reckon.engine.backend.calcite.value.Order;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/** Three-valued logic, and the calls that choose among their operands. Operands are evaluated only as needed. */
final class Conditions {
    private Conditions() {}

    static @Nullable Scalar compile(Call call) {
        SqlKind kind = call.rex().getKind();
        return switch (kind) {
            case AND -> decidedBy(false, call.operands());
            case OR -> decidedBy(true, call.operands());
            case NOT -> call.operand(0).then(truth -> !(Boolean) truth);
            case IS_NULL -> test(call, value -> value == null);
            case IS_NOT_NULL -> test(call, value -> value != null);
            case IS_TRUE -> test(call, Boolean.TRUE::equals);
            case IS_NOT_TRUE -> test(call, value -> !Boolean.TRUE.equals(value));
            case IS_FALSE -> test(call, Boolean.FALSE::equals);
            case IS_NOT_FALSE -> test(call, value -> !Boolean.FALSE.equals(value));
            case EQUALS, NOT_EQUALS, LESS_THAN, LESS_THAN_OR_EQUAL, GREATER_THAN, GREATER_THAN_OR_EQUAL ->
                binary(call, Comparisons.of(kind, call.type(0), call.type(1)));
            case IS_DISTINCT_FROM, IS_NOT_DISTINCT_FROM -> distinct(call, kind == SqlKind.IS_DISTINCT_FROM);
            case SEARCH -> Search.compile(call);
            case CASE, IF -> choice(call);
            case COALESCE, NVL -> firstNotNull(widened(call));
            case NULLIF -> binary(call, (a, b) -> Order.compare(a, b) == 0 ? null : a);
            case GREATEST, GREATEST_PG -> extreme(call, 1);
            case LEAST, LEAST_PG -> extreme(call, -1);
            default -> null;
        };
    }

    private static Scalar decidedBy(boolean decisive, List<Scalar> operands) {
        Scalar[] conditions = operands.toArray(Scalar[]::new);
        return (row, outer) -> {
            boolean unknown = false;
            for (Scalar condition : conditions) {
                Object truth = condition.evaluate(row, outer);
                if (truth == null) {
                    unknown = true;
                } else if ((Boolean) truth == decisive) {
                    return truth;
                }
            }
            return unknown ? null : !decisive;
        };
    }

    private static Scalar test(Call call, Predicate<@Nullable Object> test) {
        Scalar operand = call.operand(0);
        return (row, outer) -> test.test(operand.evaluate(row, outer));
    }

    private static Scalar binary(Call call, BiFunction<@Nullable Object, @Nullable Object, ?> function) {
        Scalar left = call.operand(0);
        Scalar right = call.operand(1);
        return (row, outer) -> function.apply(left.evaluate(row, outer), right.evaluate(row, outer));
    }

    private static Scalar distinct(Call call, boolean wanted) {
        var left = Comparisons.against(call.type(0), call.type(1));
        var right = Comparisons.against(call.type(1), call.type(0));
        return binary(call, (a, b) -> (Order.compare(left.apply(a), right.apply(b)) != 0) == wanted);
    }

    private static Scalar choice(Call call) {
        int last = call.operands().size() - 1;
        Scalar[] parts = IntStream.rangeClosed(0, last)
                .mapToObj(i -> i % 2 == 0 && i < last ? call.operand(i) : call.widened(i))
                .toArray(Scalar[]::new);
        return (row, outer) -> {
            int when = 0;
            while (when < last && !parts[when].holds(row, outer)) {
                when += 2;
            }
            return parts[Math.min(when + 1, last)].evaluate(row, outer);
        };
    }

    private static Scalar firstNotNull(List<Scalar> operands) {
        return (row, outer) -> {
            for (Scalar operand : operands) {
                Object value = operand.evaluate(row, outer);
                if (value != null) {
                    return value;
                }
            }
            return null;
        };
    }

    /** As in PostgreSQL, NULLs are skipped. */
    private static Scalar extreme(Call call, int sign) {
        List<Scalar> operands = widened(call);
        return (row, outer) -> {
            Object best = null;
            for (Object value : Scalar.evaluateAll(operands, row, outer)) {
                if (value != null && (best == null || Integer.signum(Order.compare(value, best)) == sign)) {
                    best = value;
                }
            }
            return best;
        };
    }

    private static List<Scalar> widened(Call call) {
        return IntStream.range(0, call.operands().size())
                .mapToObj(call::widened)
                .toList();
    }
}
