package dev.reckon.optimizer.linked;

import dev.reckon.stats.linked.Link;
import org.jspecify.annotations.Nullable;

/**
 * For each key of a domain, the rows of a sub-join that hold it. The key's count in the sub-join's first table is
 * exact. Its sampled rows count for what they are; the others are taken to be like them, and like its stratum's.
 */
final class Message {
    /** What a stratum is worth beside a key's own rows, in hits. */
    private static final double STRATUM_HITS = 0.2;

    final IndexedLink link;

    /** The value of an unseen row in each stratum. */
    final float[] rates;

    /** The factor by which the rates were raised over the sample's own, to meet the sub-join's estimate. */
    final double lift;

    /** The value of a typical row that has any. */
    final double hit;

    /** Whether rows differ, so that it matters which were sampled. */
    final boolean varies;

    /** For each slot, the sums over its rows of their values, and of their likenesses by their shares. */
    private final float[] seen;

    private final float[] shown;

    /** How many of a key's own rows its stratum is worth, times the stratum's rate. */
    private final double stratumWeight;

    private float @Nullable [] atKeptKeys;

    /** The message of a table that is joined with nothing more, and whose rows each pass with one chance. */
    Message(IndexedLink link, double rate) {
        this(link, Rates.even(link, rate), new float[0], new float[0], false);
    }

    private Message(IndexedLink link, Rates rates, float[] seen, float[] shown, boolean varies) {
        this.link = link;
        this.rates = rates.byNode;
        this.lift = rates.lift;
        this.hit = rates.hit;
        this.seen = seen;
        this.shown = shown;
        this.varies = varies;
        stratumWeight = STRATUM_HITS * hit;
    }

    /**
     * The message of a sub-join.
     *
     * @param fanOut for each of the passing rows, the rows of the sub-join that it gives if it passes
     * @param estimate the rows of the sub-join
     */
    static Message of(IndexedLink link, PassingRows passing, float[] fanOut, double estimate) {
        float[] seen = new float[link.slots()];
        float[] shown = new float[link.slots()];
        float[] unseen = passing.sample.unseen();
        Rates rates = new Rates(link);
        double seenTotal = 0;
        double unseenTotal = 0;
        for (int i = 0; i < fanOut.length; i++) {
            int row = passing.rows[i];
            float value = passing.passes[i] * fanOut[i];
            float like = passing.likeness[i] * fanOut[i];
            seenTotal += value;
            unseenTotal += like * unseen[row];
            int slot = link.slotOfRow[row];
            if (slot != IndexedLink.NONE) {
                seen[slot] += value;
                shown[slot] += like * link.shares[row];
                rates.add(link.leafOfSlot[slot], link.voices[row], like);
            }
        }
        rates.smooth(Math.max(estimate - seenTotal, estimate / 100), unseenTotal, passing.sample);
        return new Message(link, rates, seen, shown, true);
    }

    /** The rows that hold a key, which may be NULL. */
    float at(int key) {
        if (key == Link.NULL_KEY) {
            return 0;
        }
        int slot = varies ? link.slotOfKey[key] : IndexedLink.NONE;
        return slot == IndexedLink.NONE ? link.counts[key] * rates[link.leaf(key)] : atSlot(slot);
    }

    /** The mean value of the rows of a slot's key. */
    float meanAt(int slot) {
        return atSlot(slot) / Math.max(1, link.counts[link.keyOfSlot[slot]]);
    }

    private float atSlot(int slot) {
        return seen[slot] + unseenRows(slot) * rateAt(slot);
    }

    private float unseenRows(int slot) {
        return Math.max(0, link.counts[link.keyOfSlot[slot]] - link.sampledRows[slot]);
    }

    private float rateAt(int slot) {
        double rate = rates[link.leafOfSlot[slot]];
        return (float) (rate * (shown[slot] + stratumWeight) / (link.slotEvidence[slot] * rate + stratumWeight));
    }

    /** The mean value of a slot's sampled rows, with no help from its stratum. */
    float sampledMean(int slot) {
        return shown[slot] / link.slotEvidence[slot];
    }

    /**
     * The chance that a key has a row at all. A key's rows tend to pass or fail together, so each further one adds less
     * than the one before.
     *
     * @param concentration how many of a key's rows it takes to learn as much as from its stratum
     */
    float anyAt(int key, double concentration) {
        if (key == Link.NULL_KEY) {
            return 0;
        }
        int slot = varies ? link.slotOfKey[key] : IndexedLink.NONE;
        boolean sampled = slot != IndexedLink.NONE;
        double unseen = sampled ? unseenRows(slot) : link.counts[key];
        double rate = Math.min(1, sampled ? rateAt(slot) : rates[link.leaf(key)]);
        double tries = unseen <= 1 ? unseen : 1 + concentration * Math.log1p((unseen - 1) / concentration);
        return (float) (1 - (sampled ? Math.max(0, 1 - seen[slot]) : 1) * Math.pow(1 - rate, tries));
    }

    /** Estimates the concentration for {@link #anyAt} from how alike the sampled rows of one key are. */
    double concentration() {
        double spread = 1;
        double expected = 1;
        double most = 3;
        for (int slot = 0; varies && slot < link.slots(); slot++) {
            double rows = link.slotEvidence[slot];
            double rate = Math.min(1, rates[link.leafOfSlot[slot]]);
            if (rows > 1.5) {
                spread += Math.pow(Math.min(1, sampledMean(slot)) - rate, 2);
                expected += rate * (1 - rate) / rows;
                most += rate * (1 - rate);
            }
        }
        double alike = Math.clamp((spread - expected) / (most - expected), 0.002, 0.95);
        return 1 / alike - 1;
    }

    /** For each kept key, the mean rows of the keys that it stands for: itself, and others known only by stratum. */
    float[] atKeptKeys() {
        float[] values = atKeptKeys;
        if (values == null) {
            if (!varies && rates[0] == 1) {
                return link.counts;
            }
            values = new float[link.keptWeights.length];
            byte[] leaves = link.link.strata().leaves();
            for (int key = 0; key < values.length; key++) {
                values[key] = link.counts[key] * rates[leaves[key] & 0xFF];
            }
            float[] chances = link.link.keptChances();
            for (int slot = 0; varies && slot < link.keptSlots; slot++) {
                int key = link.keyOfSlot[slot];
                values[key] += chances[key] * (atSlot(slot) - values[key]);
            }
            atKeptKeys = values;
        }
        return values;
    }
}
