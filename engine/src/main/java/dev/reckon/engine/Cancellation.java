package dev.reckon.engine;

import dev.reckon.engine.backend.Rows;
import org.jspecify.annotations.Nullable;

/** Lets another thread stop one statement, which then throws {@link java.util.concurrent.CancellationException}. */
public final class Cancellation {
    private volatile boolean cancelled;
    private @Nullable Rows running;

    /** Stops the statement soon, whether it is being planned or run. */
    public synchronized void cancel() {
        cancelled = true;
        if (running != null) {
            running.cancel();
        }
    }

    /** Whether {@link #cancel} was called. */
    public boolean isCancelled() {
        return cancelled;
    }

    synchronized Rows watch(Rows rows) {
        running = rows;
        if (cancelled) {
            rows.cancel();
        }
        return rows;
    }
}
