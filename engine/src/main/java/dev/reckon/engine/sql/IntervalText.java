package dev.reckon.engine.sql;

import dev.reckon.engine.catalog.Names;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.avatica.util.TimeUnit;
import org.jspecify.annotations.Nullable;

/** PostgreSQL's intervals, such as {@code '1 day 2 hours'}, as the standard writes them. */
record IntervalText(String count, TimeUnit unit) {
    private static final Pattern PART =
            Pattern.compile("\\G *([-+]?\\d{1,12}(?:\\.\\d{1,6})?) *([a-z]+?)s?(?![a-z]) *");
    private static final List<TimeUnit> OF_MONTHS = List.of(TimeUnit.YEAR, TimeUnit.MONTH);
    private static final List<TimeUnit> OF_MILLISECONDS =
            List.of(TimeUnit.DAY, TimeUnit.HOUR, TimeUnit.MINUTE, TimeUnit.SECOND);

    /** The interval in its largest whole unit, if the text has only whole months or only whole milliseconds. */
    static Optional<IntervalText> of(String text) {
        Map<Boolean, BigDecimal> totals = new HashMap<>();
        int end = 0;
        for (Matcher part = PART.matcher(Names.key(text)); part.find(); end = part.end()) {
            TimeUnit unit = unitNamed(part.group(2));
            if (unit == null) {
                return Optional.empty();
            }
            totals.merge(unit.yearMonth, new BigDecimal(part.group(1)).multiply(unit.multiplier), BigDecimal::add);
        }
        if (end < text.length() || totals.size() != 1) {
            return Optional.empty();
        }
        BigDecimal total = totals.values().iterator().next();
        if (total.stripTrailingZeros().scale() > 0) {
            return Optional.empty();
        }
        return (totals.containsKey(true) ? OF_MONTHS : OF_MILLISECONDS)
                .stream()
                        .filter(unit -> unit == TimeUnit.SECOND
                                || total.remainder(unit.multiplier).signum() == 0)
                        .findFirst()
                        .map(unit -> new IntervalText(
                                total.divide(unit.multiplier)
                                        .stripTrailingZeros()
                                        .toPlainString(),
                                unit));
    }

    @Override
    public String toString() {
        return "'" + count + "' " + unit;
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
