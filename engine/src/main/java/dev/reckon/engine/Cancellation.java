package dev.reckon.engine;

import dev.reckon.engine.backend.Rows;
import dev.reckon.engine.error.ReckonException;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Lets another thread stop one statement, which then throws {@link java.util.concurrent.CancellationException}. */
public final class Cancellation {
    private static final String MESSAGE = "The statement was cancelled";

    private volatile boolean cancelled;
    private @Nullable Rows running;
    private @Nullable Thread working;

    /** Stops the statement soon, whether it gathers statistics, is planned or runs. */
    public synchronized void cancel() {
        cancelled = true;
        if (running != null) {
            running.cancel();
        }
        if (working != null) {
            working.interrupt();
        }
    }

    /** Whether {@link #cancel} was called. */
    public boolean isCancelled() {
        return cancelled;
    }

    /** Does the statement's work. Reading files ends by an interrupt, which the caller's thread does not keep. */
    <T> T interrupting(Supplier<T> work) {
        begin();
        try {
            return work.get();
        } catch (ReckonException e) {
            throw cancelled ? new CancellationException(MESSAGE) : e;
        } finally {
            end();
        }
    }

    private synchronized void begin() {
        if (cancelled) {
            throw new CancellationException(MESSAGE);
        }
        working = Thread.currentThread();
    }

    private synchronized void end() {
        working = null;
        if (cancelled) {
            var _ = Thread.interrupted();
        }
    }

    synchronized Rows watch(Rows rows) {
        running = rows;
        if (cancelled) {
            rows.cancel();
        }
        return rows;
    }
}
