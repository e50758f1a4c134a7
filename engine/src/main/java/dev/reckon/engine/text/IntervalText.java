package dev.reckon.engine.text;

import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.avatica.util.TimeUnit;
import org.apache.calcite.sql.SqlIntervalLiteral;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** PostgreSQL's intervals, such as {@code '1 day 2 hours'} or {@code '01:30'}, as the standard writes them. */
public record IntervalText(String count, TimeUnit unit) {
    private static final Pattern PART =
            Pattern.compile("\\G *([-+]?) *(\\d{1,12}(?:\\.\\d{1,6})?) *([a-z]+?)s?(?![a-z]) *");
    private static final Pattern CLOCK = Pattern.compile("([-+]?)(\\d+):(\\d\\d)(?::(\\d\\d(?:\\.\\d+)?))? *$");
    private static final List<TimeUnit> OF_MONTHS = List.of(TimeUnit.YEAR, TimeUnit.MONTH);
    private static final List<TimeUnit> OF_MILLISECONDS =
            List.of(TimeUnit.DAY, TimeUnit.HOUR, TimeUnit.MINUTE, TimeUnit.SECOND);

    /** The interval in its largest whole unit, if the text has only whole months or only whole milliseconds. */
    public static Optional<IntervalText> of(String text) {
        List<IntervalText> parts = parts(text);
        return parts.size() == 1 ? Optional.of(parts.getFirst()) : Optional.empty();
    }

    /** The months of a text and then its shorter units, as far as it has each; nothing if it is no interval. */
    public static List<IntervalText> parts(String written) {
        String text = inWords(written.toLowerCase(Locale.ROOT));
        Map<Boolean, BigDecimal> totals = new TreeMap<>(Comparator.reverseOrder());
        int end = 0;
        for (Matcher part = PART.matcher(text); part.find(); end = part.end()) {
            TimeUnit unit = unitNamed(part.group(3));
            if (unit == null) {
                return List.of();
            }
            BigDecimal count = new BigDecimal(part.group(1) + part.group(2));
            totals.merge(unit.yearMonth, count.multiply(unit.multiplier), BigDecimal::add);
        }
        if (end < text.length()
                || totals.values().stream()
                        .anyMatch(total -> total.stripTrailingZeros().scale() > 0)) {
            return List.of();
        }
        return totals.entrySet().stream()
                .map(total -> inLargest(total.getKey() ? OF_MONTHS : OF_MILLISECONDS, total.getValue()))
                .toList();
    }

    /** Its months, or its milliseconds. */
    public BigDecimal length() {
        return new BigDecimal(count).multiply(unit.multiplier);
    }

    /** As a literal. */
    public SqlIntervalLiteral at(SqlParserPos place) {
        return SqlLiteral.createInterval(1, count, new SqlIntervalQualifier(unit, null, place), place);
    }

    @Override
    public String toString() {
        return "'" + count + "' " + unit;
    }

    /** A bare number counts seconds. */
    private static String inWords(String text) {
        return text.matches("\\d+")
                ? text + "s"
                : CLOCK.matcher(text).replaceFirst(clock -> "$1$2h $1$3min" + (clock.group(4) == null ? "" : " $1$4s"));
    }

    private static IntervalText inLargest(List<TimeUnit> units, BigDecimal total) {
        TimeUnit unit = units.stream()
                .filter(each -> total.remainder(each.multiplier).signum() == 0)
                .findFirst()
                .orElse(units.getLast());
        return new IntervalText(
                total.divide(unit.multiplier).stripTrailingZeros().toPlainString(), unit);
    }

    private static @Nullable TimeUnit unitNamed(String word) {
        return switch (word) {
            case "year", "yr", "y" -> TimeUnit.YEAR;
            case "quarter" -> TimeUnit.QUARTER;
            case "month", "mon" -> TimeUnit.MONTH;
            case "week", "w" -> TimeUnit.WEEK;
            case "day", "d" -> TimeUnit.DAY;
            case "hour", "hr", "h" -> TimeUnit.HOUR;
            case "minute", "min" -> TimeUnit.MINUTE;
            case "second", "sec", "s" -> TimeUnit.SECOND;
            case "millisecond" -> TimeUnit.MILLISECOND;
            default -> null;
        };
    }
}
