package dev.reckon.engine;

import org.slf4j.LoggerFactory;

/** Hears of slow work and of what went less well than it could. Any thread may call it. */
public interface Listener {
    /** Logs warnings, and ignores progress. */
    Listener LOGGING = message -> LoggerFactory.getLogger(Reckon.class).warn(message);

    /** Something cost accuracy or time, but the statement goes on. */
    void warning(String message);

    /** A task, such as "Analyzing orders", has done this share of its work, from 0 to 1. */
    default void progress(String task, double share) {}
}
