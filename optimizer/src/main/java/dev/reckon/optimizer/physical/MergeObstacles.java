package dev.reckon.optimizer.physical;

import static java.util.stream.Collectors.joining;

import dev.reckon.optimizer.physical.JoinOption.OrderedKey;
import dev.reckon.optimizer.physical.Partitioning.Hashed;
import dev.reckon.optimizer.physical.PhysicalSettings.MergeJoin;
import dev.reckon.optimizer.rel.Bucketing;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;

/** Says what kept a join from merging its inputs as they were. */
record MergeObstacles(Join join, PhysicalProperties left, PhysicalProperties right, List<JoinKey> keys) {
    String describe(MergeJoin setting) {
        if (setting == MergeJoin.NEVER) {
            return "merge_join is never";
        }
        if (join.getJoinType() == JoinRelType.LEFT_MARK) {
            return "a mark join cannot merge";
        }
        if (keys.isEmpty()) {
            return "the join equates no columns of one type";
        }
        String obstacles =
                Stream.of(ofOrder(), ofBuckets()).flatMap(Optional::stream).collect(joining("; "));
        return obstacles.isEmpty() ? "merging would cost more" : obstacles;
    }

    private Optional<String> ofOrder() {
        List<OrderedKey> ofLeft = MergeOrders.prefix(left, keys, JoinKey::left);
        List<OrderedKey> ofRight = MergeOrders.prefix(right, keys, JoinKey::right);
        if (ofLeft.isEmpty()
                && ofRight.isEmpty()
                && left.order().isEmpty()
                && right.order().isEmpty()) {
            return Optional.of("neither input is sorted on a join key");
        }
        if (ofLeft.isEmpty() || ofRight.isEmpty()) {
            return Optional.of(ofLeft.isEmpty() ? unsorted("left", left) : unsorted("right", right));
        }
        if (!ofLeft.getFirst().key().equals(ofRight.getFirst().key())) {
            return Optional.of("the inputs are sorted on different join keys");
        }
        return ofLeft.getFirst().order().direction == ofRight.getFirst().order().direction
                ? Optional.empty()
                : Optional.of("the inputs are sorted in opposite directions");
    }

    private String unsorted(String side, PhysicalProperties input) {
        return input.order().stream()
                .filter(key -> !input.constants().get(key.getFieldIndex()))
                .findFirst()
                .map(key -> "the %s input is sorted first by %s, which the join does not equate"
                        .formatted(side, name(key.getFieldIndex())))
                .orElse("the %s input is not sorted on a join key".formatted(side));
    }

    private Optional<String> ofBuckets() {
        if (left.isSingle() && right.isSingle()) {
            return Optional.empty();
        }
        if (!(left.partitioning() instanceof Hashed first && right.partitioning() instanceof Hashed second)) {
            String side = left.partitioning() instanceof Hashed ? "right" : "left";
            return Optional.of("the %s input is not bucketed on the join keys".formatted(side));
        }
        if (!Placement.pairsUp(first, second, keys)) {
            return Optional.of("the join does not equate the bucket keys (%s) and (%s) in that order"
                    .formatted(names(first), names(second)));
        }
        Bucketing a = first.bucketing();
        Bucketing b = second.bucketing();
        if (a.refines(b) || b.refines(a)) {
            return Optional.empty();
        }
        return Optional.of(
                a.withCount(1).equals(b.withCount(1))
                        ? "neither bucket count, %d or %d, divides the other".formatted(a.count(), b.count())
                        : "the inputs are hashed differently: %s, and %s".formatted(a, b));
    }

    private String names(Hashed buckets) {
        return buckets.keys().stream().map(this::name).collect(joining(", "));
    }

    private String name(int column) {
        List<String> ofLeft = join.getLeft().getRowType().getFieldNames();
        return column < ofLeft.size()
                ? ofLeft.get(column)
                : join.getRight().getRowType().getFieldNames().get(column - ofLeft.size());
    }
}
