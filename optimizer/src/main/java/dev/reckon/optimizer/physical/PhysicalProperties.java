package dev.reckon.optimizer.physical;

import dev.reckon.optimizer.physical.Partitioning.Hashed;
import dev.reckon.optimizer.physical.Partitioning.Scattered;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * How a plan delivers its rows. Columns are plain numbers, and columns that are equal in every row share one.
 *
 * @param partitioning how the rows are spread over buckets
 * @param order the order within each bucket
 * @param constants the columns with one value in all rows, which may stand anywhere in an order
 * @param lookupKeys the sets of columns by which the rows can be fetched without a scan
 */
public record PhysicalProperties(
        Partitioning partitioning,
        List<RelFieldCollation> order,
        ImmutableBitSet constants,
        List<ImmutableBitSet> lookupKeys) {

    /** What {@link #map} is told for a column that is gone. */
    public static final int DROPPED = -1;

    /** Rows in one place, in no known order. */
    public static final PhysicalProperties SINGLE = unordered(Partitioning.SINGLE);

    /** Rows about which only their partitioning is known. */
    public static PhysicalProperties unordered(Partitioning partitioning) {
        return new PhysicalProperties(partitioning, List.of(), ImmutableBitSet.of(), List.of());
    }

    /** These properties with their columns renumbered, less whatever rests on a {@link #DROPPED} one. */
    public PhysicalProperties map(IntUnaryOperator renumber) {
        List<RelFieldCollation> newOrder = new ArrayList<>();
        for (RelFieldCollation key : order) {
            int column = renumber.applyAsInt(key.getFieldIndex());
            if (column != DROPPED) {
                newOrder.add(key.withFieldIndex(column));
            } else if (!constants.get(key.getFieldIndex())) {
                break;
            }
        }
        List<ImmutableBitSet> newLookupKeys = new ArrayList<>();
        for (ImmutableBitSet key : lookupKeys) {
            if (key.allMatch(column -> renumber.applyAsInt(column) != DROPPED)) {
                newLookupKeys.add(map(key, renumber));
            }
        }
        return new PhysicalProperties(map(partitioning, renumber), newOrder, map(constants, renumber), newLookupKeys);
    }

    /** Whether a plan with these properties can stand wherever one with {@code other} can. */
    public boolean covers(PhysicalProperties other) {
        boolean placed =
                partitioning.equals(other.partitioning) || (other.partitioning instanceof Scattered && !isSingle());
        return placed && isSortedBy(other.order) && lookupKeys.containsAll(other.lookupKeys);
    }

    /** Whether each bucket is in this order. */
    boolean isSortedBy(List<RelFieldCollation> wanted) {
        ImmutableBitSet settled = constants;
        int next = 0;
        for (RelFieldCollation key : wanted) {
            if (settled.get(key.getFieldIndex())) {
                continue;
            }
            while (next < order.size() && settled.get(order.get(next).getFieldIndex())) {
                next++;
            }
            if (next == order.size() || !order.get(next).equals(key)) {
                return false;
            }
            settled = settled.set(key.getFieldIndex());
        }
        return true;
    }

    /** Whether rows that agree on these columns are in one bucket. */
    boolean keepsTogether(ImmutableBitSet columns) {
        return partitioning instanceof Hashed hashed
                ? columns.union(constants).contains(ImmutableBitSet.of(hashed.keys()))
                : isSingle();
    }

    /** Whether rows of one bucket that agree on these columns follow one another. */
    boolean keepsAdjacent(ImmutableBitSet columns) {
        ImmutableBitSet settled = constants;
        for (RelFieldCollation key : order) {
            if (!settled.get(key.getFieldIndex()) && !columns.get(key.getFieldIndex())) {
                break;
            }
            settled = settled.set(key.getFieldIndex());
        }
        return settled.contains(columns);
    }

    boolean isSingle() {
        return partitioning instanceof Partitioning.Single;
    }

    /** The same rows after an operator has moved or sorted them. */
    PhysicalProperties rearranged(Partitioning newPartitioning, List<RelFieldCollation> newOrder) {
        return new PhysicalProperties(newPartitioning, newOrder, constants, List.of());
    }

    PhysicalProperties withConstants(ImmutableBitSet more) {
        return new PhysicalProperties(partitioning, order, constants.union(more), lookupKeys);
    }

    private static Partitioning map(Partitioning partitioning, IntUnaryOperator renumber) {
        if (!(partitioning instanceof Hashed hashed)) {
            return partitioning;
        }
        List<Integer> keys = hashed.keys().stream().map(renumber::applyAsInt).toList();
        return keys.contains(DROPPED) ? new Scattered(hashed.buckets()) : new Hashed(keys, hashed.bucketing());
    }

    private static ImmutableBitSet map(ImmutableBitSet columns, IntUnaryOperator renumber) {
        if (columns.isEmpty()) {
            return columns;
        }
        ImmutableBitSet.Builder kept = ImmutableBitSet.builder();
        for (int column : columns) {
            int renumbered = renumber.applyAsInt(column);
            if (renumbered != DROPPED) {
                kept.set(renumbered);
            }
        }
        return kept.build();
    }
}
