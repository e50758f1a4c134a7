package dev.reckon.engine.catalog.format;

import com.google.common.primitives.Longs;
import dev.reckon.engine.catalog.ColumnType;
import java.time.YearMonth;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.sql.type.SqlTypeName;

/** A way in which a CSV column's cells are written. A column takes the first that fits every one of its cells. */
enum Spelling {
    BOOLEAN(SqlTypeName.BOOLEAN, regex("(?i)true|false"), "%s"),
    INTEGER(SqlTypeName.BIGINT, regex("-?(0|[1-9]\\d*)").and(cell -> Longs.tryParse(cell) != null), "%s"),
    HUGE_INTEGER(SqlTypeName.DECIMAL, regex("-?(0|[1-9]\\d{0,37})"), "%s"),
    NUMBER(
            SqlTypeName.DOUBLE,
            regex("(?i)[-+]?((0|[1-9]\\d*)(\\.\\d*)?|\\.\\d+)(e[-+]?\\d+)?|[-+]?(nan|inf|infinity)")
                    // A sign before a long run of digits is a telephone number.
                    .and(regex("\\+\\d{7,}|\\d{39,}").negate()),
            "%s"),
    THOUSANDS_COMMAS(
            SqlTypeName.DOUBLE, regex("-?(0|[1-9]\\d*|[1-9]\\d{0,2}(,\\d{3})+)(\\.\\d+)?"), "replace(%s, ',', '')"),
    /** It comes first of the two, so that a point means the same after either minus sign. */
    APOSTROPHES(
            SqlTypeName.DOUBLE,
            regex("[-\u2212]?(0|[1-9]\\d{0,17}|[1-9]\\d{0,2}(['\u2019]\\d{3})+)(\\.\\d+)?"),
            "translate(%s, '\u2212''\u2019', '-')"),
    DECIMAL_COMMA(
            SqlTypeName.DOUBLE,
            regex("[-\u2212]?(0|[1-9]\\d*|[1-9]\\d{0,2}([.\u00a0\u202f]\\d{3})+)(,\\d+)?"),
            "translate(%s, ',\u2212.\u00a0\u202f', '.-')"),
    /** Codes such as 007 stay text unless the schema says that they are numbers. */
    DECLARED_INTEGER(SqlTypeName.BIGINT, regex("[-+]?\\d+(\\.0*)?"), "%s"),
    DECLARED_NUMBER(SqlTypeName.DOUBLE, regex("(?i)[-+]?(\\d+\\.?\\d*|\\.\\d+)(e[-+]?\\d+)?"), "%s"),
    TIME(SqlTypeName.TIME, regex(Patterns.TIME), "%s"),
    YEAR_FIRST(SqlTypeName.DATE, date("(?<y>\\d{4})[-/](?<m>\\d\\d?)[-/](?<d>\\d\\d?)"), "%s"),
    YEAR_FIRST_WITH_DOTS(
            SqlTypeName.DATE,
            date("(?<y>\\d{4})\\.(?<m>\\d\\d)\\.(?<d>\\d\\d)"),
            "regexp_replace(%s, '^(\\d+).(\\d+).', '\\1-\\2-')"),
    YEAR_FIRST_WITH_ZONE(
            SqlTypeName.DATE,
            date("(?<y>\\d{4})-(?<m>\\d\\d)-(?<d>\\d\\d)(?:[ T]" + Patterns.TIME
                    + "(?:Z| UTC|[-+]\\d\\d(?::?\\d\\d)?))?"),
            "CAST(%s AS TIMESTAMPTZ)"),
    /** What databases export. Cast to a timestamp with no zone, these would lose their offsets. */
    DECLARED_MOMENT(
            SqlTypeName.DATE,
            date("(?<y>\\d{4})[-/](?<m>\\d\\d?)[-/](?<d>\\d\\d?)(?:[ T]" + Patterns.TIME
                            + "(?:Z| UTC| ?[-+]\\d\\d(?::?\\d\\d){0,2}))?")
                    .or(regex("(?i)-?infinity|(-\\d{4,}|\\d{5,})-\\d\\d-\\d\\d.*|\\d{4}-.* \\(BC\\).*")),
            "CAST(replace(replace(%s, ' +', '+'), ' -', '-') AS TIMESTAMPTZ)"),
    DAY_FIRST(
            SqlTypeName.DATE,
            date("(?<d>\\d\\d?)[-/.](?<m>\\d\\d?)[-/.](?<y>\\d{4})"),
            "regexp_replace(%s, '^(\\d+).(\\d+).(\\d+)', '\\3-\\2-\\1')"),
    MONTH_FIRST(
            SqlTypeName.DATE,
            date("(?<m>\\d\\d?)[-/](?<d>\\d\\d?)[-/](?<y>\\d{4})"),
            "regexp_replace(%s, '^(\\d+).(\\d+).(\\d+)', '\\3-\\1-\\2')"),
    DAY_FIRST_IN_12_HOURS(
            SqlTypeName.DATE,
            date("(?<d>\\d\\d?)/(?<m>\\d\\d?)/(?<y>\\d{4})" + Patterns.IN_12_HOURS),
            Patterns.from12Hours("%%d/%%m/%%Y")),
    MONTH_FIRST_IN_12_HOURS(
            SqlTypeName.DATE,
            date("(?<m>\\d\\d?)/(?<d>\\d\\d?)/(?<y>\\d{4})" + Patterns.IN_12_HOURS),
            Patterns.from12Hours("%%m/%%d/%%Y")),
    MONTH_NAME(
            SqlTypeName.DATE,
            date("(?<d>\\d\\d?)[- ](?<m>(?i:" + String.join("|", Patterns.MONTHS) + "))[- ](?<y>\\d{4})"),
            "strptime(replace(%s, '-', ' '), ['%%d %%b %%Y', '%%d %%b %%Y %%H:%%M', '%%d %%b %%Y %%H:%%M:%%S',"
                    + " '%%d %%b %%Y %%H:%%M:%%S.%%f'])");

