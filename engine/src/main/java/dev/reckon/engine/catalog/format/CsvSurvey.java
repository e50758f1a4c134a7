package dev.reckon.engine.catalog.format;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.core.JsonProcessingException;
import dev.reckon.engine.catalog.Column;
import dev.reckon.engine.catalog.Names;
import dev.reckon.engine.embedded.DuckDbText;
import dev.reckon.engine.embedded.EmbeddedDuckDb;
import dev.reckon.engine.error.ReckonException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.Serializable;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.concurrent.CancellationException;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;

/**
 * One pass over a CSV file: its header, whether its rows are well formed, and how its columns are written. Its fields are
 * stored as JSON, for as long as the file stays the same.
 */
@JsonAutoDetect(fieldVisibility = Visibility.ANY, isGetterVisibility = Visibility.NONE)
public final class CsvSurvey implements Serializable {
    private static final long serialVersionUID = 1;

    private static final int START_CHARACTERS = 1 << 18;

    /** Past this row, a plainly written file with declared types is checked by DuckDB, which is much quicker. */
    private static final int FIRST_ROWS = 2_000;

    private static final Pattern TOTAL = Pattern.compile("(?i)\\s*(grand )?(totals?|sum):?\\s*");

    private final String file;
    private final CsvHeader header;

    @JsonIgnore
    private final List<String> names;

    private final boolean declared;
    private @Nullable ColumnSurvey[] columns;
    private boolean[] filled;
    /** The label of the last row, if that looks like a total. */
    private @Nullable String total;

    private boolean blankRows;
    private boolean sawEveryRow;

    @JsonCreator
    private CsvSurvey(
            @JsonProperty("file") String file,
            @JsonProperty("header") CsvHeader header,
            @JsonProperty("declared") boolean declared) {
        this.file = file;
        this.header = header;
        this.names = header.uniqueNames();
        this.declared = declared;
        this.columns = new ColumnSurvey[names.size()];
        this.filled = new boolean[names.size()];
    }

    private CsvSurvey(String file, CsvHeader header, Optional<List<Column>> declaration) {
        this(file, header, declaration.isPresent());
        if (declaration.isPresent()) {
            declaration.get().forEach(column -> columns[placeOf(column)] = new ColumnSurvey(column.name(), column));
        } else {
            for (int i = 0; i < columns.length; i++) {
                columns[i] = new ColumnSurvey(names.get(i), null);
            }
        }
    }

    /** Surveys a file, unless it is blank. Messages on its cells call it {@code shownAs}. */
    public static Optional<CsvSurvey> of(
            Path file, String shownAs, Optional<List<Column>> declared, EmbeddedDuckDb duckDb) {
        try {
            List<String> wanted =
                    declared.orElse(List.of()).stream().map(Column::name).toList();
            Optional<CsvHeader> header = CsvHeader.find(start(file), wanted);
            if (header.isEmpty()) {
                return Optional.empty();
            }
            // With no byte order mark, UTF-16 passes for UTF-8 with a zero beside each letter.
            if (header.get().names().stream().anyMatch(name -> name.contains("\0"))) {
                throw new CharacterCodingException();
            }
            CsvSurvey survey = new CsvSurvey(shownAs, header.get(), declared);
            survey.readRows(file, duckDb);
            return Optional.of(survey);
        } catch (IOException e) {
            throw ReckonException.ofFile(file, e);
        }
    }

    /** What was seen of each of the table's columns, by {@link Names#key}, in the file's order. */
    Map<String, ColumnSurvey> columns() {
        Map<String, ColumnSurvey> byKey = new LinkedHashMap<>();
        for (int i = 0; i < columns.length; i++) {
            // A separator at the end of each row makes a column with no name and no values.
            ColumnSurvey column = columns[i];
            if (column != null && (filled[i] || !header.names().get(i).isEmpty())) {
                byKey.put(Names.key(names.get(i)), column);
            }
        }
        return byKey;
    }

    /** How to read this file, given what all of the table's files show of its columns. */
    Reading reading(Map<String, ColumnSurvey> table) {
        List<String> types = new ArrayList<>();
        StringJoiner cells = new StringJoiner(", ");
        Map<String, String> values = new LinkedHashMap<>();
        for (int i = 0; i < names.size(); i++) {
            String cell = cell(i);
            ColumnSurvey column = table.get(Names.key(names.get(i)));
            String type = "VARCHAR";
            if (column != null) {
                Optional<String> conversion = column.conversion(cell, blankRows || header.spaced());
                values.put(column.column().name(), conversion.orElse(header.spaced() ? withoutSpace(cell) : cell));
                type = conversion.isPresent() ? type : column.column().type().toString();
            }
            types.add(type);
            cells.add(cell);
        }
        String options = options(types);
        return blankRows
                ? new Reading(
                        "read_csv",
                        options + ", null_padding = true, parallel = false",
                        values,
                        " WHERE " + Padding.isNotAllInSql("concat(" + cells + ")"))
                : new Reading("read_csv", options, values, "");
    }

    boolean hasSemicolons() {
        return header.separator() == ';';
    }

