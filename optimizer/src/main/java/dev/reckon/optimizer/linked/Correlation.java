package dev.reckon.optimizer.linked;

/**
 * Measures what strata cannot see: whether the keys that two sub-joins hold are the same ones more or less often than
 * their strata suggest. The keys that have sampled rows in both are a fair sample of those that don't.
 */
final class Correlation {
    private double observed;
    private double observedSquares;
    private double expected;
    private double expectedSquares;

    private Correlation() {}

    /** The factor by which the join of two messages exceeds their product, on keys that are not sampled in both. */
    static double of(Message first, Message second) {
        Correlation sums = new Correlation();
        for (int slot = 0; slot < first.link.keptSlots; slot++) {
            int key = first.link.keyOfSlot[slot];
            int other = second.link.slotOfKey[key];
            if (other != IndexedLink.NONE) {
                sums.add(key, first, slot, second, other);
            }
        }
        return sums.correction();
    }

    private void add(int key, Message first, int slot, Message second, int other) {
        float kept = first.link.link.keptChances()[key];
        float chance = Math.min(kept, Math.min(first.link.slotChances[slot], second.link.slotChances[other]));
        if (chance == 1) {
            return;
        }
        double pairs = (1 / chance - 1) * voice(first.link, slot) * voice(second.link, other);
        double shown = pairs * first.sampledMean(slot) * first.lift * second.sampledMean(other) * second.lift;
        double firstRate = assumed(first, slot, kept, chance);
        double secondRate = assumed(second, other, kept, chance);
        double hit = pairs * hit(first, slot, firstRate) * hit(second, other, secondRate);
        observed += shown;
        observedSquares += shown * shown;
        expected += pairs * firstRate * secondRate;
        expectedSquares += pairs * firstRate * secondRate * hit;
    }

    private static double voice(IndexedLink link, int slot) {
        return link.counts[link.keyOfSlot[slot]] * Math.min(1, link.slotEvidence[slot]);
    }

    /** The rate that the product has for such a key: it knows one side's rows even where the other has none sampled. */
    private static double assumed(Message message, int slot, float kept, float chance) {
        float stratum = message.rates[message.link.leafOfSlot[slot]];
        float known = kept * (message.link.slotChances[slot] - chance) / (1 - chance);
        return known == 0 ? stratum : stratum + known * (message.meanAt(slot) - stratum);
    }

    private static double hit(Message message, int slot, double rate) {
        return Math.max(rate, message.hit / Math.max(1, message.link.slotEvidence[slot]));
    }

    private double correction() {
        if (!(expected > 0)) {
            return 1;
        }
        double unit = Math.max(expectedSquares / expected, observed > 0 ? observedSquares / observed : 0);
        return Evidence.correction(observed / unit, expected / unit);
    }
}
