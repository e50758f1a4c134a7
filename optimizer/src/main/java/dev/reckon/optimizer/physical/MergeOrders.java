package dev.reckon.optimizer.physical;

import dev.reckon.optimizer.physical.JoinOption.OrderedKey;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;
import org.apache.calcite.rel.RelFieldCollation;

/** The orders of its keys that a merge join could read. */
final class MergeOrders {
    private MergeOrders() {}

    /** As much of each side's order as the join equates, or else all keys ascending. */
    static List<List<OrderedKey>> candidates(PhysicalProperties left, PhysicalProperties right, List<JoinKey> keys) {
        List<OrderedKey> ofLeft = prefix(left, keys, JoinKey::left);
        List<OrderedKey> ofRight = prefix(right, keys, JoinKey::right);
        List<List<OrderedKey>> found = new ArrayList<>();
        addNew(found, ofLeft);
        addNew(found, ofRight);
        addNew(found, shared(ofLeft, ofRight));
        if (found.isEmpty()) {
            found.add(keys.stream()
                    .map(key -> new OrderedKey(key, new RelFieldCollation(key.left())))
                    .toList());
        }
        return found;
    }

    /** The order that one side must have. Where NULLs match nothing, they may stay at whichever end they are. */
    static List<RelFieldCollation> wanted(
            List<OrderedKey> mergeOrder, PhysicalProperties side, ToIntFunction<JoinKey> columnOf) {
        List<RelFieldCollation> order = new ArrayList<>();
        for (OrderedKey step : mergeOrder) {
            RelFieldCollation exact = step.order().withFieldIndex(columnOf.applyAsInt(step.key()));
            order.add(side.order().stream()
                    .filter(present -> !step.key().nullsMatch()
                            && present.getFieldIndex() == exact.getFieldIndex()
                            && present.direction == exact.direction)
                    .findFirst()
                    .orElse(exact));
        }
        return order;
    }

    /** The leading columns of a side's order that the join equates. */
    static List<OrderedKey> prefix(PhysicalProperties side, List<JoinKey> keys, ToIntFunction<JoinKey> columnOf) {
        List<OrderedKey> prefix = new ArrayList<>();
        for (RelFieldCollation order : side.order()) {
            JoinKey match = keys.stream()
                    .filter(key -> columnOf.applyAsInt(key) == order.getFieldIndex())
                    .findFirst()
                    .orElse(null);
            if (match != null) {
                prefix.add(new OrderedKey(match, order.withFieldIndex(match.left())));
            } else if (!side.constants().get(order.getFieldIndex())) {
                break;
            }
        }
        return prefix;
    }

    private static List<OrderedKey> shared(List<OrderedKey> left, List<OrderedKey> right) {
        int length = 0;
        while (length < Math.min(left.size(), right.size())
                && left.get(length).key().equals(right.get(length).key())
                && left.get(length).order().direction == right.get(length).order().direction) {
            length++;
        }
        return left.subList(0, length);
    }

    private static void addNew(List<List<OrderedKey>> found, List<OrderedKey> order) {
        if (!order.isEmpty() && !found.contains(order)) {
            found.add(order);
        }
    }
}
