package dev.reckon.optimizer.fetch;

import com.google.common.base.Throwables;
import dev.reckon.optimizer.planning.Planning;
import dev.reckon.stats.TableName;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * The time that one query may spend waiting for its provider, over all its calls. A late call is left to finish: an
 * interrupt could close a channel that the provider shares among queries.
 */
final class Deadline {
    private static final long NANOS_BETWEEN_CHECKS = TimeUnit.MILLISECONDS.toNanos(10);

    private final Planning planning;
    private long nanosLeft;

    Deadline(Planning planning) {
        this.planning = planning;
        this.nanosLeft = TimeUnit.MILLISECONDS.toNanos(planning.get(Fetcher.TIMEOUT));
    }

    /** The result of a call about a table; or null, with a note, if the call fails or is late. */
    <T> @Nullable T await(Future<T> call, TableName table) {
        while (!call.isDone() && nanosLeft > 0) {
            planning.checkCancelled();
            waitAWhile(call);
        }
        switch (call.state()) {
            case SUCCESS -> {
                return call.resultNow();
            }
            case FAILED -> noteFailure(table, call.exceptionNow());
            case RUNNING, CANCELLED ->
                planning.note("Statistics for %s did not arrive within %d ms (%s), so its estimates are rough."
                        .formatted(table, planning.get(Fetcher.TIMEOUT), Fetcher.TIMEOUT));
        }
        return null;
    }

    /** The exception's message stays out of the plan: a connection's URL may hold a password. */
    void noteFailure(TableName table, Throwable failure) {
        planning.note("Statistics for %s could not be fetched (%s), so its estimates are rough."
                .formatted(table, Throwables.getRootCause(failure).getClass().getSimpleName()));
    }

    private void waitAWhile(Future<?> call) {
        long start = System.nanoTime();
        try {
            call.get(Math.min(nanosLeft, NANOS_BETWEEN_CHECKS), TimeUnit.NANOSECONDS);
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            planning.checkCancelled();
        } catch (ExecutionException | TimeoutException | CancellationException _) {
            // The call's state tells.
        }
        nanosLeft -= System.nanoTime() - start;
    }
}
