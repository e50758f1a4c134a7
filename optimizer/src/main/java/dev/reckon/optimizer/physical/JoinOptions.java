package dev.reckon.optimizer.physical;

import dev.reckon.optimizer.physical.JoinOption.OrderedKey;
import dev.reckon.optimizer.physical.Partitioning.Scattered;
import dev.reckon.optimizer.physical.PhysicalSettings.MergeJoin;
import dev.reckon.optimizer.planning.Planning;
import dev.reckon.optimizer.rel.JoinDistribution;
import dev.reckon.optimizer.rel.JoinMethod;
import dev.reckon.optimizer.rel.Movement;
import dev.reckon.optimizer.target.Capability;
import dev.reckon.optimizer.target.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * The ways to run one join, each with its cost. The join search and the physical pass both ask here, so the order is
 * chosen for the methods that will run.
 */
public final class JoinOptions {
    private final Target target;
    private final Cluster cluster;
    private final OperatorCosts costs;
    private final MergeJoin mergeJoin;
    private final double memoryLimit;

    /** The options on a query's target, under its session. */
    public JoinOptions(Planning planning) {
        this.target = planning.target();
        this.cluster = new Cluster(planning);
        this.costs = cluster.costs();
        this.mergeJoin =
                target.can(Capability.MERGE_JOIN) ? planning.get(PhysicalSettings.MERGE_JOIN) : MergeJoin.NEVER;
        this.memoryLimit = planning.get(PhysicalSettings.JOIN_MEMORY_MB) * 0x1p20;
    }

    /** Whether an engine has any choice beyond plain hash and nested-loop joins. */
    public static boolean appliesTo(Target target) {
        return target.can(Capability.MERGE_JOIN)
                || target.can(Capability.LOOKUP_JOIN)
                || target.can(Capability.EXCHANGE)
                || target.can(Capability.SHUFFLE);
    }

    /** The properties of a join's input, with its fields renumbered. */
    public PhysicalProperties propertiesOf(RelNode leaf, IntUnaryOperator columnOfField) {
        return Delivery.of(leaf, cluster).properties().map(columnOfField);
    }

    /** Whether joins of such inputs can cost anything but what {@link OperatorCosts} gives for the plain methods. */
    public boolean matter(List<PhysicalProperties> leaves) {
        return cluster.isDistributed()
                || mergeJoin == MergeJoin.FORCE
                || leaves.stream().anyMatch(leaf -> !PhysicalProperties.SINGLE.covers(leaf));
    }

    /**
     * The ways to join two sides as they stand, of which there is at least one. Sides are never swapped.
     *
     * @param keys the columns that the join equates
     * @param outputRows the estimated size of the result
     */
    public List<JoinOption> of(Side left, Side right, List<JoinKey> keys, JoinRelType type, double outputRows) {
        List<JoinOption> all = new Request(left, right, keys, type, outputRows).options();
        List<JoinOption> fitting = all.stream().filter(this::fits).toList();
        return fitting.isEmpty() ? all : fitting;
    }

    boolean canMerge() {
        return target.can(Capability.MERGE_JOIN);
    }

    MergeJoin mergeJoin() {
        return mergeJoin;
    }

    private boolean fits(JoinOption option) {
        return option.heldBytes() <= memoryLimit;
    }

    /** One join, and the options found for it so far. */
    private final class Request {
        private final Side left;
        private final Side right;
        private final List<JoinKey> keys;
        private final JoinRelType type;
        private final double outputRows;
        private final List<JoinOption> found = new ArrayList<>();

        Request(Side left, Side right, List<JoinKey> keys, JoinRelType type, double outputRows) {
            this.left = left;
            this.right = right;
            this.keys = keys;
            this.type = type;
            this.outputRows = outputRows;
        }

        List<JoinOption> options() {
            // One NULL key on the right can turn any row's mark to unknown, whatever its bucket.
            List<JoinKey> exact = keys.stream()
                    .filter(type == JoinRelType.LEFT_MARK ? JoinKey::nullsMatch : JoinKey::isExact)
                    .toList();
            List<Placement> placements = Placement.candidates(
                    cluster,
                    left.properties().partitioning(),
                    right.properties().partitioning(),
                    exact);
            if (mergeJoin != MergeJoin.NEVER && !exact.isEmpty() && type != JoinRelType.LEFT_MARK) {
                for (List<OrderedKey> order : MergeOrders.candidates(left.properties(), right.properties(), exact)) {
                    placements.forEach(placement -> merge(placement, order));
                }
                if (mergeJoin == MergeJoin.FORCE) {
                    return found;
                }
            }
            // Without keys, an engine that shuffles can only broadcast.
            if (!cluster.shuffles() || !exact.isEmpty() || type.generatesNullsOnLeft()) {
                placements.forEach(this::hash);
            }
            // Only a join that sees all left rows knows which right rows have no match.
            if (!type.generatesNullsOnLeft()) {
                broadcast();
                lookup(exact);
            }
            return found;
        }

