package dev.reckon.engine.sql;

import dev.reckon.engine.text.IntervalText;
import dev.reckon.engine.text.Position;
import dev.reckon.engine.text.SqlText;
import dev.reckon.engine.text.Token;
import dev.reckon.engine.text.Tokens;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Finds the everyday syntax of PostgreSQL and DuckDB that Calcite's parser lacks or misreads, and says what to write in
 * its place. What no standard syntax can say becomes a marker, for {@link Respellings} or {@link SelectShorthands}.
 */
final class Liberties {
    private static final List<String> AFTER_ALL = List.of(
            ")",
            ";",
            "HAVING",
            "WINDOW",
            "QUALIFY",
            "ORDER",
            "LIMIT",
            "OFFSET",
            "FETCH",
            "UNION",
            "INTERSECT",
            "EXCEPT",
            "ASC",
            "DESC",
            "NULLS");
    private static final Pattern PLAIN_MOMENT =
            Pattern.compile("(?!1582)\\d{4}-\\d\\d-\\d\\d( \\d\\d:\\d\\d:\\d\\d(\\.\\d+)?)?");
    private static final List<String> BEFORE_A_QUERY = List.of("AS", "LATERAL", "FROM", "JOIN", ",", "(");
    private static final List<String> BEFORE_A_VALUE = List.of("(", ",", "=", "SELECT", "THEN", "ELSE");

    private static final List<String> QUANTIFIERS = List.of("ANY", "SOME", "ALL");
    private static final Pattern UNIT = Pattern.compile("(?i)(year|quarter|month|week|day|hour|minute|second)s?");

    /** Text to put in the place of a token, or with {@code after} behind it. */
    record Edit(Token token, boolean after, String text) {}

    /** A parenthesis that is not yet closed, the token before it, and what to write after the closing one. */
    private record Open(Token caller, String suffix) {}

    private final String sql;
    private final Tokens tokens;
    private final List<Edit> edits = new ArrayList<>();
    private final Deque<Open> open = new ArrayDeque<>();

    /** The depths of parentheses at which a SELECT has had no FROM so far. */
    private final BitSet lackingFrom = new BitSet();

    /** By depth, the parenthesis that may start a query of WITH or FROM. */
    private final Map<Integer, Token> firstOperands = new HashMap<>();

    private final NestedJoins nestedJoins = new NestedJoins();
    private Token previous = new Token(Token.Kind.END, "", 0, 0, Position.START);
    private Token beforePrevious = previous;

    /** The latest sign to follow a minus, as in {@code t - -x}. It is no operator between two terms. */
    private Token subtractedSign = previous;

    private Liberties(SqlText text) {
        this.sql = text.sql();
        this.tokens = new Tokens(text);
    }

    /** The edits of a text, in its order. */
    static List<Edit> in(SqlText text) {
        Liberties liberties = new Liberties(text);
        while (!liberties.tokens.atEnd()) {
            liberties.visit(liberties.tokens.next());
        }
        liberties.edits.sort(Comparator.comparingInt(edit -> edit.token().start()));
        return liberties.edits;
    }

    private void visit(Token token) {
        switch (token.kind()) {
            case SIGN -> sign(token);
            case WORD -> word(token);
            case STRING -> string(token);
            default -> {
                if (sql.charAt(token.start()) == '`') {
                    quote(token);
                }
            }
        }
        beforePrevious = previous;
        previous = token;
    }

