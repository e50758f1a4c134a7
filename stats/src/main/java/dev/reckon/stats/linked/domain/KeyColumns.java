package dev.reckon.stats.linked.domain;

import dev.reckon.stats.TableName;
import java.io.Serializable;
import java.util.List;

/** One or more columns of a table that together hold a key. */
public record KeyColumns(TableName table, List<String> columns) implements Serializable {
    public KeyColumns {
        columns = List.copyOf(columns);
    }

    public static KeyColumns of(TableName table, String... columns) {
        return new KeyColumns(table, List.of(columns));
    }

    @Override
    public String toString() {
        return table + "(" + String.join(", ", columns) + ")";
    }
}
