package dev.reckon.optimizer.linked;

import dev.reckon.optimizer.estimate.JoinEstimates;
import it.unimi.dsi.fastutil.longs.Long2DoubleMap;
import it.unimi.dsi.fastutil.longs.Long2DoubleOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.core.JoinRelType;
import org.jspecify.annotations.Nullable;

/**
 * Estimates sets of relations that one tree of a {@link Forest} connects, by passing messages along it. Each message is
 * scaled to the estimate of its own sub-join, so that where few sampled rows survive, a set leans on its parts. All
 * that is computed is kept for the other sets of the graph.
 */
final class TreeRows {
    /** Sub-joins are never taken for empty, as what they are joined to may multiply them. */
    private static final double FEWEST_ROWS = 0.01;

    /** Keeps the values of messages, which are floats, finite. */
    private static final double MOST_ROWS = 1e30;

    private static final int MOST_ROOTS = 3;

    private final LinkGraph links;
    private final JoinEstimates formulas;
    private final int largestDirectSet;
    private final KeyJoin keyJoin = new KeyJoin();
    private final @Nullable PassingRows[] passing;
    private final Long2DoubleMap rows = new Long2DoubleOpenHashMap();
    private final Long2ObjectMap<Forest> forests = new Long2ObjectOpenHashMap<>();
    private final Map<Branch, Message> messages = new HashMap<>();
    private final Map<Step, float[]> fanOuts = new HashMap<>();

    /** A sub-join, seen from one link of one of its relations. */
    private record Branch(int link, long set) {}

    /** A branch, as it acts on the rows of the relation that has another link. */
    private record Step(JoinRelType type, int link, Branch branch) {}

    TreeRows(LinkGraph links, JoinEstimates formulas) {
        this.links = links;
        this.formulas = formulas;
        largestDirectSet = WorkBudget.largestDirectSet(links);
        passing = new PassingRows[links.graph().relations().size()];
    }

    Forest forest(long set) {
        return forests.computeIfAbsent(set, _ -> new Forest(links, set));
    }

    PassingRows passing(int relation) {
        PassingRows found = passing[relation];
        if (found == null) {
            found = new PassingRows(links.relation(relation), rows(1L << relation));
            passing[relation] = found;
        }
        return found;
    }

    /** The rows of a tree, with no regard for the conditions that close cycles in it or compare other than keys. */
    double rows(long set) {
        double known = rows.get(set);
        if (known == 0) {
            double estimate = estimate(set);
            // Only an overflow, of a join far beyond any plan, gives NaN.
            known = Double.isNaN(estimate) ? MOST_ROWS : Math.clamp(estimate, FEWEST_ROWS, MOST_ROWS);
            rows.put(set, known);
        }
        return known;
    }

    private double estimate(long set) {
        if (Long.bitCount(set) == 1) {
            return formulas.rows(LinkGraph.set(set)).rows();
        }
        Forest forest = forest(set);
        long inner = innerPart(set);
        return isWithinBudget(set) ? directly(set, forest, inner) : fromParts(set, forest, inner);
    }

    /** Small sets are, and the one whose estimate the rest of the plan builds on. */
    boolean isWithinBudget(long set) {
        return Long.bitCount(set) <= largestDirectSet || isWholeGraph(set);
    }

    /** Takes off the smallest branch, which multiplies the rest as it does the relations nearest to it. */
    private double fromParts(long set, Forest forest, long inner) {
        long branch = set;
        int anchor = 0;
        for (int keyClass = 0; keyClass < forest.classes(); keyClass++) {
            long members = forest.joinedOn(keyClass) & inner;
            for (long left = members; left != 0; left &= left - 1) {
                long reached = forest.reach(Long.numberOfTrailingZeros(left), keyClass);
                if (Long.bitCount(reached) <= Long.bitCount(branch)) {
                    branch = reached;
                    anchor = Long.numberOfTrailingZeros(members & ~reached);
                }
            }
        }
        for (Pendant pendant : links.pendants()) {
            if (pendant.isWithin(set) && (pendant.from().bit() & inner) != 0) {
                branch = forest.reach(pendant.to().relation(), Forest.NO_CLASS);
                anchor = pendant.from().relation();
            }
        }
        long rest = set & ~branch;
        long near = forest.around(anchor, rest & inner, largestDirectSet - Long.bitCount(branch));
        return near == rest ? directly(set, forest, inner) : rows(rest) * rows(near | branch) / rows(near);
    }

    private double directly(long set, Forest forest, long inner) {
        if (Long.bitCount(inner) == 1) {
            return withPendants(Long.numberOfTrailingZeros(inner), set);
        }
        // Each key class is a root that gives an estimate. The search makes do with the first; the result gets them
        // all.
        int mostRoots = isWholeGraph(set) ? MOST_ROOTS : 1;
        double logs = 0;
        int roots = 0;
        for (int keyClass = 0; keyClass < forest.classes() && roots < mostRoots; keyClass++) {
            if ((forest.joinedOn(keyClass) & inner) != 0) {
                logs += Math.log(Math.max(FEWEST_ROWS, keyJoin.rows(messagesTo(keyClass, forest))));
                roots++;
            }
        }
        return Math.exp(logs / roots);
    }

    private boolean isWholeGraph(long set) {
        return Long.bitCount(set) == passing.length;
    }

