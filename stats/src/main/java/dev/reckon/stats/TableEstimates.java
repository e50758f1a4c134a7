package dev.reckon.stats;

import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * What is probably so of some rows. None of it proves anything.
 *
 * @param bytes the size of their files
 */
public record TableEstimates(
        double rows, OptionalLong bytes, Map<String, ColumnEstimates> columns, Keys declaredKeys, Origin origin) {
    /** Where the figures come from. */
    public enum Origin {
        /** Every row was read. */
        ANALYZED,
        /** Scaled up from some of the partitions. */
        EXTRAPOLATED,
        /** The data have changed since they were read. */
        STALE,
        /** Someone said so. */
        DECLARED
    }

    /** Nothing but a row count that someone gave. */
    public static TableEstimates declared(double rows) {
        return new TableEstimates(rows, OptionalLong.empty(), Map.of(), Keys.NONE, Origin.DECLARED);
    }

    public Optional<ColumnEstimates> column(String name) {
        return Optional.ofNullable(columns.get(name));
    }
}
