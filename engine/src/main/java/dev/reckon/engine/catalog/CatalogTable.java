package dev.reckon.engine.catalog;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A table at one moment. A scan in a plan gives its own with {@code scan.getTable().unwrap(CatalogTable.class)}, or
 * with the class that implements it.
 */
public interface CatalogTable {
    /** The bare name, as the catalog spells it. */
    String name();

    /** The columns, in the order of a scan's fields. */
    List<Column> columns();

    /** What the schema claims and nothing enforces. It may steer estimates, but proves nothing. */
    DeclaredKeys declaredKeys();

    /** The figures that stand in for gathered statistics, if the user gave any. They are estimates. */
    default Optional<DeclaredFigures> declaredFigures() {
        return Optional.empty();
    }

    /** The WITH clause of its declaration, by lower-case name. Like keys, it is only a claim. */
    default Map<String, List<String>> declaredOptions() {
        return Map.of();
    }

    /** The columns' names, in order. */
    default List<String> columnNames() {
        return columns().stream().map(Column::name).toList();
    }
}
