package dev.reckon.engine.sql;

import dev.reckon.engine.text.Position;
import dev.reckon.engine.text.SqlText;
import dev.reckon.engine.text.Token;
import dev.reckon.engine.text.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A query's text as Calcite's parser gets it, and the way back from a place in that to one in what the user wrote.
 *
 * <p>The parser reads {@code a / b::float} as {@code (a / b)::float}. So {@code b::float} is written as {@code
 * b[CAST(NULL AS float)]}, which binds as tightly as it should, and {@link Respellings} makes a CAST of that.
 */
final class ParserText {
    static final Pattern INTERVAL =
            Pattern.compile("(?i) *([-+]?\\d+) *(year|quarter|month|week|day|hour|minute|second)s? *");

    private static final List<String> AFTER_A_TYPE = List.of("(", "WITH", "WITHOUT", "ZONE", "ARRAY", "FORMAT");

    /** Text that grew by so many characters, starting at a place in the user's text. */
    private record Edit(Position place, int growth) {}

    private final SqlText written;
    private final Tokens tokens;
    private final StringBuilder sql = new StringBuilder();
    private final List<Edit> edits = new ArrayList<>();
    private int copied;

    ParserText(SqlText written) {
        this.written = written;
        this.tokens = new Tokens(SqlText.of(written.sql()));
        Token previous = tokens.peek();
        while (!tokens.atEnd()) {
            Token token = tokens.next();
            if (token.is(":") && tokens.at(":") && tokens.peek(1).kind() == Token.Kind.WORD) {
                respellCast(token);
            } else if (token.is("INTERVAL") && tokens.peek().kind() == Token.Kind.STRING) {
                respellInterval(tokens.next());
            } else if (token.is(".") && !isNumber(previous) && isPlainName(tokens.peek())) {
                quote(tokens.next());
            } else if (isTypeWordAsName(previous, token)
                    || (token.kind() == Token.Kind.QUOTED_NAME && written.sql().charAt(token.start()) == '`')) {
                quote(token);
            }
            previous = token;
        }
        sql.append(written.sql(), copied, written.sql().length());
    }

    String sql() {
        return sql.toString();
    }

    SqlText written() {
        return written;
    }

    /** The place in the user's file of a line and column of {@link #sql}. */
    Position place(int line, int column) {
        int original = column;
        for (Edit edit : edits) {
            if (edit.place().line() == line && edit.place().column() < original) {
                original = Math.max(edit.place().column(), original - edit.growth());
            }
        }
        return line < 1 ? written.start() : written.start().plus(line, original);
    }

    /** Columns are often named date or time, which PostgreSQL allows and the parser does not. */
    private boolean isTypeWordAsName(Token previous, Token token) {
        return (token.is("DATE") || token.is("TIME") || token.is("TIMESTAMP"))
                && tokens.peek().kind() != Token.Kind.STRING
                && AFTER_A_TYPE.stream().noneMatch(tokens::at)
                && !(previous.is("AS") && tokens.at(")"));
    }

    private static boolean isPlainName(Token token) {
        return token.kind() == Token.Kind.WORD && !isNumber(token);
    }

    private static boolean isNumber(Token token) {
        return token.kind() == Token.Kind.WORD && Character.isDigit(token.text().charAt(0));
    }

    private void quote(Token name) {
        replace(name, name.end(), '"' + name.text().replace("\"", "\"\"") + '"');
    }

    private void respellCast(Token firstColon) {
        replace(firstColon, tokens.next().end(), "[CAST(NULL AS ");
        Token last = tokens.next();
        if (tokens.at("PRECISION") || tokens.at("VARYING")) {
            last = tokens.next();
        }
        if (tokens.at("(")) {
            while (!last.is(")") && !tokens.atEnd()) {
                last = tokens.next();
            }
        }
        if (tokens.at("WITH", "TIME", "ZONE") || tokens.at("WITHOUT", "TIME", "ZONE")) {
            while (!last.is("ZONE")) {
                last = tokens.next();
            }
        }
        replace(last, last.end(), written.sql().substring(last.start(), last.end()) + ")]");
    }

    /** PostgreSQL's {@code INTERVAL '3 days'} as the standard's {@code INTERVAL '3' DAY}. */
    private void respellInterval(Token value) {
        Matcher interval = INTERVAL.matcher(value.text());
        if (interval.matches()) {
            replace(value, value.end(), "'" + interval.group(1) + "' " + interval.group(2));
        }
    }

    private void replace(Token first, int end, String replacement) {
        sql.append(written.sql(), copied, first.start()).append(replacement);
        edits.add(new Edit(first.position(), replacement.length() - (end - first.start())));
        copied = end;
    }
}
