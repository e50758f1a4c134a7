package dev.reckon.optimizer.order.search;

import dev.reckon.optimizer.physical.PhysicalProperties;

/** One way to compute a set of relations. */
public sealed interface Subplan {
    /** The relations that it covers. */
    Subset subset();

    /** The rows that it puts out: fewer than its subset has, if it has aggregated some. */
    double rows();

    /** Its cost, with that of its inputs. */
    double cost();

    /** How it delivers its rows. */
    PhysicalProperties properties();

    /** Whether it holds an early aggregate. */
    default boolean aggregatesEarly() {
        return this instanceof Group
                || (this instanceof Join join && (join.left.aggregatesEarly() || join.right.aggregatesEarly()));
    }

    /** One input of the region. */
    record Leaf(Subset subset, int relation, double rows, double cost, PhysicalProperties properties)
            implements Subplan {}

    /**
     * A join.
     *
     * @param left of a directed join, the side whose rows are kept
     * @param buildsLeft whether the left input is the one that is held in memory
     */
    record Join(
            Subset subset,
            Subplan left,
            Subplan right,
            Link link,
            boolean buildsLeft,
            double rows,
            double cost,
            PhysicalProperties properties)
            implements Subplan {}

    /** An early aggregate, by the columns that are still needed above it. */
    record Group(Subset subset, Subplan input, double rows, double cost) implements Subplan {
        @Override
        public PhysicalProperties properties() {
            return PhysicalProperties.SINGLE;
        }
    }
}
