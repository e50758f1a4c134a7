package dev.reckon.engine.sql;

import dev.reckon.engine.catalog.Names;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.engine.text.Token;
import dev.reckon.engine.text.Tokens;
import dev.reckon.optimizer.session.Suggestion;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlFunction;
import org.jspecify.annotations.Nullable;

/** What to write in place of the SQL of other systems that Reckon does not take. */
final class Advice {
    private static final String BY_NAME =
            "Each file of the catalog's folder is a table: write its name without quotes or extension";
    private static final int TOKENS_CONSIDERED = 3;

    private Advice() {}

    /** For a syntax error, which the parser may place a little before its cause. */
    static Optional<ReckonException> onSyntax(Tokens rest) {
        for (int i = 0; i < TOKENS_CONSIDERED && !rest.atEnd(); i++, rest.next()) {
            String advice = at(rest);
            if (advice != null) {
                return Optional.of(rest.peek().position().error(advice));
            }
        }
        return Optional.empty();
    }

    private static @Nullable String at(Tokens rest) {
        Token next = rest.peek(1);
        return switch (rest.peek().kind() == Token.Kind.STRING || rest.peek().kind() == Token.Kind.QUOTED_NAME
                ? ""
                : Names.key(rest.peek().text())) {
            case "‘", "’", "“", "”" -> "This quote is a curly one. Strings take ' and names take \"";
            case "from", "join" -> next.kind() == Token.Kind.STRING ? BY_NAME : null;

            case "time" ->
                next.is("ZONE")
                        ? "Times have no zone, so there is no AT TIME ZONE. Add an interval to shift one"
                        : null;
            case "-" -> next.is(">") ? "JSON is read as text, and has no operators" : null;
            case "*" -> next.is("*") ? "Write power(a, b) in place of a ** b" : null;
            case "unnest", "generate_series" ->
                "UNNEST and generate_series stand in FROM, as in: FROM t, unnest(t.list) AS u(item)";
            case "semi", "anti" -> "Write a semi or anti join with EXISTS or NOT EXISTS";
            case "by" ->
                next.is("NAME") ? "There is no UNION BY NAME. List the columns of each query in the same order" : null;
            case "with" ->
                next.is("TIES") ? "There is no WITH TIES. Write QUALIFY rank() OVER (ORDER BY ...) <= n" : null;
            case "groups" ->
                next.is("BETWEEN") || next.isNumber() ? "A window's frame is of ROWS or a RANGE, not of GROUPS" : null;

            case "collate" -> "There is no COLLATE. To ignore letter case, compare lower(a)";

            default -> null;
        };
    }

    /** A sentence to add for a column that is not found. */
    static String onColumn(Token written) {
        if (written.text().matches("\\$\\d+")) {
            return " A parameter is written as ?.";
        }
        return written.kind() == Token.Kind.QUOTED_NAME ? " A string takes single quotes." : "";
    }

    /** A sentence to add to one of Calcite's own. */
    static String onMeaning(String cause) {
        if (cause.endsWith("is not being grouped")) {
            return ". Add it to GROUP BY, or put it in an aggregate such as any_value().";
        }
        if (cause.equals("Illegal use of dynamic parameter")) {
            return ". Give it a type, as in CAST(? AS INTEGER).";
        }
        if (cause.endsWith("is ambiguous")) {
            return ". Put the name of its table before it.";
        }
        if (cause.matches("Cannot apply '(AVG|SUM)' .*\\(<INTERVAL.*")) {
            return " Take the seconds of each interval, with extract(epoch FROM ...).";
        }
        if (cause.matches("Cannot apply 'TO_CHAR' .*\\(<(?!TIME).*")) {
            return " It formats dates and timestamps. For a number, use round(), a cast or lpad().";
        }
        return cause.equals("Aggregate expression is illegal in WHERE clause") ? ". Put it in HAVING." : "";
    }

    /** For a call that fits no function. */
    static String onFunction(String name, String signature) {
        List<String> known = Stream.concat(
                        Dialect.FUNCTIONS.getOperatorList().stream()
                                .filter(SqlFunction.class::isInstance)
                                .map(function -> Names.key(function.getName())),
                        Macros.names())
                .toList();
        if (known.contains(Names.key(name))) {
            return "The function " + name + " does not take these arguments: " + signature;
        }
        return "Unknown function " + signature + "."
                + switch (Names.key(name)) {
                    case "read_csv", "read_csv_auto", "read_parquet" -> " " + BY_NAME + ".";
                    case "format", "printf" -> " Join text with || or concat().";
                    case "make_interval" -> " Multiply an interval, as in n * INTERVAL '1 day'.";
                    case "regexp_match" -> " Use regexp_extract(text, pattern, group).";

                    default -> Suggestion.didYouMean(name, known);
                };
    }
}
