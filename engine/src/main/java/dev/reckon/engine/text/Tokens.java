package dev.reckon.engine.text;

import dev.reckon.engine.error.ReckonException;
import dev.reckon.engine.text.Token.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** A cursor over the tokens of a text, with what a small hand-written parser needs. */
public final class Tokens {
    private final SqlText text;
    private final Lexer lexer;
    private final List<Token> ahead = new ArrayList<>();

    /** A cursor before the text's first token. */
    public Tokens(SqlText text) {
        this.text = text;
        this.lexer = new Lexer(text);
    }

    /** The next token, which stays the next. */
    public Token peek() {
        return peek(0);
    }

    /** The token that many after the next. */
    public Token peek(int distance) {
        while (ahead.size() <= distance) {
            ahead.add(lexer.next());
        }
        return ahead.get(distance);
    }

    /** Takes the next token. */
    public Token next() {
        return ahead.isEmpty() ? lexer.next() : ahead.removeFirst();
    }

    /** Whether no token is left. */
    public boolean atEnd() {
        return peek().kind() == Kind.END;
    }

    /** Whether these keywords or signs come next. */
    public boolean at(String... words) {
        for (int i = 0; i < words.length; i++) {
            if (!peek(i).is(words[i])) {
                return false;
            }
        }
        return true;
    }

    /** Takes these keywords or signs if all of them come next. */
    public boolean accept(String... words) {
        boolean found = at(words);
        if (found) {
            ahead.subList(0, words.length).clear();
        }
        return found;
    }

    /** Takes these keywords or signs, which must come next. */
    public void expect(String... words) {
        for (String word : words) {
            if (!accept(word)) {
                throw expected("'" + word + "'");
            }
        }
    }

    /** Checks that no token is left. */
    public void expectEnd() {
        if (!atEnd()) {
            throw expected("the end of the statement");
        }
    }

    /** Takes a name, quoted or not. */
    public Token name() {
        if (peek().kind() != Kind.WORD && peek().kind() != Kind.QUOTED_NAME) {
            throw expected("a name");
        }
        return next();
    }

    /** Takes a name such as {@code public.orders}, and gives its last part. */
    public Token lastName() {
        Token name = name();
        while (accept(".")) {
            name = name();
        }
        return name;
    }

    /** Takes a string, a word or a number. */
    public String value() {
        String sign = accept("-") ? "-" : "";
        if (atEnd() || peek().kind() == Kind.SIGN) {
            throw expected("a value");
        }
        String whole = sign + next().text();
        return accept(".") ? whole + "." + name().text() : whole;
    }

    /** Takes one or more items with commas between them. */
    public <T> List<T> list(Supplier<T> item) {
        List<T> items = new ArrayList<>();
        do {
            items.add(item.get());
        } while (accept(","));
        return items;
    }

    /** Takes a {@link #list} in parentheses. */
    public <T> List<T> parenthesized(Supplier<T> item) {
        expect("(");
        List<T> items = list(item);
        expect(")");
        return items;
    }

    /** The text from the next token on. */
    public SqlText rest() {
        return new SqlText(text.sql().substring(peek().start()), peek().position());
    }

    /** The error for finding the next token instead of what is described. */
    public ReckonException expected(String what) {
        return peek().position().error("Expected " + what + " but found " + peek());
    }
}
