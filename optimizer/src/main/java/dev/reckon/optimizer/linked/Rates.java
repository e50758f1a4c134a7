package dev.reckon.optimizer.linked;

import java.util.Arrays;

/**
 * The mean value of an unseen row in each stratum. Each stratum leans on the one above it by a fraction of a hit, so no
 * rate is zero, and a stratum in which few hits were to be expected stays close to its parent.
 */
final class Rates {
    /** Keeps products of rates well inside the range of a float. */
    private static final double LEAST_RATE = 1e-9;

    private static final double PARENT_HITS = 0.2;

    final float[] byNode;
    double lift = 1;
    double hit = 1;

    private final IndexedLink link;
    private final double[] sums;
    private final double[] squares;

    Rates(IndexedLink link) {
        this.link = link;
        byNode = new float[link.parents.length];
        sums = new double[byNode.length];
        squares = new double[byNode.length];
    }

    static Rates even(IndexedLink link, double rate) {
        Rates rates = new Rates(link);
        Arrays.fill(rates.byNode, (float) rate);
        return rates;
    }

    void add(int leaf, float voice, double value) {
        sums[leaf] += voice * value;
        squares[leaf] += voice * value * value;
    }

    /**
     * Works out the rates from what was added.
     *
     * @param wanted the total value of the table's unseen rows, by the best estimate
     * @param sampled the same, by this sample alone
     */
    void smooth(double wanted, double sampled, IndexedSample sample) {
        int[] parents = link.parents;
        for (int node = parents.length - 1; node > 0; node--) {
            sums[parents[node]] += sums[node];
            squares[parents[node]] += squares[node];
        }
        boolean whole = sample.unseenRows() == 0;
        lift = sampled > 0 && !whole ? wanted / sampled : 1;
        double overall = Math.max(LEAST_RATE, whole ? wanted * 100 / sample.tableRows() : wanted / sample.unseenRows());
        hit = sums[0] > 0 ? lift * squares[0] / sums[0] : Math.max(1, overall);

        double[] hits = new double[parents.length];
        for (int node = 0; node < parents.length; node++) {
            double prior = node == 0 ? overall : byNode[parents[node]];
            double priorHit = node == 0 ? hit : hits[parents[node]];
            hits[node] = sums[node] > 0 ? lift * squares[node] / sums[node] : priorHit;
            double evidence = link.nodeEvidence[node];
            double shown = evidence == 0 ? 0 : lift * evidence * sums[node] / link.nodeVoices[node];
            double rate = prior * (shown + PARENT_HITS * priorHit) / (evidence * prior + PARENT_HITS * priorHit);
            byNode[node] = (float) Math.max(LEAST_RATE, rate);
        }
        restoreTotal();
    }

    /** Leaning moves the leaves' total a little, and it is known better than any one of them. */
    private void restoreTotal() {
        double total = 0;
        for (int node = 0; node < byNode.length; node++) {
            boolean leaf = node + 1 == byNode.length || link.parents[node + 1] != node;
            total += leaf ? byNode[node] * link.nodeVoices[node] : 0;
        }
        float factor = total > 0 ? (float) (byNode[0] * link.nodeVoices[0] / total) : 1;
        for (int node = 1; node < byNode.length; node++) {
            byNode[node] *= factor;
        }
    }
}
