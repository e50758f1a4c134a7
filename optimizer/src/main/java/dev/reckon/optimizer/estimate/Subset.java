package dev.reckon.optimizer.estimate;

import org.apache.calcite.rel.core.Filter;

/**
 * The values that a filter left, by chance as far as the formulas can tell. Two columns that both keep to them, such as
 * the two sides of a self-join, or a table and another that was semi-joined with it, are not independent.
 */
sealed interface Subset {
    /** A filter that leaves more of the values than this is not worth following. */
    double LARGEST_SHARE = 0.8;

    /** Of the values before the filter. */
    double share();

    boolean isSame(Subset other);

    /** Those of one of the filter's own fields. */
    record Filtered(Filter filter, int field, double share) implements Subset {
        @Override
        public boolean isSame(Subset other) {
            return other instanceof Filtered that
                    && share == that.share
                    && field == that.field
                    && filter.deepEquals(that.filter);
        }
    }

    /** The keys of a table's rows that refer to another subset, such as the suppliers of some nations. */
    record Referring(Origin key, Subset cause) implements Subset {
        @Override
        public double share() {
            return cause.share();
        }

        @Override
        public boolean isSame(Subset other) {
            return other instanceof Referring that && key.isSameColumn(that.key) && cause.isSame(that.cause);
        }
    }
}
