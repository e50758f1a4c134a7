package dev.reckon.optimizer.physical;

import dev.reckon.optimizer.physical.Partitioning.Hashed;
import dev.reckon.optimizer.planning.Planning;
import dev.reckon.optimizer.rel.Bucketing;
import dev.reckon.optimizer.rel.Movement;
import dev.reckon.optimizer.target.Capability;
import java.util.List;
import org.apache.calcite.rel.RelFieldCollation;

/** The workers that a plan is for, and the cheapest way to get rows where they are wanted on them. */
final class Cluster {
    private final OperatorCosts costs;
    private final boolean shuffles;
    private final boolean hasExchanges;
    private final int workers;

    Cluster(Planning planning) {
        this.costs = new OperatorCosts(planning.target().costs());
        this.shuffles = planning.target().can(Capability.SHUFFLE);
        this.hasExchanges = shuffles || planning.target().can(Capability.EXCHANGE);
        // An engine that shuffles does so even among the threads of one machine.
        this.workers = hasExchanges
                ? Math.max(
                        shuffles ? 2 : 1, planning.get(PhysicalSettings.WORKERS).intValue())
                : 1;
    }

    OperatorCosts costs() {
        return costs;
    }

    /** Whether the engine follows the plan's buckets. If not, all rows count as being in one place. */
    boolean hasExchanges() {
        return hasExchanges;
    }

    /** Whether the engine arranges all but its joins by itself. Rows are then never known to be in one place. */
    boolean shuffles() {
        return shuffles;
    }

    int workers() {
        return workers;
    }

    boolean isDistributed() {
        return workers > 1;
    }

    /** One new bucket for each worker. */
    Hashed spreadBy(List<Integer> keys, List<String> keyTypes) {
        return new Hashed(keys, new Bucketing(Bucketing.ENGINE_HASH, keyTypes, workers));
    }

    /** The cost of work done bucket by bucket. A worker that gets no bucket still has to wait. */
    double charge(double work, Partitioning partitioning) {
        return work * workers / Math.min(workers, partitioning.buckets());
    }

    /** Brings a side into a partitioning and an order, adding only what is missing. */
    Preparation prepare(Side side, Partitioning wanted, List<RelFieldCollation> order) {
        Preparation moved = move(side, wanted, order);
        if (moved.result().isSortedBy(order)) {
            return moved;
        }
        int buckets = wanted.buckets();
        return new Preparation(
                moved.movement(),
                order,
                moved.cost() + charge(costs.sort(side.rows(), side.width(), buckets), wanted),
                Math.max(moved.heldBytes(), held(side.bytes() / buckets)),
                side.properties().rearranged(wanted, order));
    }

    Preparation gather(Side side) {
        return prepare(side, Partitioning.SINGLE, List.of());
    }

    Preparation broadcast(Side side) {
        return new Preparation(
                new Movement.Broadcast(),
                List.of(),
                side.properties().isSingle() && !isDistributed() ? 0 : transfer(side) * workers,
                0,
                side.properties().rearranged(Partitioning.SINGLE, List.of()));
    }

    private Preparation move(Side side, Partitioning wanted, List<RelFieldCollation> order) {
        Partitioning present = side.properties().partitioning();
        if (present.equals(wanted)) {
            return Preparation.none(side);
        }
        if (wanted instanceof Hashed hashed && !refines(present, hashed)) {
            // A worker holds its share of the rows until their bucket's turn comes.
            return new Preparation(
                    new Movement.Repartition(hashed.keys(), hashed.bucketing()),
                    List.of(),
                    transfer(side) + costs.handOver(side.rows()) + costs.hold(side.bytes()),
                    held(side.bytes() / workers),
                    side.properties().rearranged(wanted, List.of()));
        }
        List<RelFieldCollation> kept = side.properties().isSortedBy(order) ? order : List.of();
        double merging = kept.isEmpty() ? 0 : costs.compare(side.rows(), (double) present.buckets() / wanted.buckets());
        double moving = wanted instanceof Partitioning.Single ? transfer(side) : costs.handOver(side.rows());
        return new Preparation(
                new Movement.Combine(wanted.buckets(), kept),
                List.of(),
                charge(moving + merging, wanted),
                0,
                side.properties().rearranged(wanted, kept));
    }

    /** How much of an exchange or a sort must be in memory. */
    private double held(double bytes) {
        return shuffles ? 0 : bytes;
    }

    private double transfer(Side side) {
        return costs.handOver(side.rows()) + (isDistributed() ? costs.send(side.bytes()) : 0);
    }

    private static boolean refines(Partitioning present, Hashed wanted) {
        return present instanceof Hashed hashed
                && hashed.keys().equals(wanted.keys())
                && hashed.bucketing().refines(wanted.bucketing());
    }
}
