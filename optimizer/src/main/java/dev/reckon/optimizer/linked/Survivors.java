package dev.reckon.optimizer.linked;

import java.util.Arrays;

/** The rows of a relation that have a partner in a join, and the groups that they form. */
final class Survivors {
    private final PassingRows passing;
    private final float[] chances;

    /** For each passing row, how many surviving rows of the table it stands for. */
    private final double[] weights;

    private final double rows;

    /** From the rows of the join that each passing row is part of, and the rows of the relation before it. */
    Survivors(PassingRows passing, float[] fanOut, double relationRows) {
        this.passing = passing;
        chances = new float[fanOut.length];
        weights = new double[fanOut.length];
        for (int i = 0; i < fanOut.length; i++) {
            chances[i] = Math.min(1, fanOut[i]);
            weights[i] = passing.weight(i) * chances[i];
        }
        rows = relationRows * passing.mean(chances).value();
    }

    /**
     * The groups of columns that hold no key. The sample bounds them: by those that it shows, and by taking each that it
     * shows once for as many as that row stands for. The fewer it shows once, the more its own estimate counts, which is
     * Chao's.
     *
     * @param atLeast the formulas' count for the one column that has the most
     * @param guess theirs for all the columns
     */
    double groups(Combinations combinations, double atLeast, double guess) {
        int[] sampled = new int[combinations.count()];
        double[] sizes = new double[combinations.count()];
        double shown = 0;
        for (int i = 0; i < weights.length; i++) {
            if (weights[i] > 0) {
                sampled[combinations.numbers[i]]++;
                sizes[combinations.numbers[i]] += weights[i];
                shown++;
            }
        }
        double seen = 0;
        double room = 0;
        double once = 0;
        double twice = 0;
        for (int group = 0; group < sizes.length; group++) {
            seen += Math.min(1, sizes[group]);
            room += sampled[group] == 1 ? Math.max(0, sizes[group] - 1) : 0;
            once += sampled[group] == 1 && sizes[group] > 1 ? 1 : 0;
            twice += sampled[group] == 2 && sizes[group] > 2 ? 1 : 0;
        }
        if (shown == 0) {
            return guess;
        }
        double most = seen + room + Math.max(0, rows - shown) / shown;
        double chao = seen + Math.min(room, once * once / (2 * twice + 1));
        double doubt = once / shown;
        double blended = Math.pow(chao, 1 - doubt) * Math.pow(Math.clamp(guess, chao, Math.max(chao, most)), doubt);
        return Math.min(Math.max(blended, atLeast), Math.max(chao, most));
    }

    /**
     * The groups of columns that hold a link's key: over the kept keys, the chance that the key survives, and the
     * further combinations among its rows.
     *
     * @param keyAlone whether there are no other columns
     * @param mostKeys how many keys can survive, which rows taken one by one do not show
     */
    double groupsByKey(IndexedLink link, Combinations combinations, boolean keyAlone, double mostKeys) {
        Message message = Message.of(link, passing, chances, Math.max(rows, 0.01));
        double concentration = message.concentration();
        double further = keyAlone ? 0 : 1 / sameCombination(link, combinations) - 1;
        double keys = 0;
        double groups = 0;
        for (int key = 0; key < link.keptWeights.length; key++) {
            if (link.counts[key] > 0) {
                double any = message.anyAt(key, concentration);
                keys += link.keptWeights[key] * any;
                groups += link.keptWeights[key] * (any + filled(further, message.at(key) - any));
            }
        }
        if (keys > mostKeys) {
            groups = mostKeys * (1 + filled(further, rows / mostKeys - 1));
        }
        return groups + withNullKey(link, combinations);
    }

    /** About how many of some combinations occur among so many rows. */
    private static double filled(double combinations, double rows) {
        return combinations > 0 && rows > 0 ? combinations * rows / (combinations + rows) : 0;
    }

    private double withNullKey(IndexedLink link, Combinations combinations) {
        boolean[] seen = new boolean[combinations.count()];
        int groups = 0;
        for (int i = 0; i < weights.length; i++) {
            if (weights[i] > 0 && link.slotOfRow[passing.rows[i]] == IndexedLink.NONE) {
                groups += seen[combinations.numbers[i]] ? 0 : 1;
                seen[combinations.numbers[i]] = true;
            }
        }
        return groups;
    }

    /** The chance that two rows of one key agree in the other columns too. */
    private double sameCombination(IndexedLink link, Combinations combinations) {
        int[] last = new int[link.slots()];
        Arrays.fill(last, -1);
        double pairs = 1;
        double same = 0.1;
        for (int i = 0; i < weights.length; i++) {
            int slot = link.slotOfRow[passing.rows[i]];
            if (slot != IndexedLink.NONE) {
                pairs += last[slot] < 0 ? 0 : 1;
                same += last[slot] == combinations.numbers[i] ? 1 : 0;
                last[slot] = combinations.numbers[i];
            }
        }
        return same / pairs;
    }
}