        private void merge(Placement placement, List<OrderedKey> order) {
            List<RelFieldCollation> rightOrder = MergeOrders.wanted(order, right.properties(), JoinKey::right);
            Preparation first = cluster.prepare(
                    left, placement.left(), MergeOrders.wanted(order, left.properties(), JoinKey::left));
            Preparation second = cluster.prepare(right, placement.right(), rightOrder);
            double work = costs.mergeJoin(left.rows(), right.rows(), outputRows);
            found.add(new JoinOption(
                    JoinMethod.MERGE,
                    distribution(first, second),
                    first,
                    second,
                    order,
                    first.cost() + second.cost() + cluster.charge(work, placement.left()),
                    first.heldBytes() + second.heldBytes(),
                    output(first, second, first.result().order(), rightOrder)));
        }

        private void hash(Placement placement) {
            Preparation first = cluster.prepare(left, placement.left(), List.of());
            Preparation second = cluster.prepare(right, placement.right(), List.of());
            JoinDistribution distribution = distribution(first, second);
            int buckets = placement.left().buckets();
            add(plainMethod(), distribution, first, second, plainWork(1.0 / buckets, 1), right.bytes() / buckets);
            if (!keys.isEmpty()
                    && keys.stream().allMatch(JoinKey::isExact)
                    && (type == JoinRelType.SEMI || type == JoinRelType.ANTI)
                    && target.can(Capability.BUILD_ON_RETURNED_SIDE)) {
                double work = costs.hashJoin(right.rows(), left.rows(), left.width() / buckets, outputRows);
                add(JoinMethod.HASH_BUILD_LEFT, distribution, first, second, work, left.bytes() / buckets);
            }
        }

        private void broadcast() {
            if (!left.properties().isSingle()) {
                add(
                        plainMethod(),
                        JoinDistribution.BROADCAST,
                        Preparation.none(left),
                        cluster.broadcast(right),
                        plainWork(1, cluster.workers()),
                        right.bytes());
            }
        }

        private void lookup(List<JoinKey> usable) {
            if (!target.can(Capability.LOOKUP_JOIN)) {
                return;
            }
            ImmutableBitSet known = usable.stream()
                    .filter(key -> !key.nullsMatch())
                    .map(JoinKey::right)
                    .collect(ImmutableBitSet.toImmutableBitSet());
            ImmutableBitSet given = known.union(right.properties().constants());
            if (right.properties().lookupKeys().stream()
                    .anyMatch(key -> key.intersects(known) && given.contains(key))) {
                add(
                        JoinMethod.LOOKUP,
                        left.properties().isSingle() ? JoinDistribution.SINGLE : JoinDistribution.BROADCAST,
                        Preparation.none(left),
                        Preparation.none(right),
                        costs.lookupJoin(left.rows(), outputRows),
                        0);
            }
        }

        private JoinMethod plainMethod() {
            return keys.isEmpty() ? JoinMethod.NESTED_LOOP : JoinMethod.HASH;
        }

        /** The work of a plain join that holds a share of its right input at a time, on each of so many workers. */
        private double plainWork(double share, int copies) {
            return keys.isEmpty()
                    ? costs.nestedLoopJoin(left.rows(), right.rows(), right.width() * copies, outputRows)
                    : costs.hashJoin(left.rows(), right.rows() * copies, right.width() * share, outputRows);
        }

        private void add(
                JoinMethod method,
                JoinDistribution distribution,
                Preparation first,
                Preparation second,
                double work,
                double heldBytes) {
            // An engine that plans its own exchanges makes no promise about the order of probed rows.
            boolean keepsOrder = cluster.hasExchanges() && method != JoinMethod.HASH_BUILD_LEFT;
            found.add(new JoinOption(
                    method,
                    distribution,
                    first,
                    second,
                    List.of(),
                    first.cost()
                            + second.cost()
                            + cluster.charge(work, first.result().partitioning()),
                    Math.max(heldBytes, second.heldBytes()),
                    output(first, second, keepsOrder ? first.result().order() : List.of(), List.of())));
        }

        /** The columns of a padded side lose their order and bucketing: NULLs turn up anywhere in them. */
        private PhysicalProperties output(
                Preparation first,
                Preparation second,
                List<RelFieldCollation> leftOrder,
                List<RelFieldCollation> rightOrder) {
            PhysicalProperties ofLeft = first.result().rearranged(first.result().partitioning(), leftOrder);
            return switch (type) {
                case INNER -> ofLeft.withConstants(second.result().constants());
                case RIGHT -> second.result().rearranged(second.result().partitioning(), rightOrder);
                case FULL ->
                    PhysicalProperties.unordered(
                            ofLeft.isSingle()
                                    ? Partitioning.SINGLE
                                    : new Scattered(ofLeft.partitioning().buckets()));
                default -> ofLeft;
            };
        }

        private static JoinDistribution distribution(Preparation first, Preparation second) {
            if (first.result().isSingle()) {
                return JoinDistribution.SINGLE;
            }
            return first.movement() instanceof Movement.Repartition || second.movement() instanceof Movement.Repartition
                    ? JoinDistribution.REPARTITIONED
                    : JoinDistribution.COLOCATED;
        }
    }
}
