package dev.reckon.stats.summary;

import dev.reckon.stats.store.Encoder;
import java.lang.foreign.MemorySegment;
import java.util.List;

/** The exact figures of some rows: the part of their {@link Summary} that facts come from, and a hundredth of its size. */
public interface Tallies {
    long rows();

    Tally tally(int index);

    /** The compact form of the tallies of so many columns. */
    default byte[] encodeTallies(int columns) {
        Encoder out = new Encoder();
        out.unsigned(rows());
        for (int index = 0; index < columns; index++) {
            Encoder column = new Encoder();
            tally(index).write(column);
            out.bytes(column.toByteArray());
        }
        return out.toByteArray();
    }

    /** Reads what {@link #encodeTallies} gave, in place. The bytes must stay valid. */
    static Tallies wrap(List<Field> fields, MemorySegment encoded) {
        // A stored summary whose columns each end after their tally.
        return new StoredSummary(fields, encoded);
    }
}