    private final SqlTypeName type;

    @SuppressWarnings("ImmutableEnumChecker") // Each test is a pure function.
    private final Predicate<String> test;

    private final String castable;

    Spelling(SqlTypeName type, Predicate<String> test, String castable) {
        this.type = type;
        this.test = test;
        this.castable = castable;
    }

    boolean fits(String cell) {
        return test.test(cell);
    }

    /** The type of an undeclared column that is written this way. */
    ColumnType type(boolean withTimeOfDay) {
        return switch (type) {
            case DECIMAL -> ColumnType.decimal(ColumnType.MAX_DECIMAL_DIGITS, 0);
            case DATE -> ColumnType.of(withTimeOfDay ? SqlTypeName.TIMESTAMP : SqlTypeName.DATE);
            default -> ColumnType.of(type);
        };
    }

    boolean needsDeclaration() {
        return this == DECLARED_INTEGER || this == DECLARED_NUMBER || this == DECLARED_MOMENT;
    }

    /** Whether a column that is declared with this type may be written this way. */
    boolean serves(ColumnType declared) {
        return switch (declared.name()) {
            case TINYINT, SMALLINT, INTEGER, BIGINT ->
                type == SqlTypeName.BIGINT || this == THOUSANDS_COMMAS || this == DECIMAL_COMMA || this == APOSTROPHES;
            case DECIMAL, REAL, DOUBLE -> type == SqlTypeName.DOUBLE;
            case TIMESTAMP -> type == SqlTypeName.DATE;
            default -> type == declared.name();
        };
    }

    /** The spelling that reads some of the same cells as other values. */
    Optional<Spelling> rival() {
        return switch (this) {
            case THOUSANDS_COMMAS -> Optional.of(DECIMAL_COMMA);
            case DAY_FIRST -> Optional.of(MONTH_FIRST);
            case DAY_FIRST_IN_12_HOURS -> Optional.of(MONTH_FIRST_IN_12_HOURS);
            default -> Optional.empty();
        };
    }

    /** Whether DuckDB's reader takes such cells as they are. */
    boolean isNative() {
        return castable.equals("%s");
    }

    /** DuckDB's SQL that turns such a cell into something that it can cast. */
    String castable(String cell) {
        return castable.formatted(cell);
    }

    private static Predicate<String> regex(String regex) {
        return Pattern.compile(regex).asMatchPredicate();
    }

    private static Predicate<String> date(String regex) {
        Pattern pattern = Pattern.compile(regex + "(?:[ T]" + Patterns.TIME + ")?");
        return cell -> {
            Matcher date = pattern.matcher(cell);
            if (!date.matches()) {
                return false;
            }
            String written = date.group("m").toLowerCase(Locale.ROOT);
            int month = written.length() == 3 ? Patterns.MONTHS.indexOf(written) + 1 : Integer.parseInt(written);
            return month >= 1
                    && month <= 12
                    && YearMonth.of(Integer.parseInt(date.group("y")), month)
                            .isValidDay(Integer.parseInt(date.group("d")));
        };
    }

    private static final class Patterns {
        static final String TIME = "(?:[01]?\\d|2[0-3]):[0-5]\\d(?::[0-5]\\d(?:\\.\\d{1,9})?)?";
        static final List<String> MONTHS =
                List.of("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec");
        static final String IN_12_HOURS = "(?: (?:0?[1-9]|1[0-2]):[0-5]\\d(?::[0-5]\\d)? (?i:[AP]M)|$)$";

        static String from12Hours(String date) {
            return "strptime(%s, ['" + date + "', '" + date + " %%I:%%M %%p', '" + date + " %%I:%%M:%%S %%p'])";
        }
    }
}
