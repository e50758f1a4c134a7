package dev.reckon.optimizer.linked;

import static java.util.Comparator.comparingDouble;

import java.util.ArrayList;
import java.util.List;

/**
 * The sampled rows that tell of a relation. Where enough pass its filter, those are all. Where few do, rows that fail
 * only its rarest conditions are taken as likenesses of the unseen rows that pass.
 */
final class PassingRows {
    private static final double ENOUGH_HITS = 8;

    /** With this many hits, they and the likenesses count equally. */
    private static final double LIKENESS_HITS = 2;

    final IndexedSample sample;
    final int[] rows;

    /** For each of the rows, 1 if it passes and otherwise 0. */
    final float[] passes;

    /** For each of the rows, the share of those that it stands for that pass. */
    final float[] likeness;

    /** Whether every sampled row passes. */
    final boolean all;

    /** The rows of a relation that is estimated to have so many. */
    PassingRows(SampledRelation relation, double estimate) {
        sample = relation.sample();
        long[] passing = relation.passing();
        all = RowSets.size(passing) == sample.size();
        Hits hits = Hits.of(passing, sample);

        boolean thin = !all && sample.unseenRows() > 0 && hits.evidence() < ENOUGH_HITS;
        long[] similar = thin ? relax(relation) : passing;
        rows = RowSets.members(similar);
        passes = new float[rows.length];
        for (int i = 0; i < rows.length; i++) {
            passes[i] = RowSets.has(passing, rows[i]) ? 1 : 0;
        }
        likeness = thin ? blend(hits, Hits.of(similar, sample), Math.max(0.1, estimate - hits.seen())) : passes;
    }

    /**
     * A mean over a relation's rows.
     *
     * @param unit what one hit adds to it; 0 if the sample leaves nothing to chance
     */
    record Mean(double value, double unit) {}

    /** How many of the relation's rows one of the {@link #rows} stands for, itself included. */
    double weight(int position) {
        return passes[position] + likeness[position] * sample.unseen()[rows[position]];
    }

    /** The mean of a value that is given for each of the {@link #rows}. */
    Mean mean(float[] values) {
        double all = 0;
        double sum = 0;
        double squares = 0;
        double usualSquares = 0;
        for (int i = 0; i < values.length; i++) {
            double weight = weight(i);
            double unseen = weight - passes[i];
            all += weight;
            sum += weight * values[i];
            squares += unseen * values[i] * unseen * values[i];
            usualSquares += unseen * unseen;
        }
        return all == 0 ? new Mean(0, 0) : new Mean(sum / all, (sum > 0 ? squares / sum : usualSquares / all) / all);
    }

    private long[] relax(SampledRelation relation) {
        List<long[]> kept = new ArrayList<>(relation.conditions());
        kept.sort(comparingDouble(condition -> -Hits.of(condition, sample).rows()));
        long[] similar;
        do {
            kept.removeLast();
            similar = RowSets.inAll(kept, sample.size());
        } while (!kept.isEmpty() && Hits.of(similar, sample).evidence() < ENOUGH_HITS);
        return similar;
    }

    private float[] blend(Hits hits, Hits similar, double unseenPassing) {
        double trust = hits.evidence() / (hits.evidence() + LIKENESS_HITS);
        double ofPassing = trust == 0 ? 0 : Math.min(1, trust * unseenPassing / hits.unseen());
        double ofSimilar = (1 - trust) * unseenPassing / Math.max(1, similar.unseen());
        float[] blended = new float[rows.length];
        for (int i = 0; i < rows.length; i++) {
            blended[i] = (float) Math.min(1, ofSimilar + passes[i] * ofPassing);
        }
        return blended;
    }
}
