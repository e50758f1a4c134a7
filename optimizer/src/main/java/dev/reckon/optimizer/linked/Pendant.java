package dev.reckon.optimizer.linked;

import org.apache.calcite.rel.core.JoinRelType;

/**
 * An outer, semi, anti or mark join on nothing but a key. It acts on each row of one relation by that row's key.
 *
 * @param from the link of the relation whose rows are kept
 * @param to the link on the other side
 * @param right the relations of the other side
 */
record Pendant(JoinRelType type, LinkRef from, LinkRef to, long right) {
    boolean isWithin(long set) {
        long needed = right | from.bit();
        return (set & needed) == needed;
    }
}
