package dev.reckon.engine.sql;

import com.google.common.base.Throwables;
import dev.reckon.engine.catalog.Names;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.engine.text.Position;
import dev.reckon.engine.text.Token;
import dev.reckon.engine.text.Tokens;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.runtime.CalciteException;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParseException;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Shortens Calcite's errors to one line, with the place in the user's text. */
final class SqlErrors {
    private static final int MAX_LENGTH = 300;
    private static final Pattern UNKNOWN_TABLE = Pattern.compile("Object '(.*)' not found");
    private static final Pattern UNKNOWN_COLUMN = Pattern.compile("Column '(.*?)' not found in .*");
    private static final Pattern UNKNOWN_FUNCTION =
            Pattern.compile("No match found for function signature ((.*?)\\(.*)");

    private SqlErrors() {}

    /** An error to throw while validating, which {@link #meaning} shows with the node's place. */
    static CalciteContextException at(SqlNode node, String message) {
        SqlParserPos pos = node.getParserPosition();
        return new CalciteContextException(
                message,
                new IllegalArgumentException(message),
                pos.getLineNum(),
                pos.getColumnNum(),
                pos.getEndLineNum(),
                pos.getEndColumnNum());
    }

    static ReckonException syntax(SqlParseException failure, ParserText text) {
        SqlParserPos pos = failure.getPos();
        Position place = pos == null ? text.written().start() : text.place(pos.getLineNum(), pos.getColumnNum());
        Throwable cause = Throwables.getRootCause(failure);
        if (cause instanceof StackOverflowError overflow) {
            throw overflow;
        }
        if (cause instanceof CalciteException) {
            return place.error(oneLine(cause));
        }
        Optional<ReckonException> advice = Advice.onSyntax(tokensFrom(place, text));
        if (advice.isPresent()) {
            return advice.get();
        }
        Tokens tokens = tokensFrom(place, text);
        Token found = tokens.peek();
        return String.valueOf(failure.getMessage()).startsWith("Encountered \"<EOF>\"") || tokens.atEnd()
                ? place.error("Syntax error: the statement ends too soon")
                : found.position().error("Syntax error at or just after " + found);
    }

    static ReckonException meaning(Throwable failure, ParserText text, StatementTables tables) {
        Position place = text.written().start();
        boolean explained = false;
        for (Throwable cause : Throwables.getCausalChain(failure)) {
            if (cause instanceof ReckonException ours) {
                return ours;
            }
            if (cause instanceof CalciteContextException at && at.getPosLine() > 0) {
                place = text.place(at.getPosLine(), at.getPosColumn());
            }
            explained |= cause instanceof CalciteException;
        }
        String cause = oneLine(Throwables.getRootCause(failure));
        return new ReckonException(
                place + ": "
                        + (explained
                                ? reword(cause, tokensFrom(place, text), tables)
                                : "This query is not supported (" + cause + ")"),
                failure);
    }

    private static String reword(String cause, Tokens rest, StatementTables tables) {
        Matcher table = UNKNOWN_TABLE.matcher(cause);
        if (table.matches()) {
            return Names.unknown("table", table.group(1), tables.allNames());
        }
        Matcher column = UNKNOWN_COLUMN.matcher(cause);
        if (column.matches()) {
            List<String> others = tables.used().stream()
                    .flatMap(used -> used.columnNames().stream())
                    .toList();
            // A column that another table has is not misspelled, and Calcite says where it looked.
            return Names.find(column.group(1), others).isPresent()
                    ? cause
                    : Names.unknown("column", column.group(1), others) + Advice.onColumn(rest.peek());
        }
        Matcher function = UNKNOWN_FUNCTION.matcher(cause);
        return function.matches()
                ? Advice.onFunction(function.group(2), function.group(1).replaceAll("[<>]", ""))
                : cause + Advice.onMeaning(cause);
    }

    private static Tokens tokensFrom(Position place, ParserText text) {
        Tokens tokens = new Tokens(text.written());
        while (!tokens.atEnd() && isBefore(tokens.peek().position(), place)) {
            tokens.next();
        }
        return tokens;
    }

    private static boolean isBefore(Position first, Position second) {
        return first.line() < second.line() || (first.line() == second.line() && first.column() < second.column());
    }

    private static String oneLine(Throwable failure) {
        String message = failure.getMessage() == null ? failure.toString() : failure.getMessage();
        String line = message.lines().findFirst().orElse("").replaceFirst(" Supported form\\(s\\):.*", "");
        return line.length() > MAX_LENGTH ? line.substring(0, MAX_LENGTH) + "..." : line;
    }
}
