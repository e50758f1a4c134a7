package dev.reckon.optimizer.linked;

import dev.reckon.stats.linked.Knob;
import java.util.ArrayList;
import java.util.List;

/** Joins sub-joins on one key. Used by one thread. */
final class KeyJoin {
    private double[] products = new double[0];

    /**
     * The rows of the join: over the kept keys, the product of the messages. That takes the sub-joins to be independent
     * within a stratum, so it is then corrected by what the keys that have sampled rows in all of them show.
     */
    double rows(List<Message> messages) {
        float[] weights = messages.getFirst().link.keptWeights;
        int keys = weights.length;
        if (products.length < keys) {
            products = new double[keys];
        }
        double[] products = this.products;
        float[] first = messages.getFirst().atKeptKeys();
        for (int key = 0; key < keys; key++) {
            products[key] = (double) weights[key] * first[key];
        }
        for (Message message : messages.subList(1, messages.size())) {
            float[] values = message.atKeptKeys();
            for (int key = 0; key < keys; key++) {
                products[key] *= values[key];
            }
        }
        double total = sum(products, keys);
        return total > 0 && Knob.of("rho", 1) > 0 ? corrected(total, messages) : total;
    }

    /** Four sums at once, as each addition would otherwise wait for the one before. */
    private static double sum(double[] values, int size) {
        double a = 0;
        double b = 0;
        double c = 0;
        double d = 0;
        int at = 0;
        for (; at + 3 < size; at += 4) {
            a += values[at];
            b += values[at + 1];
            c += values[at + 2];
            d += values[at + 3];
        }
        for (; at < size; at++) {
            a += values[at];
        }
        return a + b + c + d;
    }

    private double corrected(double total, List<Message> messages) {
        List<Message> varying = new ArrayList<>();
        IndexedLink sparsest = null;
        for (Message message : messages) {
            if (message.varies) {
                varying.add(message);
                sparsest = sparsest == null || message.link.keptSlots < sparsest.keptSlots ? message.link : sparsest;
            }
        }
        if (sparsest == null) {
            return total;
        }
        Comparison comparison = new Comparison(messages.toArray(Message[]::new));
        Message[] sampled = varying.toArray(Message[]::new);
        double witnessed = 0;
        for (int slot = 0; slot < sparsest.keptSlots; slot++) {
            int key = sparsest.keyOfSlot[slot];
            if (products[key] > 0 && isSampledInAll(key, sampled)) {
                witnessed += products[key] / sparsest.keptWeights[key];
                comparison.add(key);
            }
        }
        return witnessed + Math.max(0, total - witnessed) * comparison.correction();
    }

    private static boolean isSampledInAll(int key, Message[] messages) {
        for (Message message : messages) {
            if (message.link.slotOfKey[key] == IndexedLink.NONE) {
                return false;
            }
        }
        return true;
    }

    /** Sets the join of sampled rows against what their strata would have given. */
    private static final class Comparison {
        private final Message[] messages;
        private double observed;
        private double observedSquares;
        private double expected;
        private double expectedSquares;

        Comparison(Message[] messages) {
            this.messages = messages;
        }

        void add(int key) {
            double kept = messages[0].link.link.keptChances()[key];
            double chance = kept;
            for (Message message : messages) {
                if (message.varies) {
                    chance = Math.min(chance, message.link.slotChances[message.link.slotOfKey[key]]);
                }
            }
            if (chance == 1) {
                return;
            }
            double pairs = 1;
            double shown = 1;
            double rate = 1;
            double hit = 1;
            for (Message message : messages) {
                IndexedLink link = message.link;
                pairs *= link.counts[key];
                if (message.varies) {
                    int slot = link.slotOfKey[key];
                    double own = message.sampledMean(slot) * message.lift;
                    double stratum = message.rates[link.leafOfSlot[slot]];
                    // Keys that some sub-joins did not sample still have the rows of the others in the total.
                    double known = kept * (link.slotChances[slot] - chance) / (1 - chance);
                    double assumed = stratum + known * (message.at(key) / link.counts[key] - stratum);
                    shown *= own;
                    rate *= assumed;
                    hit *= Math.max(assumed, message.hit / Math.max(1, link.slotEvidence[slot]));
                    pairs *= Math.min(1, link.slotEvidence[slot]);
                }
            }
            double unseen = pairs * (1 / chance - 1);
            observed += unseen * shown;
            observedSquares += unseen * shown * unseen * shown;
            expected += unseen * rate;
            expectedSquares += unseen * rate * unseen * hit;
        }

        double correction() {
            if (!(expected > 0)) {
                return 1;
            }
            double unit = Math.max(expectedSquares / expected, observed > 0 ? observedSquares / observed : 0);
            return Evidence.correction(observed / unit, expected / unit);
        }
    }
}
