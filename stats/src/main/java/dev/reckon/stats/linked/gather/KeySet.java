package dev.reckon.stats.linked.gather;

import it.unimi.dsi.fastutil.longs.LongSet;
import java.io.Serializable;

/** A set of keys that is quick to say no: a sparse table of bits turns most others away before the set is probed. */
final class KeySet implements Serializable {
    private static final long serialVersionUID = 1;
    private static final int MOST_WORDS = 1 << 16;

    private final LongSet keys;
    private final long[] words;

    KeySet(LongSet keys) {
        this.keys = keys;
        words = new long[Integer.highestOneBit(Math.clamp(keys.size(), 1, MOST_WORDS))];
        keys.forEach(key -> words[word(key)] |= 1L << key);
    }

    boolean contains(long key) {
        return (words[word(key)] & 1L << key) != 0 && keys.contains(key);
    }

    private int word(long key) {
        return (int) (key >>> 6) & (words.length - 1);
    }
}
