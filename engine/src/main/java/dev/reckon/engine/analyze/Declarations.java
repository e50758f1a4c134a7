package dev.reckon.engine.analyze;

import dev.reckon.engine.analyze.read.Fields;
import dev.reckon.engine.catalog.CatalogTable;
import dev.reckon.engine.catalog.DeclaredFigures;
import dev.reckon.engine.catalog.DeclaredKeys;
import dev.reckon.stats.ColumnEstimates;
import dev.reckon.stats.Keys;
import dev.reckon.stats.TableEstimates;
import dev.reckon.stats.TableFacts;
import dev.reckon.stats.TableName;
import dev.reckon.stats.TableStatistics;
import dev.reckon.stats.summary.Field;
import dev.reckon.stats.value.Bounds;
import dev.reckon.stats.value.Value;
import dev.reckon.stats.value.ValueType;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;

/** What a catalog claims of a table, as estimates. */
final class Declarations {
    private Declarations() {}

    static Keys keys(CatalogTable table) {
        DeclaredKeys declared = table.declaredKeys();
        return new Keys(
                declared.unique(),
                declared.foreign().stream()
                        .map(key ->
                                new Keys.Foreign(key.columns(), TableName.of(key.parentTable()), key.parentColumns()))
                        .toList());
    }

    static Optional<TableStatistics> statistics(CatalogTable table) {
        return table.declaredFigures()
                .map(figures -> new TableStatistics(
                        TableFacts.NONE,
                        new TableEstimates(
                                figures.rows(),
                                OptionalLong.empty(),
                                columns(table, figures),
                                keys(table),
                                TableEstimates.Origin.DECLARED)));
    }

    private static Map<String, ColumnEstimates> columns(CatalogTable table, DeclaredFigures figures) {
        Map<String, ColumnEstimates> columns = new HashMap<>();
        for (Field field : Fields.of(table)) {
            DeclaredFigures.ColumnFigures column = figures.columns().get(field.name());
            if (column != null) {
                columns.put(field.name(), estimates(field.type(), column, figures.rows()));
            }
        }
        return Map.copyOf(columns);
    }

    private static ColumnEstimates estimates(ValueType type, DeclaredFigures.ColumnFigures column, double rows) {
        Optional<Value> min = Optional.ofNullable(column.min()).flatMap(type::fromJava);
        Optional<Value> max = Optional.ofNullable(column.max()).flatMap(type::fromJava);
        return ColumnEstimates.declared(
                type,
                column.nulls() == null
                        ? OptionalDouble.empty()
                        : OptionalDouble.of(Math.clamp(column.nulls() / Math.max(1, rows), 0, 1)),
                column.distinct() == null ? OptionalDouble.empty() : OptionalDouble.of(column.distinct()),
                min.flatMap(low -> max.filter(high -> low.compareTo(high) <= 0).map(high -> new Bounds(low, high))));
    }
}
