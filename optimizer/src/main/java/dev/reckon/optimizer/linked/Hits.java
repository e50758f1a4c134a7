package dev.reckon.optimizer.linked;

/**
 * What a set of sampled rows tells of the table's other rows.
 *
 * @param seen the rows in the set
 * @param unseen the rows outside the sample that they stand for
 * @param squares the sum of the squares of what each stands for
 */
record Hits(int seen, double unseen, double squares) {
    static Hits of(long[] set, IndexedSample sample) {
        float[] weights = sample.unseen();
        double unseen = 0;
        double squares = 0;
        for (int word = 0; word < set.length; word++) {
            for (long bits = set[word]; bits != 0; bits &= bits - 1) {
                float weight = weights[word * Long.SIZE + Long.numberOfTrailingZeros(bits)];
                unseen += weight;
                squares += weight * weight;
            }
        }
        return new Hits(RowSets.size(set), unseen, squares);
    }

    double rows() {
        return seen + unseen;
    }

    /** The rows that one hit stands for. With few hits, it leans on the whole sample's. */
    double unit(Hits all) {
        double usual = all.squares / all.unseen;
        return (squares + usual * usual) / (unseen + usual);
    }

    /** How many equally weighted rows these are worth. */
    double evidence() {
        return squares == 0 ? 0 : unseen * unseen / squares;
    }
}