    /** The relations of a tree that hang from no pendant. */
    long innerPart(long set) {
        long inner = set;
        for (Pendant pendant : links.pendants()) {
            inner &= pendant.isWithin(set) ? ~pendant.right() : -1;
        }
        return inner;
    }

    /** The messages of all the sub-joins that meet at a key class. */
    private List<Message> messagesTo(int keyClass, Forest forest) {
        List<Message> found = new ArrayList<>();
        for (LinkRef member : links.keyClasses().get(keyClass).members()) {
            if ((forest.joinedOn(keyClass) & member.bit()) != 0) {
                found.add(message(member, forest.reach(member.relation(), keyClass)));
            }
        }
        return found;
    }

    /** The rows of one relation with its pendants, from what each does to its sampled rows. */
    private double withPendants(int relation, long set) {
        PassingRows own = passing(relation);
        double guess = formulas.rows(LinkGraph.set(set)).rows();
        PassingRows.Mean fanOut = own.mean(fanOut(relation, set));
        double before = rows(1L << relation);
        double unit = before * fanOut.unit();
        if (unit == 0) {
            return own.rows.length == 0 ? guess : before * fanOut.value();
        }
        double estimate = before * fanOut.value();
        for (Pendant pendant : links.pendants()) {
            if (pendant.from().relation() == relation && pendant.isWithin(set)) {
                estimate *= luckUndone(pendant, forest(set).reach(pendant.to().relation(), Forest.NO_CLASS));
            }
        }
        return guess * Evidence.update(estimate / unit, guess / unit);
    }

    /**
     * The inner join is known far better from its keys than from one side's rows. As far as a semi or outer join gives the
     * same rows, it has the same luck.
     */
    private double luckUndone(Pendant pendant, long beyond) {
        LinkRef from = pendant.from();
        if (pendant.type() != JoinRelType.SEMI && pendant.type() != JoinRelType.LEFT) {
            return 1;
        }
        PassingRows own = passing(from.relation());
        double inner =
                own.mean(factors(JoinRelType.INNER, from, pendant.to(), beyond)).value();
        double directed =
                own.mean(factors(pendant.type(), from, pendant.to(), beyond)).value();
        double byKeys =
                keyJoin.rows(List.of(message(from, from.bit()), message(pendant.to(), beyond))) / rows(from.bit());
        return inner > 0 && byKeys > 0
                ? Math.pow(byKeys / inner, Math.min(inner, directed) / Math.max(inner, directed))
                : 1;
    }

    /** The message that a tree sends through one of its links. */
    private Message message(LinkRef link, long set) {
        Branch branch = new Branch(link.id(), set);
        Message message = messages.get(branch);
        if (message == null) {
            PassingRows own = passing(link.relation());
            message = set == link.bit() && own.all
                    ? new Message(link.link(), Math.min(1, rows(set) / own.sample.tableRows()))
                    : Message.of(link.link(), own, fanOut(link.relation(), set), rows(set));
            messages.put(branch, message);
        }
        return message;
    }

    /** For each of a relation's passing rows, the rows of a tree that it is part of. */
    float[] fanOut(int relation, long set) {
        float[] product = new float[passing(relation).rows.length];
        Arrays.fill(product, 1);
        Forest forest = forest(set);
        for (int keyClass = 0; keyClass < forest.classes(); keyClass++) {
            long joined = forest.joinedOn(keyClass);
            if ((joined & 1L << relation) != 0) {
                KeyClass key = links.keyClasses().get(keyClass);
                LinkRef own = key.memberOf(relation);
                for (LinkRef other : key.members()) {
                    if (other.relation() != relation && (joined & other.bit()) != 0) {
                        long beyond = forest.reach(other.relation(), keyClass);
                        multiply(product, factors(JoinRelType.INNER, own, other, beyond));
                    }
                }
            }
        }
        for (Pendant pendant : links.pendants()) {
            if (pendant.from().relation() == relation && pendant.isWithin(set)) {
                long beyond = forest.reach(pendant.to().relation(), Forest.NO_CLASS);
                multiply(product, factors(pendant.type(), pendant.from(), pendant.to(), beyond));
            }
        }
        return product;
    }

    private static void multiply(float[] product, float[] factors) {
        for (int i = 0; i < product.length; i++) {
            product[i] = product[i] == 0 ? 0 : Math.min(product[i] * factors[i], (float) MOST_ROWS);
        }
    }

    /** For each passing row of one relation, the rows that its join with a tree turns it into. */
    private float[] factors(JoinRelType type, LinkRef from, LinkRef to, long beyond) {
        Step step = new Step(type, from.id(), new Branch(to.id(), beyond));
        float[] factors = fanOuts.get(step);
        if (factors == null) {
            Message message = message(to, beyond);
            int[] rows = passing(from.relation()).rows;
            int[] keys = from.link().link.keys();
            double concentration = type == JoinRelType.INNER ? 0 : message.concentration();
            factors = new float[rows.length];
            for (int i = 0; i < rows.length; i++) {
                int key = keys[rows[i]];
                factors[i] = type == JoinRelType.INNER ? message.at(key) : directed(type, message, key, concentration);
            }
            fanOuts.put(step, factors);
        }
        return factors;
    }

    private static float directed(JoinRelType type, Message message, int key, double concentration) {
        return switch (type) {
            case LEFT -> message.at(key) + 1 - message.anyAt(key, concentration);
            case SEMI -> message.anyAt(key, concentration);
            case ANTI -> 1 - message.anyAt(key, concentration);
            default -> 1;
        };
    }
}
