package dev.reckon.optimizer.physical;

import dev.reckon.optimizer.physical.Partitioning.Hashed;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A partitioning for each input of a join, under which rows that match are in buckets of the same number. */
record Placement(Partitioning left, Partitioning right) {
    private static final Placement SINGLE = new Placement(Partitioning.SINGLE, Partitioning.SINGLE);

    /** In one place, in the buckets that either side has already, or in new ones. */
    static List<Placement> candidates(Cluster cluster, Partitioning left, Partitioning right, List<JoinKey> keys) {
        List<Placement> found = new ArrayList<>();
        Placement likeLeft = following(left, right, keys);
        if (likeLeft != null) {
            found.add(likeLeft);
        }
        Placement likeRight =
                following(right, left, keys.stream().map(JoinKey::reversed).toList());
        if (likeRight != null && !likeRight.reversed().equals(likeLeft)) {
            found.add(likeRight.reversed());
        }
        if (cluster.isDistributed() && !keys.isEmpty()) {
            List<String> types = keys.stream().map(JoinKey::hashedAs).toList();
            found.add(new Placement(
                    cluster.spreadBy(keys.stream().map(JoinKey::left).toList(), types),
                    cluster.spreadBy(keys.stream().map(JoinKey::right).toList(), types)));
        }
        if (found.isEmpty() || !cluster.shuffles()) {
            found.add(SINGLE);
        }
        return found;
    }

    /** Whether the join equates each bucket key of one side with the key in the same position on the other. */
    static boolean pairsUp(Hashed left, Hashed right, List<JoinKey> keys) {
        if (left.keys().size() != right.keys().size()) {
            return false;
        }
        for (int i = 0; i < left.keys().size(); i++) {
            int leftKey = left.keys().get(i);
            int rightKey = right.keys().get(i);
            if (keys.stream().noneMatch(key -> key.left() == leftKey && key.right() == rightKey)) {
                return false;
            }
        }
        return true;
    }

    /** The placement that leaves the left input where it is, if its buckets are of use to the join. */
    private static @Nullable Placement following(Partitioning left, Partitioning right, List<JoinKey> keys) {
        if (!(left instanceof Hashed leader)) {
            return null;
        }
        if (right instanceof Hashed other
                && other.bucketing().refines(leader.bucketing())
                && pairsUp(leader, other, keys)) {
            return new Placement(leader, new Hashed(other.keys(), leader.bucketing()));
        }
        List<Integer> partners = new ArrayList<>();
        for (int i = 0; i < leader.keys().size(); i++) {
            int column = leader.keys().get(i);
            String type = leader.bucketing().keyTypes().get(i);
            keys.stream()
                    .filter(key -> key.left() == column && key.hashedAs().equals(type))
                    .findFirst()
                    .ifPresent(key -> partners.add(key.right()));
        }
        return partners.size() == leader.keys().size()
                ? new Placement(leader, new Hashed(partners, leader.bucketing()))
                : null;
    }

    private Placement reversed() {
        return new Placement(right, left);
    }
}
