package dev.reckon.stats;

import static com.google.common.base.Preconditions.checkArgument;

import java.io.Serializable;
import java.util.List;

/** A table's name, with the names of the schemas that hold it in front, spelled as its catalog spells them. */
public record TableName(List<String> parts) implements Serializable {
    public TableName {
        parts = List.copyOf(parts);
        checkArgument(!parts.isEmpty(), "a table needs a name");
    }

    public static TableName of(String... parts) {
        return new TableName(List.of(parts));
    }

    /** The name with no schema. */
    public String bare() {
        return parts.getLast();
    }

    @Override
    public String toString() {
        return String.join(".", parts);
    }
}
