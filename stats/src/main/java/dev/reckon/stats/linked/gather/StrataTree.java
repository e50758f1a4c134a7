package dev.reckon.stats.linked.gather;

import static dev.reckon.stats.linked.gather.Portraits.WIDTH;

import dev.reckon.stats.linked.Link;
import dev.reckon.stats.linked.Strata;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Grows a link's {@link Strata}: a regression tree that predicts a key's rows from what is known of every tracked key,
 * which is its count in each table and its position. So a filter's pass rate can be told for a key with no sampled row:
 * users with many posts have a high reputation, and those with low numbers joined early.
 */
final class StrataTree {
    private static final int BINS = 32;
    private static final int FEWEST_KEYS = 8;

    private final int fewestKeys;
    private final int[] sampledKeys;
    private final float[] portraits;
    private final List<Feature> features;
    private final IntArrayList parents = new IntArrayList();
    private final byte[] leaves;
    private final float[] binSums = new float[BINS * WIDTH];
    private final int[] binSizes = new int[BINS];

    private StrataTree(List<double[]> traits, int[] keyOfRow, Portraits rows) {
        sampledKeys = Arrays.stream(keyOfRow)
                .filter(key -> key != Link.NULL_KEY)
                .sorted()
                .distinct()
                .toArray();
        int[] slotOfRow = Arrays.stream(keyOfRow)
                .map(key -> Arrays.binarySearch(sampledKeys, key))
                .toArray();
        portraits = rows.means(slotOfRow, sampledKeys.length);
        features = traits.stream()
                .map(trait -> Feature.of(trait, sampledKeys))
                .filter(feature -> feature.cuts.length > 0)
                .toList();
        fewestKeys = Math.max(FEWEST_KEYS, Math.ceilDiv(2 * sampledKeys.length, Strata.MAX_NODES));
        leaves = new byte[traits.getFirst().length];
    }

    /**
     * Groups the keys that have rows in a table.
     *
     * @param traits what is known of each tracked key
     * @param counts the table's rows of each
     */
    static Strata grow(List<double[]> traits, float[] counts, int[] keyOfRow, Portraits rows) {
        StrataTree tree = new StrataTree(traits, keyOfRow, rows);
        IntArrayList slots = new IntArrayList();
        for (int slot = 0; slot < tree.sampledKeys.length; slot++) {
            slots.add(slot);
        }
        IntArrayList keys = new IntArrayList();
        for (int key = 0; key < counts.length; key++) {
            if (counts[key] > 0) {
                keys.add(key);
            }
        }
        tree.grow(0, slots, keys);
        return new Strata(tree.parents.toIntArray(), tree.leaves);
    }

    /** Slots are the places of the sampled keys among the {@link #portraits}; the tree is learned from them alone. */
    private void grow(int parent, IntArrayList slots, IntArrayList keys) {
        int node = parents.size();
        parents.add(parent);
        Split split = bestSplit(slots);
        if (split == null) {
            keys.forEach(key -> leaves[key] = (byte) node);
            return;
        }
        IntArrayList[] slotSides = {new IntArrayList(), new IntArrayList()};
        IntArrayList[] keySides = {new IntArrayList(), new IntArrayList()};
        slots.forEach(slot -> slotSides[split.side(sampledKeys[slot])].add(slot));
        keys.forEach(key -> keySides[split.side(key)].add(key));
        grow(node, slotSides[0], keySides[0]);
        grow(node, slotSides[1], keySides[1]);
    }

    private @Nullable Split bestSplit(IntArrayList slots) {
        if (slots.size() < 2 * fewestKeys) {
            return null;
        }
        Split best = null;
        for (Feature feature : features) {
            Split split = bestSplit(slots, feature);
            if (split != null && (best == null || split.gain > best.gain)) {
                best = split;
            }
        }
        return best;
    }

    private @Nullable Split bestSplit(IntArrayList slots, Feature feature) {
        float[] all = fillBins(slots, feature);
        float[] left = new float[WIDTH];
        int leftSize = 0;
        Split best = null;
        for (int bin = 0; bin < feature.cuts.length; bin++) {
            if (binSizes[bin] == 0) {
                continue;
            }
            leftSize += binSizes[bin];
            int rightSize = slots.size() - leftSize;
            float leftSquares = 0;
            float rightSquares = 0;
            for (int i = 0; i < WIDTH; i++) {
                left[i] += binSums[bin * WIDTH + i];
                leftSquares += left[i] * left[i];
                rightSquares += (all[i] - left[i]) * (all[i] - left[i]);
            }
            if (Math.min(leftSize, rightSize) >= fewestKeys) {
                double gain = leftSquares / leftSize + rightSquares / rightSize;
                if (best == null || gain > best.gain) {
                    best = new Split(feature, feature.cuts[bin], gain);
                }
            }
        }
        return best;
    }

    /** Sums the portraits by the bin of one feature, and returns their total. */
    private float[] fillBins(IntArrayList slots, Feature feature) {
        int bins = feature.cuts.length + 1;
        Arrays.fill(binSums, 0, bins * WIDTH, 0);
        Arrays.fill(binSizes, 0);
        for (int at = 0; at < slots.size(); at++) {
            int slot = slots.getInt(at);
            int bin = feature.binOfSlot[slot];
            binSizes[bin]++;
            for (int i = 0; i < WIDTH; i++) {
                binSums[bin * WIDTH + i] += portraits[slot * WIDTH + i];
            }
        }
        float[] all = new float[WIDTH];
        for (int i = 0; i < bins * WIDTH; i++) {
            all[i % WIDTH] += binSums[i];
        }
        return all;
    }

    /** A trait of every key, with the values at which the sampled keys may be cut in two. */
    @SuppressWarnings("ArrayRecordComponent") // open for tight loops
    private record Feature(double[] values, double[] cuts, int[] binOfSlot) {
        static Feature of(double[] values, int[] sampledKeys) {
            double[] sorted = new double[sampledKeys.length];
            Arrays.setAll(sorted, slot -> values[sampledKeys[slot]]);
            Arrays.sort(sorted);
            double[] cuts = new double[BINS - 1];
            int found = 0;
            for (int bin = 1; bin < BINS && sorted.length > 0; bin++) {
                double cut = sorted[(int) ((long) bin * sorted.length / BINS)];
                if (cut < sorted[sorted.length - 1] && (found == 0 || cut > cuts[found - 1])) {
                    cuts[found++] = cut;
                }
            }
            double[] distinct = Arrays.copyOf(cuts, found);
            int[] bins = new int[sampledKeys.length];
            Arrays.setAll(bins, slot -> Portraits.below(distinct, values[sampledKeys[slot]]));
            return new Feature(values, distinct, bins);
        }
    }

    private record Split(Feature feature, double cut, double gain) {
        int side(int key) {
            return feature.values[key] > cut ? 1 : 0;
        }
    }
}
