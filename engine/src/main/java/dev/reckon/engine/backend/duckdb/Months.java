package dev.reckon.engine.backend.duckdb;

import dev.reckon.engine.backend.sql.Call;
import dev.reckon.engine.backend.sql.Intervals;
import org.jspecify.annotations.Nullable;

/**
 * Writes calls on intervals of months so that none looks like a call on days. To DuckDB's optimizer a month equals 30
 * days, so it would compute {@code t + INTERVAL '1 month'} and {@code t + INTERVAL '30 days'} as one.
 */
final class Months {
    /** No literal of days has one. */
    private static final String TICK = "INTERVAL '1 microsecond'";

    private Months() {}

    /** Null for other calls. DuckDB does not take a function for its operator. */
    static @Nullable String write(Call call) {
        if (call.rex().getOperands().stream().noneMatch(operand -> Intervals.isMonths(operand.getType()))) {
            return null;
        }
        return switch (call.kind()) {
            case PLUS, CHECKED_PLUS -> call.renamed("ADD");
            case MINUS, CHECKED_MINUS -> call.renamed("SUBTRACT");
            case TIMES, CHECKED_TIMES -> call.renamed("MULTIPLY");
            case DIVIDE, CHECKED_DIVIDE -> call.typed("MULTIPLY({0}, 1 / {1})");
            case CASE -> choice(call);
            default -> null;
        };
    }

    /** The same key, so written that its window is not taken for one over days. */
    static String windowKey(String key) {
        return "ADD(" + key + ", INTERVAL '0 months')";
    }

    private static String choice(Call call) {
        StringBuilder sql = new StringBuilder("(CASE");
        for (int i = 0; i + 1 < call.operands().size(); i += 2) {
            sql.append(" WHEN %s THEN %s + %s".formatted(call.operand(i), call.operand(i + 1), TICK));
        }
        return sql + " ELSE %1$s + %2$s END - %2$s)".formatted(call.operands().getLast(), TICK);
    }
}
