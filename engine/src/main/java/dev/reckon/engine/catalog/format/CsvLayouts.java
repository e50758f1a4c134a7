package dev.reckon.engine.catalog.format;

import dev.reckon.engine.catalog.Column;
import dev.reckon.engine.error.ReckonException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Surveys a table's CSV files. Each may have its own separator and order of columns, which are matched by name. */
public final class CsvLayouts {
    private static final Reading BLANK = new Reading(
            "read_csv",
            ", auto_detect = false, strict_mode = false, columns = {'#0': 'VARCHAR'}",
            Map.of(),
            " WHERE false");

    private static final int MAX_WARNINGS = 5;

    private CsvLayouts() {}

    /**
     * The layout of some files, with the declared columns or else those that they have.
     *
     * @param surveys one of each file, which this changes
     */
    public static Layout ofSurveys(
            String firstFile, List<Optional<CsvSurvey>> surveys, Optional<List<Column>> declared) {
        Map<String, ColumnSurvey> table = new LinkedHashMap<>();
        surveys.stream()
                .flatMap(Optional::stream)
                .forEach(survey -> survey.columns()
                        .forEach((key, column) -> table.merge(key, column, (all, more) -> {
                            all.merge(more);
                            return all;
                        })));
        ColumnSurvey.settleDecimalMark(table.values());
        boolean semicolons = surveys.stream().flatMap(Optional::stream).anyMatch(CsvSurvey::hasSemicolons);
        if (table.isEmpty() && declared.isEmpty()) {
            throw new ReckonException(firstFile + ": The file is empty. Its first row must name the columns.");
        }
        return Layout.of(
                declared.orElseGet(
                        () -> table.values().stream().map(ColumnSurvey::column).toList()),
                surveys.stream()
                        .map(survey -> survey.map(file -> file.reading(table)).orElse(BLANK))
                        .toList(),
                Stream.concat(
                                surveys.stream().flatMap(Optional::stream).flatMap(CsvSurvey::warnings),
                                table.values().stream()
                                        .flatMap(column -> column
                                                .warning()
                                                .or(() -> semicolons ? column.warningOfPoints() : Optional.empty())
                                                .stream()))
                        .limit(MAX_WARNINGS)
                        .toList());
    }
}
