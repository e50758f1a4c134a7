package dev.reckon.spark.sql;

import static dev.reckon.spark.sql.SparkDialect.SPARK;

import dev.reckon.engine.backend.duckdb.SimilarPatterns;
import dev.reckon.engine.backend.sql.Call;
import java.util.regex.Pattern;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** Functions of strings, and patterns. */
final class TextCalls {
    private TextCalls() {}

    static @Nullable String write(Call call) {
        return switch (call.kind()) {
            case LIKE -> like(call);
            case SIMILAR -> similar(call);
            case POSIX_REGEX_CASE_SENSITIVE -> matches(call, call.operand(1));
            case POSIX_REGEX_CASE_INSENSITIVE -> matches(call, "'(?iu)' || " + call.operand(1));
            default -> byName(call);
        };
    }

    private static @Nullable String byName(Call call) {
        boolean two = call.operands().size() == 2;
        return switch (call.name()) {
            case "||" -> "CONCAT(" + String.join(", ", call.widened()) + ")";
            case "CONCAT" -> "CONCAT_WS('', " + String.join(", ", call.widened()) + ")";
            case "CONCAT_WS" -> "CONCAT_WS(" + String.join(", ", call.widened()) + ")";
            case "SUBSTRING", "SUBSTR" -> SqlTypeUtil.isCharacter(call.type(1)) ? null : substring(call);
            case "LEFT" -> call.fill("LEFT({0}, IF({1} < 0, LENGTH({0}) + {1}, {1}))");
            case "RIGHT" -> call.fill("IF({1} >= 0, RIGHT({0}, {1}), SUBSTRING({0}, 1 - {1}))");
            case "POSITION" ->
                switch (call.operands().size()) {
                    case 2 -> call.renamed("LOCATE");
                    case 3 -> call.typed("IF({2} IS NULL, NULL, LOCATE({0}, {1}, {2}))");
                    default -> null;
                };
            case "STRPOS" -> call.renamed("INSTR");
            case "STARTS_WITH" -> call.renamed("STARTSWITH");
            case "TRANSLATE3" -> call.renamed("TRANSLATE");
            case "REGEXP_LIKE" -> two ? matches(call, call.operand(1)) : null;
            case "REGEXP_GROUP" ->
                "GET(REGEXP_EXTRACT_ALL(%s, %s, CAST(%s AS INTEGER)), 0)"
                        .formatted(call.operand(0), regex(call.operand(1)), call.operand(2));
            case "REGEXP_SPLIT_TO_ARRAY" -> "SPLIT(" + call.operand(0) + ", " + regex(call.operand(1)) + ")";
            case "SHA256" -> call.fill("SHA2({0}, 256)");
            case "CHR" -> call.fill("DECODE(UNHEX(LPAD(HEX({0}), 8, '0')), 'UTF-32')");
            case "INITCAP" ->
                "ARRAY_JOIN(TRANSFORM(REGEXP_EXTRACT_ALL(%s, %s, 0), word -> INITCAP(word)), '')"
                        .formatted(call.operand(0), SPARK.string("[\\pL\\pN]+|[^\\pL\\pN]+"));
            default -> null;
        };
    }

    /** Spark counts a start below 1 from the end. */
    private static String substring(Call call) {
        String start = "SUBSTRING({0}, IF({1} < 1, 1, {1})";
        return call.fill(
                call.operands().size() == 2
                        ? start + ")"
                        : start + ", IF({2} < 0, RAISE_ERROR('A substring cannot have a negative length'),"
                                + " {2} + IF({1} < 1, {1} - 1, 0)))");
    }

    /** Spark always has an escape character, and lets it stand only before a wildcard or itself. */
    private static String like(Call call) {
        String escape = call.operands().size() == 2 ? "" : literal(call, 2);
        String pattern = call.operand(1);
        String unused = escape.isEmpty() ? "\\" : escape;
        if (!(call.rex().getOperands().get(1) instanceof RexLiteral text)
                || String.valueOf(text.getValueAs(String.class)).contains(unused)) {
            pattern = escape.isEmpty()
                    ? "REPLACE(%s, %s, %s)".formatted(pattern, SPARK.string("\\"), SPARK.string("\\\\"))
                    : Conversions.replace(
                            pattern, "(?s)(%1$s(?:[%%_]|%1$s))|%1$s(.)".formatted(Pattern.quote(escape)), "$1$2");
        }
        return "(%s %s %s%s)"
                .formatted(
                        call.operand(0),
                        call.name(),
                        pattern,
                        unused.equals("\\") ? "" : " ESCAPE " + SPARK.string(escape));
    }

    private static String similar(Call call) {
        String regex = SimilarPatterns.toRegex(literal(call, 1), call.operands().size() == 3 ? literal(call, 2) : "\\");
        return matches(call, SPARK.string("\\A(?:" + regex + ")\\z"));
    }

    private static String matches(Call call, String regex) {
        return "(%s %s %s)".formatted(call.operand(0), call.isNegated() ? "NOT RLIKE" : "RLIKE", regex(regex));
    }

    /** Java spells POSIX's classes of characters in its own way. They hold only ASCII. */
    private static String regex(String posix) {
        // A dot matches a line break, unless (?m) comes first. The empty pattern stays empty, as SPLIT treats it apart.
        String dotAll = Conversions.replace(posix, "(?s)^(?=.)(?!\\(\\?[a-z]*m)", "(?s)");
        return Conversions.replace(dotAll, "\\[:(\\w+):]", "[\\\\p{Is$1}&&\\\\p{ASCII}]");
    }

    /** The text of an operand that Spark needs to know before the query runs. */
    static String literal(Call call, int operand) {
        if (call.rex().getOperands().get(operand) instanceof RexLiteral literal && !literal.isNull()) {
            return literal.getValue() instanceof Enum<?> flag
                    ? flag.name()
                    : String.valueOf(literal.getValueAs(String.class));
        }
        throw SPARK.unsupported("%s unless its operand %d is a literal".formatted(call.name(), operand + 1));
    }
}
