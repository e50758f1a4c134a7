package dev.reckon.optimizer.planning;

import dev.reckon.optimizer.session.Session;
import dev.reckon.optimizer.session.SessionProperty;
import dev.reckon.optimizer.target.Target;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;

/** One query's planning: what every step may ask, and where it leaves notes for EXPLAIN. Used by one thread. */
public final class Planning {
    private final Session session;
    private final Target target;
    private final Executor executor;
    private final BooleanSupplier cancelled;
    private final Set<String> notes = new LinkedHashSet<>();

    /** Planning that does its parallel work on an executor, and stops once {@code cancelled} is true. */
    public Planning(Session session, Target target, Executor executor, BooleanSupplier cancelled) {
        this.session = session;
        this.target = target;
        this.executor = executor;
        this.cancelled = cancelled;
    }

    /** Planning on the calling thread alone. */
    public Planning(Session session, Target target) {
        this(session, target, Runnable::run, () -> false);
    }

    /** The query's session. */
    public Session session() {
        return session;
    }

    /** A property's value in the query's session. */
    public <T> T get(SessionProperty<T> property) {
        return session.get(property);
    }

    /** The engine that will run the plan. */
    public Target target() {
        return target;
    }

    /** Where statistics are fetched and probes run. */
    public Executor executor() {
        return executor;
    }

    /** Tells the reader of EXPLAIN about something that limited or shaped the plan, in one sentence. */
    public void note(String sentence) {
        notes.add(sentence);
    }

    /** The notes so far, each once. */
    public List<String> notes() {
        return List.copyOf(notes);
    }

    /**
     * Long loops call this now and then.
     *
     * @throws CancellationException if planning was cancelled or its thread interrupted
     */
    public void checkCancelled() {
        if (cancelled.getAsBoolean() || Thread.currentThread().isInterrupted()) {
            throw new CancellationException("Planning was cancelled");
        }
    }
}
