package dev.reckon.optimizer.physical;

import dev.reckon.optimizer.estimate.Estimator;
import dev.reckon.optimizer.estimate.RowEstimate;
import dev.reckon.optimizer.rel.BucketExchange;
import dev.reckon.optimizer.rel.BucketSort;
import dev.reckon.optimizer.rel.Movement;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalSort;

/** Turns choices into nodes, each with the estimate of the node that it stands for. */
record Assembly(Cluster cluster, Estimator estimator) {
    double rows(RelNode node) {
        return estimator.rows(node).rows();
    }

    double width(RelNode node) {
        return estimator.width(node);
    }

    Side side(RelNode node, PhysicalProperties properties) {
        return new Side(rows(node), width(node), properties);
    }

    /** A new node, which returns as many rows as another. */
    RelNode like(RelNode original, RelNode made) {
        if (made != original) {
            estimator.pin(made, estimator.rows(original));
        }
        return made;
    }

    RelNode withRows(double rows, RelNode made) {
        estimator.pin(made, RowEstimate.formula(rows));
        return made;
    }

    /** A candidate with what it lacks put on top. */
    Candidate prepared(Candidate input, Preparation preparation) {
        return new Candidate(
                preparation.result(),
                input.cost() + preparation.cost(),
                () -> prepare(input.build(), preparation, IntUnaryOperator.identity()));
    }

    /** The cheapest way to have all of a node's rows in one place. */
    Candidate gathered(Choices choices) {
        return choices.candidates().stream()
                .map(candidate -> gathered(choices, candidate))
                .min(Comparator.comparingDouble(Candidate::cost))
                .orElseThrow();
    }

    Candidate gathered(Choices choices, Candidate candidate) {
        return prepared(candidate, cluster.gather(side(choices.node(), candidate.properties())));
    }

    /** An input under its exchange and its sort, if it needs them. */
    RelNode prepare(RelNode input, Preparation preparation, IntUnaryOperator fieldOf) {
        boolean single = preparation.result().isSingle();
        Movement movement = preparation.movement();
        RelNode moved = movement == null || (single && staysInMemory(movement))
                ? input
                : like(input, new BucketExchange(input, renumber(movement, fieldOf)));
        if (preparation.sort().isEmpty()) {
            return moved;
        }
        List<RelFieldCollation> order = renumber(preparation.sort(), fieldOf);
        return like(
                input,
                single
                        ? LogicalSort.create(moved, RelCollations.of(order), null, null)
                        : new BucketSort(moved, order, OptionalLong.empty()));
    }

    private boolean staysInMemory(Movement movement) {
        return !cluster.isDistributed()
                && !(movement instanceof Movement.Combine combine
                        && !combine.order().isEmpty());
    }

    private static Movement renumber(Movement movement, IntUnaryOperator fieldOf) {
        return switch (movement) {
            case Movement.Broadcast _ -> movement;
            case Movement.Combine(int buckets, var order) -> new Movement.Combine(buckets, renumber(order, fieldOf));
            case Movement.Repartition(var keys, var bucketing) ->
                new Movement.Repartition(keys.stream().map(fieldOf::applyAsInt).toList(), bucketing);
        };
    }

    /** An order over other numbers. A column that comes up again adds nothing, and Calcite refuses it. */
    static List<RelFieldCollation> renumber(List<RelFieldCollation> order, IntUnaryOperator fieldOf) {
        Map<Integer, RelFieldCollation> byField = new LinkedHashMap<>();
        for (RelFieldCollation key : order) {
            byField.computeIfAbsent(fieldOf.applyAsInt(key.getFieldIndex()), key::withFieldIndex);
        }
        return List.copyOf(byField.values());
    }
}
