package dev.reckon.optimizer.linked;

import java.util.List;

/**
 * A link of one relation of a graph.
 *
 * @param id different for each link of the graph
 * @param columns the graph's columns that hold the key
 * @param pinned whether the relation's filter picks out a few keys, of which the sample knows little
 */
record LinkRef(int id, int relation, IndexedLink link, List<Integer> columns, boolean pinned) {
    long bit() {
        return 1L << relation;
    }
}
