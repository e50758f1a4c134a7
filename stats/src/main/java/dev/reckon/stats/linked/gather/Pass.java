package dev.reckon.stats.linked.gather;

import java.io.Serializable;

/** What one reading of a table is to find out. It can be sent to wherever the rows are. */
public interface Pass<C extends RowCollector> extends Serializable {
    /** A collector that has seen no rows. */
    C newCollector();

    /** A collector that has seen the rows of all those whose {@linkplain RowCollector#encode results} these are. */
    default C merge(Iterable<byte[]> results) {
        C merged = newCollector();
        results.forEach(merged::merge);
        return merged;
    }
}
