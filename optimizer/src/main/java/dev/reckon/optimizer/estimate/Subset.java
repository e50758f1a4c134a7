package dev.reckon.optimizer.estimate;

import org.apache.calcite.rel.core.Filter;

/**
 * The values of a field that a filter left, by chance as far as the formulas can tell. Two columns that both keep to
 * them, such as the two sides of a self-join, or a table and another that was semi-joined with it, are not independent.
 *
 * @param share of the field's values before the filter
 */
record Subset(Filter filter, int field, double share) {
    /** A filter that leaves more of the values than this is not worth following. */
    static final double LARGEST_SHARE = 0.8;

    boolean isSame(Subset other) {
        return share == other.share && field == other.field && filter.deepEquals(other.filter);
    }
}