    private void sign(Token sign) {
        switch (sign.text()) {
            case "(" -> {
                open.push(new Open(previous, ""));
                if (tokens.at("(") && BEFORE_A_QUERY.stream().anyMatch(previous::is)) {
                    firstOperands.put(open.size(), tokens.peek());
                }
            }
            case ")" -> close(sign);
            case "," -> comma(sign);
            case "+", "-" -> subtractedSign = previous.is("-") ? sign : subtractedSign;
            case "." -> {
                if (!previous.isNumber()
                        && tokens.peek().kind() == Token.Kind.WORD
                        && !tokens.peek().isNumber()) {
                    quote(tokens.next());
                }
            }
            case "[" -> replaceIf(BEFORE_A_VALUE.stream().anyMatch(previous::is), sign, "ARRAY[");
            // To the parser, two slashes start a comment.
            case "=", "/" -> replaceIf(previous.is(sign.text()) && previous.end() == sign.start(), sign, "");
            case ":" -> {
                if (tokens.at(":") && tokens.peek(1).kind() == Token.Kind.WORD) {
                    cast(sign);
                }
            }
            // To the parser it is an exclusive or, and to PostgreSQL a power.
            case "^" -> throw sign.position().error("Write power(a, b) or bitwise_xor(a, b) in place of a ^ b");
            default -> {}
        }
    }

    private void close(Token parenthesis) {
        lackingFrom.clear(open.size());
        firstOperands.remove(open.size());
        String suffix = open.isEmpty() ? "" : open.pop().suffix();
        if (!suffix.isEmpty()) {
            edits.add(new Edit(parenthesis, true, suffix));
        }
    }

    private void comma(Token comma) {
        if (tokens.at("FROM")) {
            replace(comma, " ");
        } else if (isWithin("TRIM")) {
            replace(open.pop().caller(), "btrim");
            open.push(new Open(comma, ""));
        }
    }

    private void word(Token token) {
        String word = token.text().toUpperCase(Locale.ROOT);
        if (Keywords.isName(
                previous, word, tokens, isWithin("CAST") || isWithin("TRY_CAST") || isWithin("SAFE_CAST"))) {
            quote(token);
            return;
        }
        edits.addAll(nestedJoins.edits(word, token, previous, open.size()));
        if (previous.is("LIKE") || previous.is("ILIKE")) {
            replaceIf(
                    QUANTIFIERS.contains(word) && tokens.at("("),
                    token,
                    quoted(word.equals("ALL") ? LikeLists.ALL : LikeLists.ANY));
        }
        switch (word) {
            case "ISNULL" -> replaceIf(!tokens.at("(") && !startsValue(), token, "IS NULL");
            case "NOTNULL" -> replaceIf(!startsValue(), token, "IS NOT NULL");
            case "SELECT" -> lackingFrom.set(open.size());
            case "FROM" -> {
                lackingFrom.clear(open.size());
                replaceIf(
                        previous.kind() == Token.Kind.END || (previous.is("(") && !isWithin("TRIM")),
                        token,
                        "SELECT * FROM");
            }
            case "WHERE" -> replaceIf(lackingFrom.get(open.size()), token, "FROM (VALUES (0)) WHERE");
            case "ALL" ->
                replaceIf(
                        previous.is("BY")
                                && (tokens.atEnd() || AFTER_ALL.stream().anyMatch(tokens::at)),
                        token,
                        quoted(SelectShorthands.ALL));
            case "COUNT" -> {
                if (tokens.at("(", ")")) {
                    replace(tokens.peek(1), "*)");
                }
            }
            case "LIST" -> replaceIf(tokens.at("(") && !previous.is("AS") && !previous.is("WITH"), token, "array_agg");
            case "GROUP_CONCAT" -> replaceIf(tokens.at("("), token, "string_agg");
            case "AS" -> drop(tokens.at("MATERIALIZED", "(") ? 1 : tokens.at("NOT", "MATERIALIZED", "(") ? 2 : 0);
            case "DATE", "TIME", "TIMESTAMP", "TIMESTAMPTZ" -> moment(token);

            case "ROW", "ROWS" -> replaceIf(beforePrevious.is("FETCH"), token, "1 ROW");
            case "REGEXP_SPLIT_TO_TABLE" -> enclose(true, token, "UNNEST(regexp_split_to_array", ")");
            case "ON" -> enclose(previous.is("DISTINCT"), token, quoted(SelectShorthands.DISTINCT_ON), ",");
            case "GENERATE_SERIES" -> enclose(true, token, "UNNEST(generate_series", ")");
            case "ORDER", "LIMIT", "OFFSET", "FETCH" -> encloseOperands(token);
            case "IGNORE", "RESPECT" -> nullTreatment(token);
            default -> {}
        }
    }

