package dev.reckon.tests.facts;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Sets;
import dev.reckon.optimizer.facts.NodeFacts;
import dev.reckon.optimizer.interpret.range.ValueTypes;
import dev.reckon.rules.plan.Plans;
import dev.reckon.stats.value.Value;
import dev.reckon.stats.value.ValueType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Holds what is claimed of a node against the rows that it gives. */
final class FactChecks {
    private FactChecks() {}

    static void assertHold(NodeFacts facts, RelNode node, List<List<@Nullable Object>> javaRows) {
        List<List<Optional<Value>>> rows =
                javaRows.stream().map(row -> values(node, row)).toList();
        List<String> broken = new ArrayList<>();
        if (rows.size() < facts.minRows() || rows.size() > facts.maxRows() || (facts.isEmpty() && !rows.isEmpty())) {
            broken.add("%d rows, not %d to %d".formatted(rows.size(), facts.minRows(), facts.maxRows()));
        }
        for (int field = 0; field < Plans.width(node); field++) {
            for (List<Optional<Value>> row : rows) {
                if (!facts.column(field).contains(row.get(field).orElse(null))) {
                    broken.add("$%d of %s is not in %s".formatted(field, row, facts.column(field)));
                }
            }
        }
        for (Set<Integer> fields : Sets.powerSet(
                ImmutableBitSet.range(Math.min(Plans.width(node), 6)).asSet())) {
            checkKeys(facts, ImmutableBitSet.of(fields), rows, broken);
        }
        assertThat(broken).as(() -> RelOptUtil.toString(node)).isEmpty();
    }

    private static void checkKeys(
            NodeFacts facts, ImmutableBitSet fields, List<List<Optional<Value>>> rows, List<String> broken) {
        Map<List<Optional<Value>>, List<Optional<Value>>> firsts = new HashMap<>();
        for (List<Optional<Value>> row : rows) {
            List<Optional<Value>> first =
                    firsts.putIfAbsent(fields.asList().stream().map(row::get).toList(), row);
            if (first != null && facts.isUnique(fields)) {
                broken.add("%s is no key of %s and %s".formatted(fields, first, row));
            }
            for (int field = 0; first != null && field < row.size(); field++) {
                if (!first.get(field).equals(row.get(field)) && facts.determines(fields, field)) {
                    broken.add("%s does not determine $%d in %s and %s".formatted(fields, field, first, row));
                }
            }
        }
    }

    private static List<Optional<Value>> values(RelNode node, List<@Nullable Object> row) {
        List<Optional<Value>> values = new ArrayList<>();
        for (Object object : row) {
            ValueType type = ValueTypes.of(Plans.column(node, values.size()).getType());
            values.add(Optional.ofNullable(object)
                    .map(present -> type.fromJava(present).orElseThrow()));
        }
        return values;
    }
}
