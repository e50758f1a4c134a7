package dev.reckon.stats.summary;

import static com.google.common.base.Preconditions.checkArgument;

import dev.reckon.stats.store.Encoder;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * All that is kept of some rows of a table. Summaries merge, and the same summaries merged in the same order give the
 * same bytes on every run.
 */
public sealed interface Summary extends Tallies permits HeapSummary, StoredSummary {
    List<Field> fields();

    ColumnSummary column(int index);

    /** The exact part of a column's summary, which is cheaper to get alone. */
    @Override
    default Tally tally(int index) {
        return column(index).tally();
    }

    static Summary of(List<Field> fields, long rows, IntFunction<ColumnSummary> columns) {
        return new HeapSummary(
                fields,
                rows,
                IntStream.range(0, fields.size()).mapToObj(columns).toList());
    }

    /** The summary of one or more partitions with the same fields. */
    static Summary union(List<Summary> parts) {
        Summary first = parts.getFirst();
        parts.forEach(first::checkSameFields);
        return parts.size() == 1
                ? first
                : of(
                        first.fields(),
                        parts.stream().mapToLong(Summary::rows).sum(),
                        index -> ColumnSummary.union(
                                parts.stream().map(part -> part.column(index)).toList()));
    }

    /** The {@link #union} as it is read back from a store. Merging only these gives the same, wherever it is done. */
    static Summary unionAsStored(List<Summary> parts) {
        return union(parts).asStored();
    }

    /** This summary as it is read back from a store. */
    default Summary asStored() {
        return wrap(fields(), encode());
    }

    /** With the rows that come next in the same partition, which decides whether a column is still sorted. */
    default Summary followedBy(Summary next) {
        checkSameFields(next);
        return of(fields(), rows() + next.rows(), index -> column(index).followedBy(next.column(index)));
    }

    /** The compact form, with coarser sketches, to store or send. It leaves out the fields. */
    default MemorySegment encode() {
        Encoder out = new Encoder();
        out.unsigned(rows());
        for (int index = 0; index < fields().size(); index++) {
            out.bytes(column(index).toStoredBytes());
        }
        return out.toSegment();
    }

    /** Reads what {@link #encode} gave, in place and only as far as it is asked for. The bytes must stay valid. */
    static Summary wrap(List<Field> fields, MemorySegment encoded) {
        return new StoredSummary(fields, encoded);
    }

    private void checkSameFields(Summary other) {
        checkArgument(fields().equals(other.fields()), "summaries of %s and of %s", fields(), other.fields());
    }
}
