package dev.reckon.stats.collect;

import dev.reckon.stats.vector.BytesVector;
import dev.reckon.stats.vector.ColumnVector;

/**
 * The entries of a vector's dictionary, each with its number of rows. Whatever does not depend on the order of the
 * rows is then done once an entry.
 *
 * @param entries the dictionary, in which an entry that no row has is NULL
 */
record Occurrences(BytesVector entries, int[] rows) {
    /** Of a vector that has codes. */
    static Occurrences of(BytesVector vector) {
        BytesVector dictionary = vector.dictionary();
        int[] rows = new int[dictionary.size()];
        for (int row = 0; row < vector.size(); row++) {
            rows[vector.entry(row)]++;
        }
        rows[0] -= vector.nullCount();
        long[] unused = new long[ColumnVector.words(rows.length)];
        for (int entry = 0; entry < rows.length; entry++) {
            unused[entry >>> 6] |= rows[entry] == 0 ? 1L << entry : 0;
        }
        return new Occurrences(
                new BytesVector(vector.type(), rows.length, vector.data(), vector.offsets(), null, unused), rows);
    }

    /** The total width of the rows. */
    long bytes() {
        long bytes = 0;
        for (int entry = 0; entry < rows.length; entry++) {
            bytes += (long) rows[entry] * (entries.end(entry) - entries.start(entry));
        }
        return bytes;
    }
}
