package dev.reckon.engine.text;

import java.util.ArrayList;
import java.util.List;

/**
 * A piece of SQL and where it came from, so that errors can point into the user's file.
 *
 * @param sql the text
 * @param start the place of its first character
 */
public record SqlText(String sql, Position start) {
    /** Text that was given directly. */
    public static SqlText of(String sql) {
        return new SqlText(sql, Position.START);
    }

    /** The statements between this text's semicolons, without the empty ones. */
    public List<SqlText> statements() {
        List<SqlText> statements = new ArrayList<>();
        Tokens tokens = new Tokens(this);
        while (!tokens.atEnd()) {
            if (!tokens.accept(";")) {
                Token first = tokens.next();
                Token last = first;
                while (!tokens.atEnd() && !tokens.at(";")) {
                    last = tokens.next();
                }
                statements.add(new SqlText(sql.substring(first.start(), last.end()), first.position()));
            }
        }
        return statements;
    }
}
