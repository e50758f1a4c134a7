package dev.reckon.engine.catalog;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.CancellationException;

/** Makes sure that a file's fingerprint stands for the rows that are read from it. */
public final class Fingerprints {
    private static final Duration FINE_TICK = Duration.ofMillis(20);
    private static final Duration COARSE_TICK = Duration.ofSeconds(2);

    private Fingerprints() {}

    /**
     * To call before reading. A file that is written twice within one tick of its file system's clock keeps its
     * times, so this waits until the tick of the last write is over.
     */
    public static void awaitSettled(DataFile file) {
        awaitSettled(file.fingerprint());
    }

    /** The same, for a file that has this fingerprint. */
    public static void awaitSettled(Fingerprint fingerprint) {
        try {
            Thread.sleep(untilSettled(fingerprint));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("reading was interrupted");
        }
    }

    /** Whether another write would give the file another fingerprint. */
    public static boolean isSettled(Fingerprint fingerprint) {
        return !untilSettled(fingerprint).isPositive();
    }

    private static Duration untilSettled(Fingerprint fingerprint) {
        Instant written = Instant.EPOCH.plusNanos(
                fingerprint.changedNanos() != 0 ? fingerprint.changedNanos() : fingerprint.modifiedNanos());
        Duration age = Duration.between(written, Instant.now());
        Duration tick = written.truncatedTo(ChronoUnit.SECONDS).equals(written) ? COARSE_TICK : FINE_TICK;
        return age.isNegative() ? Duration.ZERO : tick.minus(age);
    }

    /** To call after reading. */
    public static boolean isUnchanged(DataFile file) {
        try {
            return Fingerprint.of(file.path()).equals(file.fingerprint());
        } catch (IOException gone) {
            return false;
        }
    }
}