    /** What suggests that some rows of an undeclared file are not data. */
    Stream<String> warnings() {
        Stream.Builder<String> warnings = Stream.builder();
        if (total != null) {
            warnings.add(file + ": The last row, '" + total + "', looks like a total, but is read as data");
        }
        if (IntStream.range(1, names.size())
                .anyMatch(i -> filled[i] && header.names().get(i).isEmpty())) {
            warnings.add("%s, row %d: The header leaves columns without a name. Only one row is read as the header."
                    .formatted(file, header.rowsAbove() + 1));
        }
        return declared ? Stream.empty() : warnings.build();
    }

    private static String withoutSpace(String cell) {
        return "CASE WHEN %1$s <> ' ' THEN regexp_replace(%1$s, '^ ', '') END".formatted(cell);
    }

    private int placeOf(Column column) {
        return Names.find(column.name(), names)
                .map(names::indexOf)
                .orElseThrow(() -> error(
                        header.rowsAbove() + 1,
                        "The header has no column '" + column.name() + "', which schema.sql declares"));
    }

    private void readRows(Path path, EmbeddedDuckDb duckDb) throws IOException {
        try (CsvRows rows = new CsvRows(open(path), header.separator(), header.spaced())) {
            try {
                List<@Nullable String> lastRow = List.of();
                while (rows.next()) {
                    if (Thread.currentThread().isInterrupted()) {
                        throw new CancellationException("reading was interrupted");
                    }
                    if (declared && rows.number() == FIRST_ROWS && isPlainThroughout(path, duckDb)) {
                        return;
                    }
                    if (rows.number() > header.rowsAbove() + 1 && see(rows.cells(), rows.number())) {
                        lastRow = rows.cells();
                    }
                }
                sawEveryRow = true;
                total = lastRow.stream()
                        .filter(cell -> !CsvRows.isBlank(cell))
                        .findFirst()
                        .filter(TOTAL.asMatchPredicate())
                        .orElse(null);
            } catch (JsonProcessingException e) {
                throw error(rows.number(), "A quote is not closed, or a quote inside quotes is not doubled");
            }
        }
    }

    private boolean isPlainThroughout(Path path, EmbeddedDuckDb duckDb) {
        StringJoiner odd = new StringJoiner(" OR ").add("false");
        for (int i = 0; i < columns.length; i++) {
            ColumnSurvey column = columns[i];
            if (column != null) {
                if (blankRows || !column.isPlain()) {
                    return false;
                }
                odd.add(column.oddCellTest(cell(i)));
            }
        }
        String sql = "SELECT 1 FROM read_csv(%s, hive_partitioning = false%s) WHERE %s LIMIT 1"
                .formatted(DuckDbText.fileToRead(path), options(Collections.nCopies(names.size(), "VARCHAR")), odd);
        try {
            return duckDb.query(sql, _ -> true).isEmpty();
        } catch (ReckonException malformedOrUntidy) {
            return false;
        }
    }

    private String options(List<String> types) {
        // Where every row has been surveyed, DuckDB may be lenient, as it must be to take mixed line ends.
        return (", auto_detect = false, header = true, skip = %d, delim = %s, quote = '\"', escape = '\"',"
                        + " allow_quoted_nulls = false, strict_mode = %b, columns = {%s}")
                .formatted(
                        header.rowsAbove(),
                        DuckDbText.literal(String.valueOf(header.separator())),
                        !sawEveryRow,
                        IntStream.range(0, types.size())
                                .mapToObj(i -> cell(i) + ": '" + types.get(i) + "'")
                                .collect(Collectors.joining(", ")));
    }

    /** Cells go by position, which no partition folder is likely to be named. */
    private static String cell(int position) {
        return "\"#" + position + "\"";
    }

    /** Says whether the row is data. */
    private boolean see(List<@Nullable String> row, int number) {
        if (row.size() == 1 && row.getFirst() == null) {
            // DuckDB skips an empty line by itself, but this one may have been trimmed.
            blankRows |= header.spaced();
            return false;
        }
        // A row of bare separators is a row of NULLs in a database's export, and no row at all in a spreadsheet.
        boolean spreadsheet = !declared && columns.length > 2;
        if ((spreadsheet || row.size() < columns.length) && CsvRows.isBlank(row)) {
            blankRows = true;
            return false;
        }
        if (row.size() != columns.length) {
            throw error(number, "The row has %d cells but the header has %d".formatted(row.size(), columns.length));
        }
        for (int i = 0; i < columns.length; i++) {
            String cell = row.get(i);
            ColumnSurvey column = columns[i];
            if (cell != null && column != null) {
                filled[i] = true;
                column.see(cell, file, number);
            }
        }
        return true;
    }

    private ReckonException error(int row, String cause) {
        return new ReckonException(file + ", row " + row + ": " + cause);
    }

    private static String start(Path file) throws IOException {
        try (Reader reader = open(file)) {
            char[] start = new char[(int) Math.min(START_CHARACTERS, Files.size(file))];
            return new String(start, 0, IOUtils.read(reader, start));
        }
    }

    private static Reader open(Path file) throws IOException {
        InputStream bytes = Files.newInputStream(file);
        return new InputStreamReader(
                BOMInputStream.builder().setInputStream(bytes).get(), StandardCharsets.UTF_8.newDecoder());
    }
}
