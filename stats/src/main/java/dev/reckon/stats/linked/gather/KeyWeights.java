package dev.reckon.stats.linked.gather;

import it.unimi.dsi.fastutil.longs.Long2DoubleMaps;
import it.unimi.dsi.fastutil.longs.Long2DoubleOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2IntMap;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.io.Serializable;
import java.util.List;

/**
 * How much each key of a domain matters to joins, and so which keys are kept. A weight is held as a level, its
 * logarithm, counted from that of a key of which nothing is known.
 *
 * @param seed gives each key its lot, the same in every table
 * @param levels those above 0
 * @param lightChance the chance that a key of level 0 is kept
 * @param keys about how many the domain has
 */
record KeyWeights(long seed, Long2IntMap levels, double lightChance, double keys) implements Serializable {
    static final int LEVELS = 128;

    private static final double LEVELS_PER_DOUBLING = 4;

    /** Beside 1 for the shares of rows, and 1 for those of pairs. */
    private static final double EVEN_WEIGHT = 0.3;

    /**
     * Weighs a key by its shares of the rows and of the pairs of rows in each member that refers to it. Some weight is
     * spread evenly, since a filter may leave nothing but light keys.
     *
     * @param keys about how many the domain has
     * @param kept how many of them to keep
     */
    static KeyWeights of(long seed, List<Frequencies> referring, double keys, int kept) {
        double even = EVEN_WEIGHT * referring.size() / keys;
        Long2DoubleOpenHashMap extra = new Long2DoubleOpenHashMap();
        for (Frequencies member : referring) {
            double rows = member.moment(1);
            double pairs = member.moment(2);
            if (rows == 0) {
                continue;
            }
            double unlisted = member.otherRows() / keys * (1 / rows + member.typical() / pairs);
            even += unlisted;
            extra.ensureCapacity(extra.size() + member.listed().size());
            Long2DoubleMaps.fastForEach(member.listed(), entry -> {
                double count = entry.getDoubleValue();
                extra.addTo(entry.getLongKey(), Math.max(0, count / rows + count * count / pairs - unlisted));
            });
        }
        Long2IntMap levels = new Long2IntOpenHashMap(extra.size());
        double[] keysByLevel = new double[LEVELS];
        for (var entry : Long2DoubleMaps.fastIterable(extra)) {
            int level = levelOf(1 + entry.getDoubleValue() / even);
            if (level > 0) {
                levels.put(entry.getLongKey(), level);
                keysByLevel[level]++;
            }
        }
        keysByLevel[0] = Math.max(0, keys - levels.size());
        double lightChance = Quota.scale(keysByLevel, KeyWeights::weight, kept);
        return new KeyWeights(seed, levels, Math.min(1, lightChance), keys);
    }

    static double weight(int level) {
        return Math.pow(2, level / LEVELS_PER_DOUBLING);
    }

    private static int levelOf(double weight) {
        return Math.clamp(Math.round(Math.log(weight) / Math.log(2) * LEVELS_PER_DOUBLING), 0, LEVELS - 1);
    }

    int level(long key) {
        return levels.get(key);
    }

    double lot(long key) {
        return Lots.draw(seed, key);
    }

    /** The chance that a key had of being kept. */
    double chance(long key) {
        return Math.min(1, lightChance * weight(level(key)));
    }

    boolean keeps(long key) {
        return lot(key) < chance(key);
    }
}
