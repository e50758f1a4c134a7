package dev.reckon.optimizer.fetch;

import dev.reckon.stats.Keys;
import dev.reckon.stats.TableEstimates;
import dev.reckon.stats.TableFacts;
import dev.reckon.stats.TableName;
import dev.reckon.stats.TableStatistics;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import org.apache.calcite.plan.RelOptSchema;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.rel.RelReferentialConstraint;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.util.CompositeList;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.mapping.IntPair;

/** Reads a table's own {@link org.apache.calcite.schema.Statistic}. Calcite trusts its keys, so they are facts. */
final class CalciteStatistics {
    private CalciteStatistics() {}

    static TableStatistics of(TableScan scan) {
        RelOptTable table = scan.getTable();
        Keys keys = keys(table);
        return new TableStatistics(
                new TableFacts(OptionalLong.empty(), Map.of(), keys),
                new TableEstimates(
                        table.getRowCount(), OptionalLong.empty(), Map.of(), keys, TableEstimates.Origin.DECLARED));
    }

    /** A provider's statistics, with or without its facts, and with the table's own keys among the facts. */
    static TableStatistics withKeys(TableStatistics provided, TableScan scan, boolean keepFacts) {
        TableFacts facts = keepFacts ? provided.facts() : TableFacts.NONE;
        Keys own = keys(scan.getTable());
        Keys keys = new Keys(
                List.copyOf(CompositeList.of(facts.keys().unique(), own.unique())),
                List.copyOf(CompositeList.of(facts.keys().foreign(), own.foreign())));
        return new TableStatistics(new TableFacts(facts.rows(), facts.columns(), keys), provided.estimates());
    }

    private static Keys keys(RelOptTable table) {
        List<ImmutableBitSet> unique = Objects.requireNonNullElse(table.getKeys(), List.of());
        List<RelReferentialConstraint> references =
                Objects.requireNonNullElse(table.getReferentialConstraints(), List.of());
        if (unique.isEmpty() && references.isEmpty()) {
            return Keys.NONE;
        }
        RelOptSchema schema = table.getRelOptSchema();
        List<Keys.Foreign> foreign = new ArrayList<>();
        for (RelReferentialConstraint reference : references) {
            RelOptTable parent = schema == null ? null : schema.getTableForMember(reference.getTargetQualifiedName());
            if (parent != null && reference.getSourceQualifiedName().equals(table.getQualifiedName())) {
                foreign.add(new Keys.Foreign(
                        names(table, IntPair.left(reference.getColumnPairs())),
                        new TableName(parent.getQualifiedName()),
                        names(parent, IntPair.right(reference.getColumnPairs()))));
            }
        }
        return new Keys(unique.stream().map(key -> names(table, key.asList())).toList(), foreign);
    }

    private static List<String> names(RelOptTable table, List<Integer> fields) {
        return fields.stream().map(table.getRowType().getFieldNames()::get).toList();
    }
}
