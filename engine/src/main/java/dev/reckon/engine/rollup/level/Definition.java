package dev.reckon.engine.rollup.level;

import dev.reckon.engine.catalog.CatalogTable;
import dev.reckon.engine.catalog.Column;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that decides what a rollup holds, but for its source's rows. While it stays equal, a refresh keeps what it can.
 *
 * @param name the rollup's
 * @param table the source's name
 * @param inputs the source's columns that it reads
 * @param time the one of them that it buckets by, if any
 * @param levels each after the one that it is built from
 */
public record Definition(
        String name,
        String table,
        List<Column> inputs,
        @Nullable TimeAxis time,
        List<Level> levels) {
    /** The name under which a level can be queried. */
    public String tableName(Level level) {
        return name + "_" + level.name();
    }

    /** Whether a table still has the columns that are read, with the same types. */
    public boolean fits(CatalogTable source) {
        return inputs.stream()
                .allMatch(input -> source.columns().stream()
                        .anyMatch(column -> column.name().equals(input.name())
                                && column.type().equals(input.type())));
    }
}
