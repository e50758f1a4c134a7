package dev.reckon.engine.analyze;

import static dev.reckon.engine.text.Counted.counted;
import static java.util.stream.Collectors.joining;

import dev.reckon.engine.analyze.AnalyzedTable.KeyCheck;
import dev.reckon.engine.analyze.read.Fields;
import dev.reckon.engine.catalog.Catalog;
import dev.reckon.engine.catalog.FileTable;
import dev.reckon.engine.catalog.Fingerprints;
import dev.reckon.engine.embedded.DuckDbText;
import dev.reckon.engine.embedded.EmbeddedDuckDb;
import dev.reckon.stats.Keys;
import dev.reckon.stats.value.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A table's declared keys, checked against every row.
 *
 * @param holding those that became facts
 * @param checks the outcome for each
 */
record KeyVerification(VerifiedKeys holding, List<KeyCheck> checks) {
    static KeyVerification run(FileTable table, Catalog catalog, EmbeddedDuckDb duckDb) {
        Keys declared = Declarations.keys(table);
        List<KeyCheck> checks = new ArrayList<>();
        List<List<String>> unique = new ArrayList<>();
        for (List<String> columns : declared.unique()) {
            Optional<String> problem = findDuplicates(table, columns, duckDb).or(() -> findChange(table));
            checks.add(new KeyCheck("UNIQUE " + list(columns), problem));
            if (problem.isEmpty()) {
                unique.add(columns);
            }
        }
        List<VerifiedKeys.Reference> foreign = new ArrayList<>();
        for (Keys.Foreign key : declared.foreign()) {
            Optional<String> problem = Optional.of("not checked, as " + key.parent() + " has no files");
            if (catalog.table(key.parent().bare()).orElse(null) instanceof FileTable parent
                    && !parent.files().isEmpty()) {
                problem = findOrphans(table, key, parent, duckDb)
                        .or(() -> findChange(table))
                        .or(() -> findChange(parent));
                if (problem.isEmpty()) {
                    foreign.add(new VerifiedKeys.Reference(key, Versions.of(parent)));
                }
            }
            checks.add(new KeyCheck(
                    "FOREIGN KEY " + list(key.columns()) + " REFERENCES " + key.parent() + " "
                            + list(key.parentColumns()),
                    problem));
        }
        return new KeyVerification(new VerifiedKeys(Versions.of(table), unique, foreign), checks);
    }

    private static Optional<String> findDuplicates(FileTable table, List<String> columns, EmbeddedDuckDb duckDb) {
        String groups = "SELECT 1 FROM " + table.duckDbScan(table.files()) + " child WHERE " + notNull(columns)
                + " GROUP BY " + columns.stream().map(DuckDbText::identifier).collect(joining(", "))
                + " HAVING count(*) > 1";
        return count(groups, "repeated value", duckDb);
    }

    private static Optional<String> findOrphans(
            FileTable table, Keys.Foreign key, FileTable parent, EmbeddedDuckDb duckDb) {
        if (!types(table, key.columns()).equals(types(parent, key.parentColumns()))) {
            // Engines differ in how they compare such values.
            return Optional.of("not checked, as the columns' types differ");
        }
        String matches = IntStream.range(0, key.columns().size())
                .mapToObj(i -> "child." + DuckDbText.identifier(key.columns().get(i)) + " = parent."
                        + DuckDbText.identifier(key.parentColumns().get(i)))
                .collect(joining(" AND "));
        String orphans = "SELECT 1 FROM " + table.duckDbScan(table.files()) + " child ANTI JOIN "
                + parent.duckDbScan(parent.files()) + " parent ON " + matches + " WHERE " + notNull(key.columns());
        return count(orphans, "orphaned row", duckDb);
    }

    private static Optional<String> findChange(FileTable table) {
        return table.files().stream()
                .filter(file -> !Fingerprints.isUnchanged(file))
                .findFirst()
                .map(file -> "not proven, as " + file.name() + " changed meanwhile");
    }

    private static Optional<String> count(String violations, String noun, EmbeddedDuckDb duckDb) {
        long count = duckDb.query("SELECT count(*) FROM (" + violations + ")", row -> row.getLong(1))
                .getFirst();
        return count == 0 ? Optional.empty() : Optional.of("broken by " + counted(count, noun));
    }

    private static List<ValueType> types(FileTable table, List<String> columns) {
        return columns.stream()
                .map(name ->
                        Fields.of(table).get(table.columnNames().indexOf(name)).type())
                .toList();
    }

    private static String notNull(List<String> columns) {
        return columns.stream()
                .map(name -> "child." + DuckDbText.identifier(name) + " IS NOT NULL")
                .collect(joining(" AND "));
    }

    private static String list(List<String> columns) {
        return "(" + String.join(", ", columns) + ")";
    }
}
