package dev.reckon.stats.linked;

import dev.reckon.stats.vector.Batch;
import java.lang.foreign.MemorySegment;
import java.util.List;

/**
 * Some rows of a table, each drawn with a known chance. A row could enter by a uniform draw, or by that of any link.
 * The draws are independent, so its chance is one less the product of the chances that each missed it.
 *
 * @param tableRows the rows of the whole table
 * @param columns the names of the columns of {@code rows}; some of the table's may be left out
 * @param uniformChance the chance of a row in the uniform draw: 1 if the table is kept whole
 * @param links one for each key of the table that lies in a domain
 */
public record TableSample(long tableRows, List<String> columns, Batch rows, double uniformChance, List<Link> links) {
    /** The name of the attachment that holds a table's {@link #encode encoded} sample. */
    public static final String SECTION = "linked-sample";

    /** The number of rows in the sample. */
    public int size() {
        return rows.size();
    }

    /** The chance that a row had of being in the sample. */
    public double chance(int row) {
        double chance = uniformChance;
        for (Link link : links) {
            chance += (1 - chance) * link.chances()[row];
        }
        return chance;
    }

    /** The sample as compressed bytes. */
    public byte[] encode() {
        Packer out = new Packer();
        out.number(tableRows).strings(columns).real(uniformChance).number(size());
        out.list(rows.columns(), out::vector);
        out.list(links, link -> link.writeTo(out));
        return out.finish();
    }

    /** The inverse of {@link #encode}. */
    public static TableSample decode(MemorySegment bytes) {
        Unpacker in = new Unpacker(bytes);
        long tableRows = in.number();
        List<String> columns = in.strings();
        double uniformChance = in.real();
        Batch rows = new Batch(in.integer(), in.list(in::vector));
        return new TableSample(tableRows, columns, rows, uniformChance, in.list(() -> Link.read(in)));
    }
}
