package dev.reckon.engine.analyze;

import static dev.reckon.engine.text.Counted.counted;

import java.util.List;
import java.util.Optional;

/**
 * What an analysis did for one table.
 *
 * @param filesRead those of its files that were new or changed
 * @param keys its declared keys, if they were to be verified
 */
public record AnalyzedTable(String name, long rows, int files, int filesRead, List<KeyCheck> keys) {
    /**
     * A declared key, as checked against every row.
     *
     * @param key as SQL declares it
     * @param problem why it is no fact, or empty if it is one
     */
    public record KeyCheck(String key, Optional<String> problem) {}

    /** A line for the table, and one for each key. */
    public String describe() {
        StringBuilder text = new StringBuilder(name + ": " + counted(rows, "row"));
        if (files > 0 && filesRead == 0) {
            text.append(", unchanged");
        } else if (files > 1) {
            text.append(", read ")
                    .append(filesRead)
                    .append(" of ")
                    .append(files)
                    .append(" files");
        }
        keys.forEach(check -> text.append("\n  ")
                .append(check.key())
                .append(": ")
                .append(check.problem().orElse("holds")));
        return text.toString();
    }
}
