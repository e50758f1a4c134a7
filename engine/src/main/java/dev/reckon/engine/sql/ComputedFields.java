package dev.reckon.engine.sql;

import com.google.common.base.Splitter;
import dev.reckon.engine.embedded.DuckDbText;
import dev.reckon.engine.text.TimeFormats;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The fields of {@code to_char} that {@code strftime} lacks. A format that has some is written piece by piece. */
final class ComputedFields {
    private static final String MILLISECONDS = "extract(MILLISECOND FROM CAST($1 AS TIMESTAMP)) % 1000";
    private static final String MICROSECONDS = "extract(MICROSECOND FROM CAST($1 AS TIMESTAMP)) % 1000000";

    private static final Map<String, String> TEMPLATES = Map.ofEntries(
            Map.entry("Q", "CAST(extract(QUARTER FROM $1) AS VARCHAR)"),
            Map.entry("Month", "rpad(monthname($1), 9)"),
            Map.entry("MONTH", "upper(rpad(monthname($1), 9))"),
            Map.entry("month", "lower(rpad(monthname($1), 9))"),
            Map.entry("MON", "upper(to_char($1, 'Mon'))"),
            Map.entry("mon", "lower(to_char($1, 'Mon'))"),
            Map.entry("WW", digits("(extract(DOY FROM $1) + 6) / 7", 2)),
            Map.entry("Day", "rpad(dayname($1), 9)"),
            Map.entry("DAY", "upper(rpad(dayname($1), 9))"),
            Map.entry("day", "lower(rpad(dayname($1), 9))"),
            Map.entry("DY", "upper(to_char($1, 'Dy'))"),
            Map.entry("dy", "lower(to_char($1, 'Dy'))"),
            Map.entry("D", "CAST(extract(DOW FROM $1) + 1 AS VARCHAR)"),
            Map.entry("HH", "to_char($1, 'HH12')"),
            Map.entry("PM", "to_char($1, 'AM')"),
            Map.entry("am", "lower(to_char($1, 'AM'))"),
            Map.entry("pm", "lower(to_char($1, 'AM'))"),
            Map.entry("MS", digits(MILLISECONDS, 3)),
            Map.entry("US", digits(MICROSECONDS, 6)));

    /** Quoted text, or else the longest field that starts here, or else one character. */
    private static final Pattern PART = Pattern.compile(
            Stream.concat(TEMPLATES.keySet().stream(), Splitter.on(' ').splitToStream(TimeFormats.POSTGRES_FIELDS))
                    .sorted(Comparator.comparing(String::length).reversed())
                    .collect(Collectors.joining("|", "\"[^\"]*\"|", "|.")),
            Pattern.DOTALL);

    private ComputedFields() {}

    /** A template for {@link Macros}, if a format has some of these fields and no others that engines lack. */
    static @Nullable String template(String format) {
        if (TimeFormats.toStrftime(format).isPresent()) {
            return null;
        }
        List<String> pieces = new ArrayList<>();
        int end = 0;
        for (Matcher part = PART.matcher(format); part.find(); ) {
            if (TEMPLATES.containsKey(part.group())) {
                if (!addPlain(format.substring(end, part.start()), pieces)) {
                    return null;
                }
                pieces.add(TEMPLATES.get(part.group()));
                end = part.end();
            }
        }
        return addPlain(format.substring(end), pieces) ? String.join(" || ", pieces) : null;
    }

    /** Says whether every engine knows this part of a format. */
    private static boolean addPlain(String format, List<String> pieces) {
        if (!format.isEmpty()) {
            pieces.add("to_char($1, " + DuckDbText.literal(format) + ")");
        }
        return TimeFormats.toStrftime(format).isPresent();
    }

    private static String digits(String number, int count) {
        return "lpad(CAST(" + number + " AS VARCHAR), " + count + ", '0')";
    }
}
