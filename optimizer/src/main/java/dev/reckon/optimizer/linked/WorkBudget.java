package dev.reckon.optimizer.linked;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;

/**
 * Decides which sets are estimated from the samples directly, since the join search may ask for exponentially many. It
 * goes by a set's size, so that no answer depends on what was asked before.
 */
final class WorkBudget {
    private static final int MOST_SETS = 100;
    private static final int FEWEST_RELATIONS = 2;

    private WorkBudget() {}

    /** The size up to which a graph has few enough connected sets. */
    static int largestDirectSet(LinkGraph links) {

        long[] neighbours = neighbours(links);
        LongSet sets = new LongOpenHashSet();
        for (int relation = 0; relation < neighbours.length; relation++) {
            sets.add(1L << relation);
        }
        int total = 0;
        for (int size = 1; size < neighbours.length; size++) {
            sets = grow(sets, neighbours);
            total += sets.size();
            if (total > MOST_SETS) {
                return Math.max(FEWEST_RELATIONS, size);
            }
        }
        return neighbours.length;
    }

    private static LongSet grow(LongSet sets, long[] neighbours) {
        LongSet larger = new LongOpenHashSet();
        sets.forEach(set -> {
            long around = 0;
            for (long left = set; left != 0; left &= left - 1) {
                around |= neighbours[Long.numberOfTrailingZeros(left)];
            }
            for (around &= ~set; around != 0; around &= around - 1) {
                larger.add(set | Long.lowestOneBit(around));
            }
        });
        return larger;
    }

    private static long[] neighbours(LinkGraph links) {
        long[] neighbours = new long[links.graph().relations().size()];
        for (KeyClass key : links.keyClasses()) {
            key.members().forEach(member -> neighbours[member.relation()] |= key.relations());
        }
        for (Pendant pendant : links.pendants()) {
            neighbours[pendant.from().relation()] |= pendant.to().bit();
        }
        return neighbours;
    }
}
