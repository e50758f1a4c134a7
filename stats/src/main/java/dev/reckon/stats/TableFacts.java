package dev.reckon.stats;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BinaryOperator;
import java.util.function.Function;

/**
 * What is proven of some rows as they are now. Of a column that is not here, nothing is.
 *
 * @param keys those that were checked against every row, or that the engine enforces
 */
public record TableFacts(OptionalLong rows, Map<String, ColumnFacts> columns, Keys keys) {
    public static final TableFacts NONE = new TableFacts(OptionalLong.empty(), Map.of(), Keys.NONE);

    /** What is proven of the rows of several partitions together. A column is worked out when it is first read. */
    public static TableFacts union(List<TableFacts> parts) {
        return combine(parts, ColumnFacts::union);
    }

    static TableFacts combine(List<TableFacts> parts, BinaryOperator<ColumnFacts> combiner) {
        if (parts.isEmpty()) {
            return NONE;
        }
        Set<String> knownOfAll = parts.getFirst().columns.keySet();
        long rows = 0;
        boolean counted = true;
        for (TableFacts part : parts) {
            if (!knownOfAll.equals(part.columns.keySet())) {
                knownOfAll =
                        Sets.intersection(knownOfAll, part.columns.keySet()).immutableCopy();
            }
            rows += part.rows.orElse(0);
            counted &= part.rows.isPresent();
        }
        Map<String, ColumnFacts> computed = new ConcurrentHashMap<>();
        Function<String, ColumnFacts> combined = name -> parts.stream()
                .map(part -> part.column(name).orElseThrow())
                .reduce(combiner)
                .orElseThrow();
        return new TableFacts(
                counted ? OptionalLong.of(rows) : OptionalLong.empty(),
                Maps.asMap(knownOfAll, name -> computed.computeIfAbsent(name, combined)),
                Keys.NONE);
    }

    public Optional<ColumnFacts> column(String name) {
        return Optional.ofNullable(columns.get(name));
    }
}
