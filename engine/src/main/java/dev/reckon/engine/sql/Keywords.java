package dev.reckon.engine.sql;

import dev.reckon.engine.text.Token;
import dev.reckon.engine.text.Tokens;
import java.util.List;

/** Tells where a word that Calcite's parser reserves is used as a name, as PostgreSQL allows. */
final class Keywords {
    private static final List<String> AFTER_A_TYPE = List.of("(", "WITH", "WITHOUT", "ZONE", "ARRAY", "FORMAT");
    private static final List<String> AFTER_FRAME_UNITS =
            List.of("BETWEEN", "UNBOUNDED", "CURRENT", "INTERVAL", "ONLY", "?", "(");

    private Keywords() {}

    /** Whether a word, which is given in capitals too, is a name between the previous token and the rest. */
    static boolean isName(Token previous, String word, Tokens rest, boolean withinCast) {
        if (previous.is("AS") && !withinCast && (rest.at(",") || rest.at(")") || rest.at("FROM") || rest.atEnd())) {
            return true;
        }
        return switch (word) {
            case "CALL",
                    "CURSOR",
                    "DEFINE",
                    "DELETE",
                    "DROP",
                    "INSERT",
                    "MEASURE",
                    "MERGE",
                    "NEW",
                    "ORDINAL",
                    "PATTERN",
                    "SET",
                    "SKIP",
                    "SNAPSHOT",
                    "STREAM",
                    "UPDATE",
                    "USER",
                    "VOLATILE" -> true;
            case "MONDAY", "TUESDAY", "WEDNESDAY", "THURSDAY", "FRIDAY", "SATURDAY", "SUNDAY" -> true;
            case "DATE", "TIME", "TIMESTAMP", "DATETIME", "UUID", "VARIANT" ->
                rest.peek().kind() != Token.Kind.STRING
                        && AFTER_A_TYPE.stream().noneMatch(rest::at)
                        && !(previous.is("AS") && withinCast);
            case "NEXT" -> !previous.is("FETCH");
            case "CURRENT" -> !rest.at("ROW");
            case "PARTITION" -> !rest.at("BY");
            case "ROWS", "RANGE" ->
                !previous.isNumber()
                        && !previous.is("?")
                        && !rest.peek().isNumber()
                        && !rest.peek(1).is("PRECEDING")
                        && AFTER_FRAME_UNITS.stream().noneMatch(rest::at);
            // These have a syntax of their own there, in which a column named day is a unit.
            case "DATE_TRUNC", "DATE_DIFF", "DATEDIFF" -> rest.at("(");
            default -> false;
        };
    }
}
