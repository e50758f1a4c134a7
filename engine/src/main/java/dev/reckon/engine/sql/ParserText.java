package dev.reckon.engine.sql;

import dev.reckon.engine.text.Position;
import dev.reckon.engine.text.SqlText;
import dev.reckon.engine.text.Token;
import dev.reckon.engine.text.Tokens;
import java.util.ArrayList;
import java.util.List;

/** A query's text as Calcite's parser gets it, without {@link Liberties}, and the way back to the user's places. */
final class ParserText {
    private static final char NO_BREAK_SPACE = '\u00a0';

    /** Text that grew by so many characters, starting at a place in the user's text. */
    private record Shift(Position place, int growth) {}

    private final SqlText written;
    private final StringBuilder sql = new StringBuilder();
    private final List<Shift> shifts = new ArrayList<>();

    ParserText(SqlText written) {
        this.written = written;
        String plain = withPlainSpaces(written);
        int copied = 0;
        for (Liberties.Edit edit : Liberties.in(written)) {
            Token token = edit.token();
            int start = edit.after() ? token.end() : token.start();
            sql.append(plain, copied, start).append(edit.text());
            shifts.add(new Shift(token.position(), edit.text().length() - (token.end() - start)));
            copied = token.end();
        }
        sql.append(plain, copied, plain.length());
    }

    /** A query that was copied from a web page may have no-break spaces between its words. */
    private static String withPlainSpaces(SqlText text) {
        if (text.sql().indexOf(NO_BREAK_SPACE) < 0) {
            return text.sql();
        }
        StringBuilder plain = new StringBuilder(text.sql().replace(NO_BREAK_SPACE, ' '));
        for (Tokens tokens = new Tokens(text); !tokens.atEnd(); ) {
            Token token = tokens.next();
            for (int i = token.start(); i < token.end(); i++) {
                plain.setCharAt(i, text.sql().charAt(i));
            }
        }
        return plain.toString();
    }

    String sql() {
        return sql.toString();
    }

    SqlText written() {
        return written;
    }

    /** The place in the user's file of a line and column of {@link #sql}. */
    Position place(int line, int column) {
        if (line < 1) {
            return written.start();
        }
        Position shifted = written.start().plus(line, column);
        int original = shifted.column();
        for (Shift shift : shifts) {
            if (shift.place().line() == shifted.line() && shift.place().column() < original) {
                original = Math.max(shift.place().column(), original - shift.growth());
            }
        }
        return new Position(shifted.file(), shifted.line(), original);
    }
}
