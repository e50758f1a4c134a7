package dev.reckon.optimizer.order.search;

import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.List;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * The exact search: every pair of connected sets that an edge connects, after Moerkotte and Neumann, "Dynamic
 * Programming Strikes Back". The pairs are listed before any is costed, so a region that is over the budget wastes
 * next to nothing. Sets are masks over the inputs.
 */
final class DpHyp {
    /** Listing a pair takes a few steps, and hyperedges lead to sets that turn out not to be connected. */
    private static final int STEPS_A_PAIR = 8;

    private final long[] neighbors;
    private final LongArrayList edgeStarts = new LongArrayList();
    private final LongArrayList edgeEnds = new LongArrayList();
    private final LongSet connected = new LongOpenHashSet();
    private final LongArrayList pairs = new LongArrayList();
    private final long budget;
    private long steps;

    private DpHyp(Hypergraph hypergraph, List<Subset> inputs, long budget) {
        this.budget = budget;
        this.neighbors = new long[inputs.size()];
        for (int input = 0; input < neighbors.length; input++) {
            neighbors[input] = mask(inputs, inputs.get(input).neighbors());
        }
        for (Edge edge : hypergraph.complexEdges()) {
            long left = mask(inputs, edge.left());
            long right = mask(inputs, edge.right());
            if ((left & right) == 0) {
                edgeStarts.add(left);
                edgeEnds.add(right);
                edgeStarts.add(right);
                edgeEnds.add(left);
            }
        }
    }

    /** The pairs of some inputs, or null if they are more than the budget. */
    static @Nullable DpHyp within(long budget, Hypergraph hypergraph, List<Subset> inputs) {
        if (inputs.size() >= Long.SIZE) {
            return null;
        }
        DpHyp search = new DpHyp(hypergraph, inputs, budget);
        for (int input = inputs.size() - 1; input >= 0; input--) {
            long start = 1L << input;
            search.connected.add(start);
            search.findPartners(start);
            search.grow(start, upTo(start));
        }
        return search.isSpent() ? null : search;
    }

    int pairCount() {
        return pairs.size() / 2;
    }

    /** The subset of all inputs, or null if no valid plan follows the edges. */
    @Nullable
    Subset solve(Memo memo, List<Subset> inputs) {
        Long2ObjectMap<Subset> table = new Long2ObjectOpenHashMap<>(connected.size());
        for (int input = 0; input < inputs.size(); input++) {
            table.put(1L << input, inputs.get(input));
        }
        for (int i = 0; i < pairs.size(); i += 2) {
            Subset first = table.get(pairs.getLong(i));
            Subset second = table.get(pairs.getLong(i + 1));
            if (first != null && second != null) {
                long union = pairs.getLong(i) | pairs.getLong(i + 1);
                Subset known = table.get(union);
                Subset joined = memo.join(first, second, known);
                if (joined != known) {
                    table.put(union, joined);
                }
            }
        }
        return table.get((1L << inputs.size()) - 1);
    }

    /** Finds the partners of every connected set that extends this one without the excluded inputs. */
    private void grow(long set, long excluded) {
        long around = neighborhood(set, excluded);
        for (long more = first(around); more != 0 && takeStep(); more = next(more, around)) {
            if (connected.contains(set | more)) {
                findPartners(set | more);
            }
        }
        for (long more = first(around); more != 0 && takeStep(); more = next(more, around)) {
            grow(set | more, excluded | around);
        }
    }

    private void findPartners(long set) {
        long excluded = set | upTo(Long.lowestOneBit(set));
        long around = neighborhood(set, excluded);
        long adjacent = adjacent(set);
        for (long rest = around; rest != 0; rest ^= Long.highestOneBit(rest)) {
            long start = Long.highestOneBit(rest);
            addIfConnected(set, adjacent, start);
            growPartner(set, adjacent, start, excluded | (around & upTo(start)));
        }
    }

    private void growPartner(long set, long adjacent, long partner, long excluded) {
        long around = neighborhood(partner, excluded);
        for (long more = first(around); more != 0 && takeStep(); more = next(more, around)) {
            if (edgeStarts.isEmpty() || connected.contains(partner | more)) {
                addIfConnected(set, adjacent, partner | more);
            }
        }
        for (long more = first(around); more != 0 && takeStep(); more = next(more, around)) {
            growPartner(set, adjacent, partner | more, excluded | around);
        }
    }

    private void addIfConnected(long set, long adjacent, long partner) {
        boolean linked = (adjacent & partner) != 0;
        for (int edge = 0; !linked && edge < edgeStarts.size(); edge++) {
            linked = (edgeStarts.getLong(edge) & ~set) == 0 && (edgeEnds.getLong(edge) & ~partner) == 0;
        }
        if (linked) {
            pairs.add(set);
            pairs.add(partner);
            connected.add(set | partner);
        }
    }

    /** The inputs by which a set can grow. The far end of a hyperedge is stood for by its lowest input. */
    private long neighborhood(long set, long excluded) {
        long forbidden = set | excluded;
        long simple = adjacent(set) & ~forbidden;
        long found = simple;
        for (int edge = 0; edge < edgeStarts.size(); edge++) {
            long end = edgeEnds.getLong(edge);
            if ((edgeStarts.getLong(edge) & ~set) == 0 && (end & (forbidden | simple)) == 0) {
                found |= Long.lowestOneBit(end);
            }
        }
        return found;
    }

    private long adjacent(long set) {
        long found = 0;
        for (long rest = set; rest != 0; rest &= rest - 1) {
            found |= neighbors[Long.numberOfTrailingZeros(rest)];
        }
        return found;
    }

    private boolean takeStep() {
        steps++;
        return !isSpent();
    }

    private boolean isSpent() {
        return pairCount() > budget || steps > STEPS_A_PAIR * budget;
    }

    private static long mask(List<Subset> inputs, ImmutableBitSet relations) {
        long mask = 0;
        for (int input = 0; input < inputs.size(); input++) {
            if (inputs.get(input).relations().intersects(relations)) {
                mask |= 1L << input;
            }
        }
        return mask;
    }

    private static long upTo(long bit) {
        return bit | (bit - 1);
    }

    private static long first(long set) {
        return Long.lowestOneBit(set);
    }

    /** The subsets of a set come in increasing order, so each comes after its own subsets. */
    private static long next(long subset, long set) {
        return (subset - set) & set;
    }
}
