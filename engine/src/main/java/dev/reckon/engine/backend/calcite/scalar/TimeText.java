package dev.reckon.engine.backend.calcite.scalar;

import dev.reckon.engine.backend.calcite.value.Datums;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.engine.text.TimeFormats;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.IsoFields;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.calcite.rex.RexLiteral;

/** {@code to_char}, for the formats that DuckDB takes too. Calcite's own knows neither quoted text nor small letters. */
final class TimeText {
    private static final Pattern PART = Pattern.compile("%-?.|[^%]+", Pattern.DOTALL);

    private TimeText() {}

    static Scalar compile(Call call) {
        String format =
                call.rex().operands.getLast() instanceof RexLiteral literal ? literal.getValueAs(String.class) : null;
        DateTimeFormatter formatter = Optional.ofNullable(format)
                .flatMap(TimeFormats::toStrftime)
                .map(TimeText::formatter)
                .orElseThrow(() -> new ReckonException("On the calcite engine, the format of to_char is a literal of "
                        + TimeFormats.POSTGRES_FIELDS + ", and text in double quotes"));
        return call.operand(0).then(at -> formatter.format(Datums.dateTime(Datums.micros((Long) at, call.type(0)))));
    }

    private static DateTimeFormatter formatter(String strftime) {
        DateTimeFormatterBuilder text = new DateTimeFormatterBuilder();
        PART.matcher(strftime).results().map(MatchResult::group).forEach(part -> {
            switch (part) {
                case "%G" -> text.appendValue(IsoFields.WEEK_BASED_YEAR, 4);
                case "%V" -> text.appendValue(IsoFields.WEEK_OF_WEEK_BASED_YEAR, 2);
                case "%%" -> text.appendLiteral('%');
                case String field when field.startsWith("%") -> text.appendPattern(pattern(field));
                default -> text.appendLiteral(part);
            }
        });
        return text.toFormatter(Locale.US);
    }

    private static String pattern(String field) {
        return switch (field) {
            case "%Y" -> "uuuu";
            case "%y" -> "uu";
            case "%B" -> "MMMM";
            case "%b" -> "MMM";
            case "%m" -> "MM";
            case "%-m" -> "M";
            case "%j" -> "DDD";
            case "%d" -> "dd";
            case "%-d" -> "d";
            case "%A" -> "EEEE";
            case "%a" -> "EEE";
            case "%H" -> "HH";
            case "%I" -> "hh";
            case "%M" -> "mm";
            case "%S" -> "ss";
            case "%p" -> "a";
            default -> throw new IllegalArgumentException(field);
        };
    }
}
