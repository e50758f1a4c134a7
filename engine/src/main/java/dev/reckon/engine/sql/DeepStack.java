package dev.reckon.engine.sql;

import dev.reckon.engine.error.ReckonException;
import dev.reckon.engine.text.SqlText;
import dev.reckon.optimizer.planning.LargeStack;
import java.util.function.Supplier;

/** Gives the work on a long statement a stack that holds the deepest tree within the {@link Limits}. */
public final class DeepStack {
    /** A statement this short seldom nests deeply, and is first tried without the start of a thread. */
    private static final int SHORT_STATEMENT = 2_000;

    private DeepStack() {}

    /** Does some work that recurses over a statement's trees. */
    public static <T> T call(SqlText statement, Supplier<T> work) {
        try {
            return LargeStack.call(statement.sql().length() > SHORT_STATEMENT, work);
        } catch (StackOverflowError e) {
            throw new ReckonException("The statement is nested too deeply", e);
        }
    }
}
