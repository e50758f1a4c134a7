package dev.reckon.engine.text;

import dev.reckon.engine.text.Token.Kind;

/** Cuts SQL into tokens, skipping spaces and comments. */
final class Lexer {
    private static final char BYTE_ORDER_MARK = '\uFEFF';

    private final String sql;
    private final Position origin;
    private int offset;
    private int line = 1;
    private int lineStart;

    Lexer(SqlText text) {
        this.sql = text.sql();
        this.origin = text.start();
    }

    Token next() {
        skipSpacesAndComments();
        int start = offset;
        Position position = position();
        if (start == sql.length()) {
            return new Token(Kind.END, "", start, start, position);
        }
        char first = sql.charAt(start);
        boolean backslashEscapes = sql.regionMatches(true, start, "E'", 0, 2);
        if (backslashEscapes || first == '\'' || first == '"' || first == '`') {
            offset += backslashEscapes ? 1 : 0;
            String text = quoted(backslashEscapes, position);
            Kind kind = backslashEscapes || first == '\'' ? Kind.STRING : Kind.QUOTED_NAME;
            return new Token(kind, text, start, offset, position);
        }
        boolean word = isWordPart(first);
        do {
            offset++;
        } while (word && offset < sql.length() && isWordPart(sql.charAt(offset)));
        return new Token(word ? Kind.WORD : Kind.SIGN, sql.substring(start, offset), start, offset, position);
    }

    private String quoted(boolean backslashEscapes, Position position) {
        char quote = take();
        StringBuilder text = new StringBuilder();
        while (offset < sql.length()) {
            char next = take();
            boolean more = offset < sql.length();
            if (more && ((next == quote && sql.charAt(offset) == quote) || (next == '\\' && backslashEscapes))) {
                next = take();
            } else if (next == quote) {
                return text.toString();
            }
            text.append(next);
        }
        throw position.error("The " + quote + " here is never closed");
    }

    private void skipSpacesAndComments() {
        while (offset < sql.length()) {
            char next = sql.charAt(offset);
            if (Character.isWhitespace(next) || Character.isSpaceChar(next) || next == BYTE_ORDER_MARK) {
                take();
            } else if (sql.startsWith("--", offset)) {
                while (offset < sql.length() && sql.charAt(offset) != '\n' && sql.charAt(offset) != '\r') {
                    offset++;
                }
            } else if (sql.startsWith("/*", offset)) {
                int close = sql.indexOf("*/", offset + 2);
                if (close < 0) {
                    throw position().error("The comment here is never closed");
                }
                while (offset < close + 2) {
                    take();
                }
            } else {
                return;
            }
        }
    }

    private char take() {
        char taken = sql.charAt(offset++);
        if (taken == '\n' || (taken == '\r' && !sql.startsWith("\n", offset))) {
            line++;
            lineStart = offset;
        }
        return taken;
    }

    private Position position() {
        return origin.plus(line, offset - lineStart + 1);
    }

    private static boolean isWordPart(char c) {
        return Character.isUnicodeIdentifierPart(c) || Character.isSurrogate(c) || c == '$';
    }
}
