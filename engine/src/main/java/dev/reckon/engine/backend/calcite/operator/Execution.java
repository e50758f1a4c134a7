package dev.reckon.engine.backend.calcite.operator;

import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;

/** What the operators of one running query share. */
public final class Execution {
    private final int threads;
    private final Set<Runnable> watchers = ConcurrentHashMap.newKeySet();
    private volatile boolean cancelled;

    /** Until it is closed, cancelling the query also stops some work of another engine. */
    interface Watch extends AutoCloseable {
        @Override
        void close();
    }

    /** A query that works on so many buckets at a time. */
    public Execution(int threads) {
        this.threads = threads;
    }

    /** Stops the query soon. Any thread may call it. */
    public void cancel() {
        cancelled = true;
        watchers.forEach(Runnable::run);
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

    Watch watch(Runnable stop) {
        watchers.add(stop);
        if (cancelled) {
            stop.run();
        }
        return () -> watchers.remove(stop);
    }

    static CancellationException stopped() {
        return new CancellationException("The query was cancelled");
    }

    int threads() {
        return threads;
    }
}
