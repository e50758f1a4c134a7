package dev.reckon.optimizer.linked;

import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.util.ImmutableBitSet;

/** A choice of the joins within a set of relations that samples follow: as many as can be, with no cycle. */
final class Forest {
    static final int NO_CLASS = -1;

    private final LinkGraph links;
    private final long set;

    /** For each key class, the relations that are joined on it. */
    private final long[] joined;

    /** Two of the graph's columns that must be equal. */
    record Equality(int first, int second) {}

    Forest(LinkGraph links, long set) {
        this.links = links;
        this.set = set;
        joined = new long[links.keyClasses().size()];
        for (int position = 0; position < joined.length; position++) {
            KeyClass key = links.keyClasses().get(position);
            long members = 0;
            long reached = 0;
            if (Long.bitCount(key.relations() & set) > 1) {
                for (LinkRef member : key.members()) {
                    if ((member.bit() & set & ~reached) != 0) {
                        members |= member.bit();
                        reached |= reach(member.relation(), NO_CLASS);
                    }
                }
            }
            joined[position] = Long.bitCount(members) > 1 ? members : 0;
        }
    }

    int classes() {
        return joined.length;
    }

    /** The relations that are joined on a key class: none, or at least two. */
    long joinedOn(int keyClass) {
        return joined[keyClass];
    }

    /** A relation and all that is joined to it other than on one key class. Pendants are followed only outward. */
    long reach(int relation, int withoutClass) {
        long reached = 1L << relation;
        for (long before = 0; before != reached; ) {
            before = reached;
            for (int position = 0; position < joined.length; position++) {
                if (position != withoutClass && (joined[position] & reached) != 0) {
                    reached |= joined[position];
                }
            }
            for (Pendant pendant : links.pendants()) {
                if (pendant.isWithin(set) && (pendant.from().bit() & reached) != 0) {
                    reached |= pendant.right();
                }
            }
        }
        return reached;
    }

    /** The equalities between the set's relations that the forest does not imply, and no more of them than it takes. */
    List<Equality> looseEqualities() {
        List<Equality> loose = new ArrayList<>();
        List<ImmutableBitSet> equalColumns = links.graph().equalColumns();
        for (int position = 0; position < equalColumns.size(); position++) {
            List<Integer> tied = new ArrayList<>();
            long reached = 0;
            for (int column : equalColumns.get(position)) {
                long relation = 1L << links.graph().relationOf(column);
                if ((relation & set) == 0) {
                    continue;
                }
                if (reached != 0 && (reached & relation) == 0) {
                    loose.add(new Equality(partner(relation, tied), column));
                }
                reached |= equated(relation, position);
                tied.add(column);
            }
        }
        return loose;
    }

    /** The relations whose columns in one set of equal columns the forest ties to those of a given relation. */
    private long equated(long relation, int equalSet) {
        long reached = relation;
        for (long before = 0; before != reached; ) {
            before = reached;
            for (int position = 0; position < joined.length; position++) {
                if ((joined[position] & reached) != 0
                        && links.keyClasses().get(position).classes().contains(equalSet)) {
                    reached |= joined[position];
                }
            }
        }
        return reached;
    }

    /** Prefers a column of a relation that is next to the given one, where sampled rows can be paired. */
    private int partner(long relation, List<Integer> columns) {
        for (int column : columns.reversed()) {
            long pair = relation | 1L << links.graph().relationOf(column);
            if (classJoining(pair) != NO_CLASS) {
                return column;
            }
        }
        return columns.getFirst();
    }

    /** A relation with those nearest to it by key classes, out of some others, up to so many in all. */
    long around(int relation, long among, int size) {
        long reached = 1L << relation;
        for (long before = 0; before != reached; ) {
            before = reached;
            for (long members : joined) {
                long next = (members & before) == 0 ? 0 : members & among & ~reached;
                for (; next != 0 && Long.bitCount(reached) < size; next &= next - 1) {
                    reached |= Long.lowestOneBit(next);
                }
            }
        }
        return reached;
    }

    /** The key class on which some relations are all joined, or {@link #NO_CLASS}. */
    int classJoining(long relations) {
        for (int position = 0; position < joined.length; position++) {
            if ((joined[position] & relations) == relations) {
                return position;
            }
        }
        return NO_CLASS;
    }
}
