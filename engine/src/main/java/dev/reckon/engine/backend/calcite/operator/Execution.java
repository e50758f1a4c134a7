package dev.reckon.engine.backend.calcite.operator;

import java.util.concurrent.CancellationException;

/** What the operators of one running query share. */
public final class Execution {
    private final int threads;
    private volatile boolean cancelled;

    /** A query that works on so many buckets at a time. */
    public Execution(int threads) {
        this.threads = threads;
    }

    /** Stops the query soon. Any thread may call it. */
    public void cancel() {
        cancelled = true;
    }

    /**
     * Loops that may run long call this.
     *
     * @throws CancellationException if the query was cancelled, or this thread's rows are no longer wanted
     */
    public void check() {
        if (cancelled || Thread.currentThread().isInterrupted()) {
            throw stopped();
        }
    }

    static CancellationException stopped() {
        return new CancellationException("The query was cancelled");
    }

    int threads() {
        return threads;
    }
}