    private void string(Token string) {
        if (previous.is("INTERVAL")) {
            if (string.text().chars().anyMatch(Character::isLetter)
                    || !UNIT.matcher(tokens.peek().text()).matches()) {
                replace(string, interval(string, beforePrevious, tokens.peek()));
            }
        } else if (tokens.at(":", ":", "INTERVAL")) {
            replace(string, "INTERVAL " + interval(string, previous, tokens.peek(3)));
            drop(3);
        } else if (previous.is("(") && isWithin("EXTRACT") && string.text().matches("[a-zA-Z]+")) {
            replace(string, string.text());
        }
    }

    /** No interval of the standard has both months and days, so they are added or subtracted in turn. */
    private String interval(Token string, Token before, Token after) {
        List<IntervalText> parts = IntervalText.parts(string.text());
        if (parts.isEmpty()) {
            throw string.position()
                    .error(
                            "Write an interval as '3 days', '1 year 2 months' or '01:30', in whole months or milliseconds");
        }
        boolean isTerm = (before.is("+") || before.is("-")) && !before.equals(subtractedSign);
        if (parts.size() > 1 && (!isTerm || after.is("*") || after.is("/"))) {
            throw string.position()
                    .error("An interval of both months and days can only be added to a time, or subtracted");
        }
        return parts.stream()
                .map(IntervalText::toString)
                .collect(Collectors.joining(" " + before.text() + " INTERVAL "));
    }

    /** The parser reads {@code a / b::float} as {@code (a / b)::float}, but {@code b[CAST(NULL AS float)]} binds tightly. */
    private void cast(Token firstColon) {
        replace(firstColon, "[CAST(NULL AS ");
        drop(1);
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
        edits.add(new Edit(last, true, ")]"));
    }

    /** A cast takes more spellings than a literal does, and the days that Calcite's calendar skips in 1582. */
    private void moment(Token type) {
        if (tokens.peek().kind() == Token.Kind.STRING
                && (type.is("TIMESTAMPTZ")
                        || !PLAIN_MOMENT.matcher(tokens.peek().text()).matches())) {
            replace(type, "CAST(");
            edits.add(new Edit(tokens.next(), true, " AS " + type.text() + ")"));
        }
    }

    /** In WITH and FROM, the parser takes no ORDER BY or limit on a query that starts with a parenthesis. */
    private void encloseOperands(Token clause) {
        Token first = firstOperands.remove(open.size());
        if (first != null) {
            replace(first, "SELECT * FROM ((");
            replace(clause, ") " + clause.text());
        }
    }

    /** The standard has {@code IGNORE NULLS} after the parenthesis. */
    private void nullTreatment(Token first) {
        if (tokens.at("NULLS", ")") && tokens.peek(2).is("OVER") && !open.isEmpty()) {
            replace(first, "");
            drop(1);
            open.push(new Open(open.pop().caller(), " " + first.text() + " NULLS"));
        }
    }

    /** If a parenthesis follows, puts something in a word's place and something after the closing parenthesis. */
    private void enclose(boolean applies, Token word, String before, String after) {
        if (applies && tokens.accept("(")) {
            replace(word, before);
            open.push(new Open(word, after));
        }
    }

    private boolean isWithin(String function) {
        return !open.isEmpty() && open.element().caller().is(function);
    }

    private boolean startsValue() {
        return previous.is("AS") || previous.is("BY") || BEFORE_A_VALUE.stream().anyMatch(previous::is);
    }

    private void drop(int count) {
        for (int i = 0; i < count; i++) {
            replace(tokens.next(), "");
        }
    }

    private void quote(Token name) {
        replace(name, quoted(name.text()));
    }

    private static String quoted(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    private void replaceIf(boolean applies, Token token, String text) {
        if (applies) {
            replace(token, text);
        }
    }

    private void replace(Token token, String text) {
        edits.add(new Edit(token, false, text));
    }
}
