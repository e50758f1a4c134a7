package dev.reckon.engine.backend.calcite.scalar;

import com.google.common.math.LongMath;
import dev.reckon.engine.backend.calcite.value.Casts;
import dev.reckon.engine.backend.duckdb.SimilarPatterns;
import dev.reckon.engine.error.ReckonException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlPosixRegexOperator;
import org.apache.calcite.sql.fun.SqlTrimFunction;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** The string functions that count or change characters, which are code points and not Java's UTF-16 units. */
final class Strings {
    private static final Pattern WORD = Pattern.compile("([\\pL\\pN])([\\pL\\pN]*)");

    private Strings() {}

    static @Nullable Scalar compile(Call call) {
        if (call.rex().op.getName().equals("||") && SqlTypeUtil.isCharacter(call.type())) {
            return call.operand(0)
                    .with(call.operand(1), (a, b) -> Casts.text(a, call.type(0)) + Casts.text(b, call.type(1)));
        }
        if (call.rex().isA(SqlKind.TRIM)) {
            return call.strict(v -> trim((SqlTrimFunction.Flag) v[0], (String) v[1], (String) v[2]));
        }
        if (call.operands().isEmpty() || !SqlTypeUtil.isCharacter(call.type(0))) {
            return null;
        }
        if (call.rex().op instanceof SqlPosixRegexOperator test) {
            boolean negated = test.getName().startsWith("NEGATED");
            return Regexes.using(
                    call, (regex, v) -> regex.matcher((String) v[0]).find() != negated);
        }
        return switch (call.rex().op.getName()) {
            case "LIKE" -> matching(call, (pattern, escape) -> like(pattern, escape, true));
            case "ILIKE" -> matching(call, (pattern, escape) -> like(pattern, escape, false));
            case "SIMILAR TO" -> matching(call, Strings::similar);
            case "CHAR_LENGTH", "CHARACTER_LENGTH", "LENGTH" -> call.operand(0).then(Strings::length);
            case "OCTET_LENGTH" ->
                call.operand(0).then(text -> (long) ((String) text).getBytes(StandardCharsets.UTF_8).length);
            case "SUBSTRING", "SUBSTR" ->
                SqlTypeUtil.isCharacter(call.type(1)) ? null : call.strict(Strings::substring);
            case "LEFT" -> call.strict(v -> slice(v[0], 0, (Long) v[1] + ((Long) v[1] < 0 ? length(v[0]) : 0)));
            case "RIGHT" ->
                call.strict(v -> slice(v[0], ((Long) v[1] < 0 ? 0 : length(v[0])) - (Long) v[1], Long.MAX_VALUE));
            case "POSITION" -> call.operands().size() == 2 ? call.strict(v -> position(v[0], v[1])) : null;
            case "UPPER" -> call.operand(0).then(text -> eachCharacter((String) text, Strings::upper));
            case "LOWER" -> call.operand(0).then(text -> eachCharacter((String) text, Character::toLowerCase));
            case "INITCAP" -> call.operand(0).then(text -> capitalized((String) text));
            case "LPAD" -> call.strict(v -> padding(v) + slice(v[0], 0, (Long) v[1]));
            case "RPAD" -> call.strict(v -> slice(v[0], 0, (Long) v[1]) + padding(v));
            case "OVERLAY" -> call.strict(Strings::overlay);
            case "REVERSE" ->
                call.operand(0)
                        .then(text -> new StringBuilder((String) text).reverse().toString());
            case "REGEXP_LIKE" ->
                call.operands().size() == 2
                        ? Regexes.using(
                                call, (regex, v) -> regex.matcher((String) v[0]).find())
                        : null;
            case "REGEXP_GROUP" -> Regexes.using(call, (regex, v) -> group(regex.matcher((String) v[0]), (Long) v[2]));
            case "REGEXP_SPLIT_TO_ARRAY" -> Regexes.using(call, (regex, v) -> split((String) v[0], regex));
            case "REGEXP_REPLACE" -> Regexes.replace(call);
            case "STRPOS" -> call.strict(v -> position(v[1], v[0]));
            default -> null;
        };
    }

    private static long length(Object text) {
        return ((String) text).codePointCount(0, ((String) text).length());
    }

    /** Java's own methods look at the neighbours of a letter, and may make two of it. */
    private static String eachCharacter(String text, IntUnaryOperator change) {
        int[] changed = text.codePoints().map(change).toArray();
        return new String(changed, 0, changed.length);
    }

    private static int upper(int character) {
        return character == 'ß' ? 'ẞ' : Character.toUpperCase(character);
    }

