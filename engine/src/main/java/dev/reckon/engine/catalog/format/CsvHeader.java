package dev.reckon.engine.catalog.format;

import dev.reckon.engine.catalog.Names;
import java.io.IOException;
import java.io.Serializable;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a CSV file's table starts. DuckDB's own guess is not used: it takes a file with one ragged row for a single
 * column, and drops rows that start with {@code #}.
 *
 * @param separator what stands between cells
 * @param spaced whether a space follows each separator
 * @param rowsAbove the number of rows above the header, such as a title
 * @param names the header's cells without surrounding spaces; some may be empty
 */
record CsvHeader(char separator, boolean spaced, int rowsAbove, List<String> names) implements Serializable {
    private static final int ROWS_CONSIDERED = 50;

    private record Candidate(CsvHeader header, int declaredFound, boolean tabular) {}

    /** The header in the start of a file, unless that is blank. */
    static Optional<CsvHeader> find(String start, List<String> declared) {
        Set<String> wanted = new HashSet<>(declared.stream().map(Names::key).toList());
        return Stream.of(',', '\t', ';', '|')
                .flatMap(separator -> candidate(start, separator, wanted).stream())
                .max(Comparator.comparingInt(Candidate::declaredFound)
                        .thenComparing(Candidate::tabular)
                        .thenComparing(candidate -> -candidate.header().rowsAbove())
                        .thenComparing(candidate -> candidate.header().names().size()))
                .map(Candidate::header);
    }

    /** A name for each column: one is made up for an empty cell, and numbered where it repeats. */
    List<String> uniqueNames() {
        Set<String> taken = new HashSet<>();
        List<String> unique = new ArrayList<>();
        for (String written : names) {
            String base = written.isEmpty() ? "column" + (unique.size() + 1) : written;
            String name = base;
            for (int n = 2; !taken.add(Names.key(name)); n++) {
                name = base + "_" + n;
            }
            unique.add(name);
        }
        return unique;
    }

    private static Optional<Candidate> candidate(String start, char separator, Set<String> wanted) {
        List<List<@Nullable String>> rows = firstRows(start, separator, false);
        List<Integer> filled = IntStream.range(0, rows.size())
                .filter(i -> !CsvRows.isBlank(rows.get(i)))
                .boxed()
                .toList();
        if (filled.isEmpty()) {
            return Optional.empty();
        }
        int width = usualWidth(filled.stream().map(rows::get).toList());
        int at = filled.stream()
                .filter(i -> !wanted.isEmpty() && found(rows.get(i), wanted) == wanted.size())
                .findFirst()
                .orElseGet(() -> filled.stream()
                        .filter(i -> !isAboveHeader(rows, i, width))
                        .findFirst()
                        .orElse(filled.getFirst()));
        List<@Nullable String> row = rows.get(at);
        boolean spaced = row.size() > 1 && row.stream().skip(1).allMatch(cell -> cell != null && cell.startsWith(" "));
        List<String> names = spaced ? names(firstRows(start, separator, true).get(at)) : names(row);
        return Optional.of(
                new Candidate(new CsvHeader(separator, spaced, at, names), found(row, wanted), row.size() > 1));
    }

    /** A title fills only its first cell. Notes on the export fill fewer cells than the table, before an empty row. */
    private static boolean isAboveHeader(List<List<@Nullable String>> rows, int at, int width) {
        List<@Nullable String> row = rows.get(at);
        if (width == 1) {
            return false;
        }
        if (names(row).getFirst().startsWith("sep=")
                || ((row.size() == 1 || width > 2) && CsvRows.isBlank(row.subList(1, row.size())))) {
            return true;
        }
        for (List<@Nullable String> below : rows.subList(at, rows.size())) {
            long cells = below.stream().filter(cell -> !CsvRows.isBlank(cell)).count();
            if (cells == 0 || cells > 2 || cells >= width) {
                return cells == 0 && width > 2;
            }
        }
        return false;
    }

    /** The number of cells that more than half of the rows have at least. */
    private static int usualWidth(List<List<@Nullable String>> rows) {
        int[] widths = rows.stream().mapToInt(List::size).sorted().toArray();
        return widths[(widths.length - 1) / 2];
    }

    private static int found(List<@Nullable String> row, Set<String> wanted) {
        return (int) names(row).stream()
                .map(Names::key)
                .distinct()
                .filter(wanted::contains)
                .count();
    }

    private static List<String> names(List<@Nullable String> row) {
        return row.stream().map(cell -> cell == null ? "" : Padding.strip(cell)).toList();
    }

    private static List<List<@Nullable String>> firstRows(String start, char separator, boolean spaced) {
        List<List<@Nullable String>> rows = new ArrayList<>();
        try (CsvRows reader = new CsvRows(new StringReader(start), separator, spaced)) {
            while (rows.size() < ROWS_CONSIDERED && reader.next()) {
                rows.add(reader.cells());
            }
            return rows;
        } catch (IOException e) {
            // The separator is wrong, or the start was cut inside quotes: judge by the rows before that.
            return rows;
        }
    }
}
