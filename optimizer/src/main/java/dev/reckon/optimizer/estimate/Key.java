package dev.reckon.optimizer.estimate;

import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Fields on which no two rows are expected to agree.
 *
 * @param ofTable whether they identify a table's rows, so that other tables may refer to them, rather than groups
 */
record Key(ImmutableBitSet fields, boolean ofTable) {
    /** The keys that survive when each output field copies an input field, or none where its source is negative. */
    static List<Key> through(List<Key> keys, List<Integer> sources) {
        List<Key> kept = new ArrayList<>();
        for (Key key : keys) {
            List<Integer> copies =
                    key.fields().toList().stream().map(sources::indexOf).toList();
            if (!copies.contains(-1)) {
                kept.add(new Key(ImmutableBitSet.of(copies), key.ofTable()));
            }
        }
        return kept;
    }
}