    private static String capitalized(String text) {
        return WORD.matcher(text)
                .replaceAll(word -> eachCharacter(word.group(1), Strings::upper)
                        + eachCharacter(word.group(2), Character::toLowerCase));
    }

    /** As much of the third operand, over and over, as the first lacks of the length in the second. */
    private static String padding(Object[] operands) {
        long missing = (Long) operands[1] - length(operands[0]);
        String filler = (String) operands[2];
        return missing <= 0 || filler.isEmpty()
                ? ""
                : slice(filler.repeat(Math.toIntExact(missing / length(filler) + 1)), 0, missing);
    }

    private static String overlay(Object[] operands) {
        long start = (Long) operands[2] - 1;
        if (start < 0) {
            throw new ReckonException("OVERLAY cannot start before the first character");
        }
        long replaced = operands.length > 3 ? (Long) operands[3] : length(operands[1]);
        return slice(operands[0], 0, start)
                + operands[1]
                + slice(operands[0], LongMath.saturatedAdd(start, replaced), Long.MAX_VALUE);
    }

    private static String substring(Object[] operands) {
        long start = ((Number) operands[1]).longValue() - 1;
        if (operands.length == 2) {
            return slice(operands[0], start, Long.MAX_VALUE);
        }
        long length = ((Number) operands[2]).longValue();
        if (length < 0) {
            throw new ReckonException("A substring cannot have a negative length");
        }
        return slice(operands[0], start, LongMath.saturatedAdd(start, length));
    }

    /** The characters at those of some positions, counted from 0, that the string has. */
    private static String slice(Object value, long from, long to) {
        String text = (String) value;
        int length = (int) length(text);
        int start = Math.clamp(from, 0, length);
        return text.substring(
                text.offsetByCodePoints(0, start), text.offsetByCodePoints(0, Math.clamp(to, start, length)));
    }

    private static long position(Object sought, Object text) {
        int index = ((String) text).indexOf((String) sought);
        return index < 0 ? 0 : ((String) text).codePointCount(0, index) + 1L;
    }

    private static String trim(SqlTrimFunction.Flag sides, String characters, String text) {
        int start = 0;
        int end = text.length();
        while (sides.getLeft() > 0 && start < end && characters.indexOf(text.codePointAt(start)) >= 0) {
            start = text.offsetByCodePoints(start, 1);
        }
        while (sides.getRight() > 0 && start < end && characters.indexOf(text.codePointBefore(end)) >= 0) {
            end = text.offsetByCodePoints(end, -1);
        }
        return text.substring(start, end);
    }

    private static @Nullable String group(Matcher match, long number) {
        return match.find() && number >= 0 && number <= match.groupCount() ? match.group((int) number) : null;
    }

    /** A test of the first operand against a pattern and maybe an escape, which are read once if they are literals. */
    private static Scalar matching(Call call, BiFunction<String, Optional<String>, Predicate<String>> read) {
        Function<Object[], Predicate<String>> matcher = values ->
                read.apply((String) values[1], values.length > 2 ? Optional.of((String) values[2]) : Optional.empty());
        boolean constant = call.rex().operands.stream()
                .skip(1)
                .allMatch(operand -> operand instanceof RexLiteral literal && !literal.isNull());
        if (!constant) {
            return call.strict(values -> matcher.apply(values).test((String) values[0]));
        }
        Object[] values = new Object[call.operands().size()];
        for (int i = 1; i < values.length; i++) {
            values[i] = call.operand(i).evaluate(values, Bindings.NONE);
        }
        Predicate<String> pattern = matcher.apply(values);
        return call.operand(0).then(text -> pattern.test((String) text));
    }

    private static Predicate<String> like(String pattern, Optional<String> escape, boolean caseSensitive) {
        return new Wildcards(pattern, escape.orElse(""), caseSensitive)::matches;
    }

    private static Predicate<String> similar(String pattern, Optional<String> escape) {
        return Regexes.compile(SimilarPatterns.toRegex(pattern, escape.orElse("\\")))
                .asMatchPredicate();
    }

    /** As in PostgreSQL, an empty match parts nothing at either end, after another match or within a character. */
    private static List<String> split(String text, Pattern separator) {
        List<String> parts = new ArrayList<>();
        int start = 0;
        for (Matcher match = separator.matcher(text); match.find(); ) {
            int at = match.start();
            if (match.end() > at || (at > start && at < text.length() && !Character.isLowSurrogate(text.charAt(at)))) {
                parts.add(text.substring(start, at));
                start = match.end();
            }
        }
        parts.add(text.substring(start));
        return parts;
    }
}
