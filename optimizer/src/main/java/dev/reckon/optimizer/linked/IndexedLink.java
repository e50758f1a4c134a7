package dev.reckon.optimizer.linked;

import dev.reckon.stats.linked.Link;
import dev.reckon.stats.linked.TableSample;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/**
 * A link, arranged for passing messages. Each key that has sampled rows gets a <em>slot</em>. The arrays are open for
 * tight loops, and never change.
 */
final class IndexedLink {
    static final int NONE = -1;

    /** A row that was certain to be sampled still tells a little about its like. */
    private static final float LEAST_VOICE = 0.1f;

    final Link link;
    final float[] counts;
    final int[] parents;

    /** For each kept key, how many keys of the domain it stands for, itself included. */
    final float[] keptWeights;

    /** About how many keys the domain has. */
    final double domainKeys;

    final int[] slotOfKey;
    final int[] slotOfRow;
    final int[] keyOfSlot;
    final int[] leafOfSlot;

    /** The slots before this one are those of kept keys. */
    final int keptSlots;

    /** For each slot: its sampled rows, the sum of their {@link #shares}, and the chance that it had any. */
    final int[] sampledRows;

    final float[] slotEvidence;
    final float[] slotChances;

    /** How much each row tells of its key's unseen rows, from 0 to 1. */
    final float[] shares;

    /** Each row's weight among those of its stratum. */
    final float[] voices;

    /** For each stratum: the sum of its voices, and how many equal voices they are worth. */
    final float[] nodeVoices;

    final float[] nodeEvidence;

    IndexedLink(TableSample sample, Link link, float[] unseen) {
        this.link = link;
        counts = link.counts();
        parents = link.strata().parents();
        keptWeights = new float[link.keptChances().length];
        double keys = 0;
        for (int key = 0; key < keptWeights.length; key++) {
            keptWeights[key] = 1 / link.keptChances()[key];
            keys += keptWeights[key];
        }
        domainKeys = keys;
        slotOfKey = new int[counts.length];
        keyOfSlot = assignSlots(link.keys(), slotOfKey);
        keptSlots = Math.abs(Arrays.binarySearch(keyOfSlot, keptWeights.length - 1) + 1);
        slotOfRow = Arrays.stream(link.keys())
                .map(key -> key == Link.NULL_KEY ? NONE : slotOfKey[key])
                .toArray();
        leafOfSlot = Arrays.stream(keyOfSlot).map(link.strata()::leaf).toArray();
        sampledRows = new int[keyOfSlot.length];
        slotEvidence = new float[keyOfSlot.length];
        slotChances = new float[keyOfSlot.length];
        shares = new float[unseen.length];
        voices = new float[unseen.length];
        nodeVoices = new float[parents.length];
        nodeEvidence = new float[parents.length];
        weighWithinKeys(sample);
        weighWithinStrata(unseen);
    }

    private static int[] assignSlots(int[] keyOfRow, int[] slotOfKey) {
        Arrays.fill(slotOfKey, NONE);
        Arrays.stream(keyOfRow).filter(key -> key != Link.NULL_KEY).forEach(key -> slotOfKey[key] = 0);
        IntArrayList keys = new IntArrayList();
        for (int key = 0; key < slotOfKey.length; key++) {
            if (slotOfKey[key] != NONE) {
                slotOfKey[key] = keys.size();
                keys.add(key);
            }
        }
        return keys.toIntArray();
    }

    /** A row that another link drew says little of its key's unseen rows: it was drawn for being unlike them. */
    private void weighWithinKeys(TableSample sample) {
        for (int row = 0; row < shares.length; row++) {
            int slot = slotOfRow[row];
            if (slot != NONE) {
                double count = Math.max(1, counts[keyOfSlot[slot]]);
                double own = link.chances()[row];
                double fair = own + (1 - own) * sample.uniformChance();
                shares[row] = (float) ((1 / sample.chance(row) - 1 + LEAST_VOICE) / (1 / fair - 1 + LEAST_VOICE));
                slotEvidence[slot] += shares[row];
                sampledRows[slot]++;
                slotChances[slot] =
                        (float) Math.min(1, own / Link.drawnTogether(count) + count * sample.uniformChance());
            }
        }
    }

    /** Rows of one key are alike, so a stratum's evidence is counted in keys; it is worth more where few are unseen. */
    private void weighWithinStrata(float[] unseen) {
        double[] slotVoices = new double[keyOfSlot.length];
        double[] unseenRows = new double[parents.length];
        double[] rows = new double[parents.length];
        for (int row = 0; row < voices.length; row++) {
            int slot = slotOfRow[row];
            if (slot != NONE) {
                voices[row] = unseen[row] + LEAST_VOICE;
                slotVoices[slot] += voices[row];
                unseenRows[leafOfSlot[slot]] += unseen[row];
                rows[leafOfSlot[slot]] += unseen[row] + 1;
            }
        }
        double[] squares = new double[parents.length];
        for (int slot = 0; slot < slotVoices.length; slot++) {
            nodeVoices[leafOfSlot[slot]] += (float) slotVoices[slot];
            squares[leafOfSlot[slot]] += slotVoices[slot] * slotVoices[slot];
        }
        for (int node = parents.length - 1; node >= 0; node--) {
            if (rows[node] > 0) {
                double unseenShare = Math.max(0.01, unseenRows[node] / rows[node]);
                nodeEvidence[node] = (float) (nodeVoices[node] * nodeVoices[node] / squares[node] / unseenShare);
            }
            if (node > 0) {
                nodeVoices[parents[node]] += nodeVoices[node];
                squares[parents[node]] += squares[node];
                unseenRows[parents[node]] += unseenRows[node];
                rows[parents[node]] += rows[node];
            }
        }
    }

    int slots() {
        return keyOfSlot.length;
    }

    int leaf(int key) {
        return link.strata().leaf(key);
    }
}
