package dev.reckon.engine.catalog.format;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.reckon.engine.catalog.Column;
import dev.reckon.engine.catalog.ColumnType;
import dev.reckon.engine.embedded.DuckDbText;
import dev.reckon.engine.error.ReckonException;
import java.io.Serializable;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/** What the cells of one CSV column show of how it is written. */
@JsonAutoDetect(fieldVisibility = Visibility.ANY, isGetterVisibility = Visibility.NONE)
final class ColumnSurvey implements Serializable {
    private static final long serialVersionUID = 1;

    /** What exporters write for a missing value. In a column of text they are text. */
    private static final List<String> MISSING = List.of("", "NA", "N/A", "#N/A", "NULL", "\\N");

    private static final int CELLS_COUNTED = 100;
    private static final Pattern WITH_UNIT = Pattern.compile("-?(\\p{Sc} ?[\\d.,]+|[\\d.,]+\\h?[\\p{Sc}%])");
    private static final Pattern LIKE_A_DATE =
            Pattern.compile("(\\d\\d?/\\d\\d?/|\\d\\d\\.\\d\\d\\.)\\d\\d(\\d\\d)?( .*)?");

    private record Cell(String file, int row, String text) implements Serializable {
        String describe(String column, String cause) {
            return "%s, row %d: '%s' in column %s %s".formatted(file, row, text, column, cause);
        }

        ReckonException error(String column, String cause) {
            return new ReckonException(describe(column, cause));
        }
    }

    private final String name;
    private final @Nullable Column declared;
    private EnumSet<Spelling> fitting = EnumSet.allOf(Spelling.class);
    private @Nullable Cell example;
    private @Nullable Cell misfit;
    private int cellsCounted;
    private int numbersCounted;
    private int datesCounted;
    private @Nullable Cell grouped;
    private boolean sawComma;
    private boolean timeOfDay;
    private boolean untidy;
    private boolean oddlyPadded;
    private boolean sawShortInteger;

    @JsonCreator
    ColumnSurvey(@JsonProperty("name") String name, @JsonProperty("declared") @Nullable Column declared) {
        this.name = name;
        this.declared = declared;
        fitting.removeIf(
                spelling -> declared == null ? spelling.needsDeclaration() : !spelling.serves(declared.type()));
    }

    void see(String text, String file, int row) {
        if (cellsCounted < CELLS_COUNTED && !Padding.isAll(text)) {
            cellsCounted++;
            numbersCounted +=
                    Spelling.NUMBER.fits(text) || WITH_UNIT.matcher(text).matches() ? 1 : 0;
            datesCounted += LIKE_A_DATE.matcher(text).matches() ? 1 : 0;
        }
        if (fitting.isEmpty()) {
            return;
        }
        // All short integers fit the same spellings, and most cells are such.
        boolean shortInteger = isShortInteger(text);
        if (shortInteger && sawShortInteger) {
            return;
        }
        sawShortInteger |= shortInteger;
        String bare = Padding.strip(text);
        oddlyPadded |= bare.length() != text.length() && Padding.isMoreThanSpaces(text);
        if (bare.length() <= 4 && MISSING.contains(bare.toUpperCase(Locale.ROOT))) {
            untidy = true;
            return;
        }
        untidy |= bare.length() != text.length();
        sawComma |= bare.indexOf(',') >= 0;
        timeOfDay |= bare.indexOf(':') >= 0;
        fitting.removeIf(spelling -> !spelling.fits(bare) || isFractionForInteger(spelling, bare));
        if (example == null || (bare.indexOf(',') >= 0 && example.text().indexOf(',') < 0)) {
            example = new Cell(file, row, bare);
        }
        if (grouped == null && fitting.contains(Spelling.DECIMAL_COMMA) && bare.indexOf('.') >= 0) {
            grouped = new Cell(file, row, bare);
        }
        if (fitting.isEmpty()) {
            misfit = new Cell(file, row, bare);
        }
    }

    void merge(ColumnSurvey other) {
        fitting.retainAll(other.fitting);
        example = example == null ? other.example : example;
        misfit = misfit == null ? other.misfit : misfit;
        grouped = grouped == null ? other.grouped : grouped;
        sawComma |= other.sawComma;
        timeOfDay |= other.timeOfDay;
        untidy |= other.untidy;
        oddlyPadded |= other.oddlyPadded;
    }

    /** Reads {@code 1.200} and {@code 1,200} with the decimal mark that the table's other columns prove, if they agree. */
    static void settleDecimalMark(Collection<ColumnSurvey> table) {
        boolean comma = table.stream().anyMatch(ColumnSurvey::provesDecimalComma);
        boolean point = table.stream().anyMatch(ColumnSurvey::provesDecimalPoint);
        for (ColumnSurvey column : table) {
            if (comma && !point && column.grouped != null && column.fitting.contains(Spelling.DECIMAL_COMMA)) {
                column.fitting.retainAll(Set.of(Spelling.DECIMAL_COMMA));
            } else if (comma != point && column.isBetweenCommas()) {
                column.fitting.remove(comma ? Spelling.THOUSANDS_COMMAS : Spelling.DECIMAL_COMMA);
            }
        }
    }

    /** Spaces between thousands go with either mark. */
    private boolean provesDecimalComma() {
        return fitting.equals(Set.of(Spelling.DECIMAL_COMMA)) && (sawComma || grouped != null);
    }

