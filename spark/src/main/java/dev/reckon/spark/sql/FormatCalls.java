package dev.reckon.spark.sql;

import static dev.reckon.spark.sql.SparkDialect.SPARK;
import static java.util.Map.entry;
import static java.util.stream.Collectors.joining;

import dev.reckon.engine.backend.sql.Call;
import dev.reckon.engine.backend.sql.ShortYears;
import dev.reckon.engine.text.TimeFormats;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** TO_CHAR, TO_DATE and TO_TIMESTAMP, whose formats Spark takes as Java's patterns. */
final class FormatCalls {
    private static final Pattern PART = Pattern.compile("%-?.|[^%]+", Pattern.DOTALL);

    /** By the fields of {@code strftime}. Spark has no patterns for ISO weeks. */
    private static final Map<String, String> PATTERNS = Map.ofEntries(
            entry("%Y", "yyyy"),
            entry("%y", "yy"),
            entry("%B", "MMMM"),
            entry("%b", "MMM"),
            entry("%-m", "M"),
            entry("%m", "MM"),
            entry("%j", "DDD"),
            entry("%-d", "d"),
            entry("%d", "dd"),
            entry("%A", "EEEE"),
            entry("%a", "EEE"),
            entry("%H", "HH"),
            entry("%I", "hh"),
            entry("%M", "mm"),
            entry("%S", "ss"),
            entry("%p", "a"),
            entry("%%", "%"));

    private FormatCalls() {}

    static String format(Call call) {
        String at = Conversions.timestamp(call.operand(0), call.type(0));
        return parts(call).stream()
                .map(part -> switch (part) {
                    case "%G" -> "CAST(EXTRACT(YEAROFWEEK FROM " + at + ") AS STRING)";
                    case "%V" -> "LPAD(CAST(WEEKOFYEAR(" + at + ") AS STRING), 2, '0')";
                    default -> "DATE_FORMAT(" + at + ", " + SPARK.string(pattern(part)) + ")";
                })
                .collect(joining(", ", "CONCAT(", ")"));
    }

    /** A field that text ends may have one digit, as in 1/2/2024. */
    static String parse(Call call) {
        List<String> parts = parts(call);
        StringBuilder pattern = new StringBuilder();
        for (int i = 0; i < parts.size(); i++) {
            boolean ended = (i + 1 == parts.size() || !parts.get(i + 1).startsWith("%"))
                    && (i == 0 || !parts.get(i - 1).startsWith("%"));
            String field = pattern(parts.get(i));
            pattern.append(ended && field.matches("MM|dd|HH|hh|mm|ss") ? field.substring(1) : field);
        }
        String read = "TO_TIMESTAMP_NTZ(" + call.operand(0) + ", " + SPARK.string(pattern.toString()) + ")";
        return SPARK.cast(ShortYears.settle(read, String.join("", parts)), call.type());
    }

    private static List<String> parts(Call call) {
        if (SqlTypeUtil.isNumeric(call.type(0))) {
            throw SPARK.unsupported(call.name() + " of numbers");
        }
        String format = TextCalls.literal(call, 1);
        String strftime =
                TimeFormats.toStrftime(format).orElseThrow(() -> SPARK.unsupported("the format '" + format + "'"));
        return PART.matcher(strftime).results().map(MatchResult::group).toList();
    }

    private static String pattern(String part) {
        if (!part.startsWith("%")) {
            return "'" + part.replace("'", "''") + "'";
        }
        return Optional.ofNullable(PATTERNS.get(part)).orElseThrow(() -> SPARK.unsupported("reading ISO weeks"));
    }
}
