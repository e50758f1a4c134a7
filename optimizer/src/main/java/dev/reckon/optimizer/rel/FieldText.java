package dev.reckon.optimizer.rel;

import static java.util.stream.Collectors.joining;

import java.util.List;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;

/** A node's fields by name, for the terms of EXPLAIN. */
final class FieldText {
    private FieldText() {}

    static String names(RelNode node, List<Integer> fields) {
        return fields.stream().map(node.getRowType().getFieldNames()::get).collect(joining(", "));
    }

    static String order(RelNode node, List<RelFieldCollation> order) {
        return order.stream().map(key -> order(node, key)).collect(joining(", "));
    }

    private static String order(RelNode node, RelFieldCollation key) {
        return node.getRowType().getFieldNames().get(key.getFieldIndex())
                + (key.direction.isDescending() ? " DESC" : "")
                + (key.nullDirection == key.direction.defaultNullDirection() ? "" : " NULLS " + key.nullDirection);
    }
}
