package dev.reckon.stats.summary;

import dev.reckon.stats.ColumnFacts;
import dev.reckon.stats.store.Decoder;
import dev.reckon.stats.store.Encoder;
import dev.reckon.stats.value.Bounds;
import dev.reckon.stats.value.Value;
import dev.reckon.stats.value.ValueType;
import java.util.Optional;

/**
 * The exact part of a column's summary.
 *
 * @param values the rows that are neither NULL nor NaN
 * @param bytes the total width of the rows that are not NULL
 * @param sorted ascending, with NaN and then NULL last
 */
public record Tally(
        ValueType type, long values, long nans, long nulls, long bytes, Optional<Bounds> bounds, boolean sorted) {
    private static final int LONGEST_BOUND = 512;

    /** Very long bounds are cut short, outward. */
    public Tally {
        bounds = bounds.map(exact -> new Bounds(
                ShortValues.atMost(type.kind(), exact.min(), LONGEST_BOUND),
                // The next code point may be a byte longer: leave room, so that cutting twice changes nothing.
                exact.max() instanceof Value.OfBytes(byte[] max) && max.length > LONGEST_BOUND
                        ? ShortValues.atLeast(type.kind(), exact.max(), LONGEST_BOUND - 1)
                        : exact.max()));
    }

    public long rows() {
        return values + nans + nulls;
    }

    /** Whether the rows that are neither NULL nor NaN are all equal, and there are some. */
    boolean hasOneValue() {
        return bounds.filter(ends -> ends.min().equals(ends.max())).isPresent();
    }

    /** They hold only while the rows are unchanged, which is for the caller to know. */
    public ColumnFacts facts() {
        return new ColumnFacts(type, values > 0, bounds, nulls > 0, nans > 0, sorted);
    }

    /** With the rows of another partition. */
    Tally beside(Tally other) {
        return plus(other, sorted && other.sorted);
    }

    /** With the rows that come next in the same partition. */
    Tally followedBy(Tally next) {
        boolean nullsStayLast = nulls == 0 || next.nulls == next.rows();
        boolean nansStayLast = nans == 0 || next.values == 0;
        boolean valuesAscend = bounds.isEmpty()
                || next.bounds.isEmpty()
                || bounds.get().max().compareTo(next.bounds.get().min()) <= 0;
        return plus(next, sorted && next.sorted && nullsStayLast && nansStayLast && valuesAscend);
    }

    private Tally plus(Tally other, boolean bothSorted) {
        return new Tally(
                type,
                values + other.values,
                nans + other.nans,
                nulls + other.nulls,
                bytes + other.bytes,
                Bounds.span(bounds, other.bounds),
                bothSorted);
    }

    void write(Encoder out) {
        out.unsigned(values);
        out.unsigned(nans);
        out.unsigned(nulls);
        out.unsigned(bytes);
        ValueCoding.write(
                out, bounds.map(ends -> new Value[] {ends.min(), ends.max()}).orElse(new Value[0]));
        out.flag(sorted);
    }

    static Tally read(Decoder in, ValueType type) {
        return new Tally(
                type, in.unsigned(), in.unsigned(), in.unsigned(), in.unsigned(), readBounds(in, type), in.flag());
    }

    private static Optional<Bounds> readBounds(Decoder in, ValueType type) {
        Value[] ends = ValueCoding.read(in, type.layout());
        return ends.length == 0 ? Optional.empty() : Optional.of(new Bounds(ends[0], ends[1]));
    }
}
