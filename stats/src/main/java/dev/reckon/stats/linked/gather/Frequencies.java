package dev.reckon.stats.linked.gather;

import it.unimi.dsi.fastutil.longs.Long2DoubleMap;
import it.unimi.dsi.fastutil.longs.Long2DoubleMaps;
import java.io.Serializable;

/**
 * Roughly how many rows of a table hold each key. It steers the draws, which stay fair however wrong it is.
 *
 * @param listed the rows of some keys, among them all the heavy ones
 * @param otherRows the rows of all the other keys together
 * @param typical the rows of one of those, if it has any
 */
record Frequencies(Long2DoubleMap listed, double otherRows, double typical) implements Serializable {
    static Frequencies unique(double rows) {
        return new Frequencies(Long2DoubleMaps.EMPTY_MAP, rows, 1);
    }

    /** The rows of a key that is known to occur. */
    double of(long key) {
        double rows = listed.get(key);
        return rows > 0 ? rows : typical;
    }

    /** The keys that occur. */
    double keys() {
        return listed.size() + otherRows / typical;
    }

    /** The sum of the rows of each key, raised to a power; added in order, so that it never varies. */
    double moment(int power) {
        double ofListed = listed.values()
                .doubleStream()
                .sorted()
                .map(rows -> power == 1 ? rows : rows * rows)
                .sum();
        return ofListed + otherRows * Math.pow(typical, power - 1);
    }
}
