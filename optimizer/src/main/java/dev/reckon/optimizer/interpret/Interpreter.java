package dev.reckon.optimizer.interpret;

import dev.reckon.optimizer.target.Semantics;
import dev.reckon.stats.vector.ColumnVector;
import java.util.function.IntFunction;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates expressions on column vectors, with no code generation. It never throws: a row <em>fails</em> if the
 * expression would raise an error on it, or if its result is unknown, as for a parameter or a missing column. A failure
 * in a branch that is not taken, or beside an operand that decides an AND or OR, does not count. Thread-safe.
 */
public final class Interpreter {
    private final Semantics semantics;
    private final @Nullable CalciteFunctions fallback;

    /** An interpreter whose results are proven: a row fails wherever engines with these semantics could differ. */
    public Interpreter(Semantics semantics) {
        this(semantics, null);
    }

    private Interpreter(Semantics semantics, @Nullable CalciteFunctions fallback) {
        this.semantics = semantics;
        this.fallback = fallback;
    }

    /**
     * An interpreter that answers whenever it can: as PostgreSQL would where engines differ, and by Calcite for rare
     * functions. Keep it from query to query, as it remembers what Calcite compiled.
     */
    public static Interpreter forEstimates() {
        return new Interpreter(Semantics.STANDARD, new CalciteFunctions());
    }

    /**
     * A condition's outcome on each row.
     *
     * @param columns the vector of each field that the condition reads, or null if there is none
     */
    public Truth test(RexNode condition, int rows, IntFunction<@Nullable ColumnVector> columns) {
        return new Evaluation(semantics, fallback, rows, columns).test(condition);
    }

    /** An expression's value on each row. */
    public Evaluated evaluate(RexNode expression, int rows, IntFunction<@Nullable ColumnVector> columns) {
        return new Evaluation(semantics, fallback, rows, columns).evaluate(expression);
    }
}
