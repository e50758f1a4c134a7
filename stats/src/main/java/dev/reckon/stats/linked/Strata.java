package dev.reckon.stats.linked;

/**
 * A tree of ever smaller groups of keys whose rows are alike. What is not known of a key is taken from its group.
 *
 * @param parents the parent of each node, which comes before it; node 0 is the root
 * @param leaves the node of each tracked key, unsigned
 */
@SuppressWarnings("ArrayRecordComponent") // open for tight loops
public record Strata(int[] parents, byte[] leaves) {
    /** The most nodes that a tree has. */
    public static final int MAX_NODES = 255;

    /** The smallest group that holds a key. */
    public int leaf(int key) {
        return Byte.toUnsignedInt(leaves[key]);
    }
}
