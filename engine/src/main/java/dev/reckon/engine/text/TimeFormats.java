package dev.reckon.engine.text;

import com.google.common.collect.ImmutableBiMap;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Translates between the formats of PostgreSQL's {@code to_char} and those of {@code strftime}. */
public final class TimeFormats {
    /** Where one field of PostgreSQL starts another, the longer comes first. */
    private static final ImmutableBiMap<String, String> FIELDS = ImmutableBiMap.<String, String>builder()
            .put("YYYY", "%Y")
            .put("IYYY", "%G")
            .put("YY", "%y")
            .put("FMMonth", "%B")
            .put("Mon", "%b")
            .put("FMMM", "%-m")
            .put("MM", "%m")
            .put("IW", "%V")
            .put("DDD", "%j")
            .put("FMDD", "%-d")
            .put("DD", "%d")
            .put("FMDay", "%A")
            .put("Dy", "%a")
            .put("HH24", "%H")
            .put("HH12", "%I")
            .put("MI", "%M")
            .put("SS", "%S")
            .put("AM", "%p")
            .buildOrThrow();

    /** The fields that {@link #toPostgres} knows, for messages. */
    public static final String STRFTIME_FIELDS = String.join(" ", FIELDS.values());

    /** The fields that {@link #toStrftime} knows, for messages. */
    public static final String POSTGRES_FIELDS = String.join(" ", FIELDS.keySet());

    private static final Pattern STRFTIME_PART = Pattern.compile("%-?.?|[^%]", Pattern.DOTALL);
    private static final Pattern POSTGRES_PART = Pattern.compile(
            "\"[^\"]*\"|(?!Month|SSSS)(?:" + String.join("|", FIELDS.keySet())
                    + "|yyyy|yy|mm|ddd|dd|hh24|hh12|mi|(?!ssss)ss)|.",
            Pattern.DOTALL);

    private TimeFormats() {}

    /** A format of {@code strftime} as one of {@code to_char}, if that has all its fields and can tell them apart. */
    public static Optional<String> toPostgres(String format) {
        return translate(
                        format,
                        STRFTIME_PART,
                        part -> part.startsWith("%")
                                ? FIELDS.inverse().get(part)
                                : part.matches("[\"\\\\]") ? null : part.matches("\\w") ? '"' + part + '"' : part)
                .map(text -> text.replace("\"\"", ""))
                .filter(text -> toStrftime(text).equals(Optional.of(format)));
    }

    /** A format of {@code to_char} as one of {@code strftime}, if that has all its fields. */
    public static Optional<String> toStrftime(String format) {
        return translate(format, POSTGRES_PART, part -> {
            if (part.length() == 1) {
                return part.matches("[a-zA-Z\"\\\\]") ? null : part.replace("%", "%%");
            }
            return part.startsWith("\"")
                    ? part.substring(1, part.length() - 1).replace("%", "%%")
                    : FIELDS.getOrDefault(part, FIELDS.get(part.toUpperCase(Locale.ROOT)));
        });
    }

    private static Optional<String> translate(
            String format, Pattern parts, Function<String, @Nullable String> translation) {
        List<@Nullable String> translated = parts.matcher(format)
                .results()
                .map(MatchResult::group)
                .<@Nullable String>map(translation)
                .toList();
        return translated.stream().anyMatch(Objects::isNull)
                ? Optional.empty()
                : Optional.of(String.join("", translated));
    }
}
