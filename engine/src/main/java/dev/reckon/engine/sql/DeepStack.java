package dev.reckon.engine.sql;

import dev.reckon.engine.error.ReckonException;
import dev.reckon.engine.text.SqlText;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;

/** Gives the work on a long statement a stack that holds the deepest tree within the {@link Limits}. */
public final class DeepStack {
    /** A statement this short seldom nests deeply, and is first tried without the start of a thread. */
    private static final int SHORT_STATEMENT = 2_000;

    /** Address space only: pages are committed as they are touched. */
    private static final long STACK_BYTES = 512L << 20;

    private static final ScopedValue<Boolean> ON_DEEP_STACK = ScopedValue.newInstance();

    private DeepStack() {}

    /** Does some work that recurses over a statement's trees. */
    public static <T> T call(SqlText statement, Supplier<T> work) {
        if (ON_DEEP_STACK.isBound()) {
            return work.get();
        }
        if (statement.sql().length() > SHORT_STATEMENT) {
            return onDeepStack(work);
        }
        try {
            return work.get();
        } catch (StackOverflowError e) {
            return onDeepStack(work);
        }
    }

    private static <T> T onDeepStack(Supplier<T> work) {
        FutureTask<T> task =
                new FutureTask<>(() -> ScopedValue.where(ON_DEEP_STACK, true).call(work::get));
        Thread thread = Thread.ofPlatform()
                .name("reckon-deep-statement")
                .daemon()
                .stackSize(STACK_BYTES)
                .start(task);
        boolean interrupted = false;
        try {
            while (true) {
                try {
                    return task.get();
                } catch (InterruptedException e) {
                    interrupted = true;
                    thread.interrupt();
                }
            }
        } catch (ExecutionException e) {
            throw switch (e.getCause()) {
                case StackOverflowError overflow -> tooDeep(overflow);
                case Error error -> throw error;
                case RuntimeException unchecked -> unchecked;
                case null, default -> new IllegalStateException(e);
            };
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private static ReckonException tooDeep(StackOverflowError overflow) {
        return new ReckonException("The statement is nested too deeply", overflow);
    }
}
