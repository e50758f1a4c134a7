package dev.reckon.engine.backend.calcite.scalar;

import com.google.common.base.CaseFormat;
import dev.reckon.engine.backend.RegexFlags;
import dev.reckon.engine.error.ReckonException;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/** Compiles regular expressions so that Java reads them as the other engines do. */
final class Regexes {
    private static final Pattern POSIX_CLASS = Pattern.compile("\\[:(\\w+):]");
    private static final Pattern REFERENCE = Pattern.compile("\\\\[\\d&\\\\]");
    private static final Pattern DOLLAR_OR_QUOTED = Pattern.compile("\\$|\\\\.|\\[\\^?]?(?:\\[:\\w+:]|\\\\.|[^]])*+]");

    private Regexes() {}

    /** A function of the regular expression in the second operand, which is compiled again only when it changes. */
    static Scalar using(Call call, BiFunction<Pattern, Object[], @Nullable Object> function) {
        return using(call, call.rex().isA(SqlKind.POSIX_REGEX_CASE_INSENSITIVE) ? "(?i)" : "", function);
    }

    /** PostgreSQL's {@code regexp_replace}. */
    static Scalar replace(Call call) {
        RegexFlags flags = RegexFlags.of(call.rex());
        return using(call, flags.prefix(), (regex, values) -> {
            Matcher matches = regex.matcher((String) values[0]);
            Function<MatchResult, String> replacement =
                    match -> Matcher.quoteReplacement(fill((String) values[2], match));
            return flags.global() ? matches.replaceAll(replacement) : matches.replaceFirst(replacement);
        });
    }

    /** A group that took no part is empty. */
    private static String fill(String template, MatchResult match) {
        return REFERENCE.matcher(template).replaceAll(reference -> {
            char name = reference.group().charAt(1);
            int group = name == '&' ? 0 : name - '0';
            String text = name == '\\' ? "\\" : group <= match.groupCount() ? match.group(group) : null;
            return Matcher.quoteReplacement(Objects.requireNonNullElse(text, ""));
        });
    }

    private static Scalar using(Call call, String flags, BiFunction<Pattern, Object[], @Nullable Object> function) {
        record Compiled(String text, Pattern regex) {}
        AtomicReference<Compiled> last = new AtomicReference<>(new Compiled("", Pattern.compile("")));
        return call.strict(values -> {
            Compiled compiled = Objects.requireNonNull(last.get());
            if (values[1] instanceof String text && !compiled.text.equals(text)) {
                compiled = new Compiled(text, compile(flags + text));
                last.set(compiled);
            }
            return function.apply(compiled.regex, values);
        });
    }

    /** Of ASCII alone, as on the other engines. */
    private static String className(String posix) {
        return posix.equals("xdigit") ? "XDigit" : CaseFormat.LOWER_CAMEL.to(CaseFormat.UPPER_CAMEL, posix);
    }

    /** Java's {@code $} also matches before a last line break. */
    private static String endingExactly(String regex) {
        return RegexFlags.isByLines(regex)
                ? regex
                : DOLLAR_OR_QUOTED
                        .matcher(regex)
                        .replaceAll(part -> part.group().equals("$") ? "\\\\z" : "$0");
    }

    static Pattern compile(String regex) {
        try {
            return Pattern.compile(
                    POSIX_CLASS
                            .matcher(endingExactly(regex))
                            .replaceAll(name -> "\\\\p{" + className(name.group(1)) + "}"),
                    (RegexFlags.isByLines(regex) ? 0 : Pattern.DOTALL) | Pattern.UNIX_LINES | Pattern.UNICODE_CASE);
        } catch (PatternSyntaxException e) {
            throw new ReckonException("'%s' is no regular expression: %s".formatted(regex, e.getDescription()), e);
        }
    }
}