    private boolean provesDecimalPoint() {
        return fitting.contains(Spelling.THOUSANDS_COMMAS) && !fitting.contains(Spelling.DECIMAL_COMMA);
    }

    private boolean isBetweenCommas() {
        return fitting.equals(Set.of(Spelling.THOUSANDS_COMMAS, Spelling.DECIMAL_COMMA));
    }

    /** Where semicolons separate cells, a point may well separate thousands. */
    Optional<String> warningOfPoints() {
        return grouped != null && fitting.contains(Spelling.DECIMAL_COMMA) && fitting.size() > 1
                ? Optional.of(grouped.describe(
                        name, "is read with a decimal point. If that separates thousands, save the file without it"))
                : Optional.empty();
    }

    /** The column, with its declared type or the one that its cells show. */
    Column column() {
        return declared != null
                ? declared
                : new Column(
                        name,
                        spelling().map(spelling -> spelling.type(timeOfDay)).orElse(ColumnType.of(SqlTypeName.VARCHAR)),
                        false);
    }

    /** Whether DuckDB can read the cells seen so far in their declared type. */
    boolean isPlain() {
        return !untidy
                && misfit == null
                && fitting.stream().findFirst().map(Spelling::isNative).orElse(true);
    }

    /** DuckDB's SQL for whether a cell, read as text, would be refused in that type, or might be misread. */
    String oddCellTest(String cell) {
        ColumnType type = column().type();
        String refused = "(%1$s IS NOT NULL AND TRY_CAST(%1$s AS %2$s) IS NULL)";
        String test = switch (type.name()) {
            case VARCHAR -> "false";
            case TINYINT, SMALLINT, INTEGER, BIGINT -> refused + " OR contains(%1$s, '.') OR %1$s LIKE '%%_-%%'";
            // The patterns only spare most cells the regular expression.
            case DATE, TIMESTAMP ->
                refused + " OR (%1$s NOT LIKE '____-__-__' AND %1$s NOT LIKE '____-__-_____:__:__'"
                        + " AND NOT regexp_full_match(%1$s, '\\d{4}[-/]\\d\\d?[-/]\\d\\d?([ T][\\d:.]+)?'))";
            default -> refused;
        };
        return test.formatted(cell, type);
    }

    /** Says so if a column of mostly numbers or dates is text, and so sorts and compares as text. */
    Optional<String> warning() {
        if (declared != null || misfit == null || 2 * Math.max(numbersCounted, datesCounted) <= cellsCounted) {
            return Optional.empty();
        }
        return Optional.of(misfit.describe(
                name,
                (numbersCounted > datesCounted ? "is not a plain number" : "is not a date with a year of four digits")
                        + ", so the column is read as text"));
    }

    /** DuckDB's SQL for the value of a cell that was read as text, or nothing if it can be read in its own type. */
    Optional<String> conversion(String cell, boolean spaced) {
        Optional<Spelling> spelling = spelling();
        ColumnType type = column().type();
        if (type.name() == SqlTypeName.VARCHAR
                || type.name() == SqlTypeName.VARBINARY
                || (!untidy && !spaced && spelling.map(Spelling::isNative).orElse(true))) {
            return Optional.empty();
        }
        String bare = Padding.stripInSql(cell, oddlyPadded);
        // DuckDB turns a long IN into a join, which does not keep the order of the rows.
        return Optional.of(
                "CAST(CASE WHEN %1$s IS NOT NULL AND list_position([%2$s], upper(%1$s)) IS NULL THEN %3$s END AS %4$s)"
                        .formatted(
                                bare,
                                MISSING.stream().map(DuckDbText::literal).collect(joining(", ")),
                                spelling.map(known -> known.castable(bare)).orElse(bare),
                                type));
    }

    private Optional<Spelling> spelling() {
        if (misfit != null
                && declared != null
                && isMisreadWhenOdd(declared.type().name())) {
            throw misfit.error(name, "is not a value of type " + declared.type());
        }
        Cell cell = example;
        if (cell == null || fitting.isEmpty()) {
            return Optional.empty();
        }
        Spelling first = fitting.iterator().next();
        if (first.rival().filter(fitting::contains).isPresent()) {
            throw cell.error(
                    name,
                    (first != Spelling.THOUSANDS_COMMAS
                                    ? "may have the day or the month first. Write dates as 2024-12-31"
                                    : "may have a thousands comma or a decimal comma. Write numbers as 1234.5")
                            + ", or declare the column VARCHAR in schema.sql.");
        }
        return Optional.of(first);
    }

    /** Left to itself, DuckDB would round 1.5 into an integer, and take 31/01/24 for a day of the year 31. */
    private static boolean isMisreadWhenOdd(SqlTypeName type) {
        return SqlTypeName.NUMERIC_TYPES.contains(type) || type == SqlTypeName.DATE || type == SqlTypeName.TIMESTAMP;
    }

    private boolean isFractionForInteger(Spelling spelling, String cell) {
        return declared != null
                && !spelling.isNative()
                && SqlTypeName.INT_TYPES.contains(declared.type().name())
                && cell.indexOf(spelling == Spelling.DECIMAL_COMMA ? ',' : '.') >= 0;
    }

    private static boolean isShortInteger(String text) {
        int length = text.length();
        if (length == 0 || length > 18 || (length > 1 && text.charAt(0) == '0')) {
            return false;
        }
        for (int i = 0; i < length; i++) {
            if (text.charAt(i) < '0' || text.charAt(i) > '9') {
                return false;
            }
        }
        return true;
    }
}
