package dev.reckon.stats;

import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * What is proven of some rows as they are now. Of a column that is not here, nothing is.
 *
 * @param keys those that were checked against every row, or that the engine enforces
 */
public record TableFacts(OptionalLong rows, Map<String, ColumnFacts> columns, Keys keys) {
    public static final TableFacts NONE = new TableFacts(OptionalLong.empty(), Map.of(), Keys.NONE);

    public Optional<ColumnFacts> column(String name) {
        return Optional.ofNullable(columns.get(name));
    }
}
