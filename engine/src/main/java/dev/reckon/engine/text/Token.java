package dev.reckon.engine.text;

/**
 * One word, literal or sign of SQL.
 *
 * @param kind which of these it is
 * @param text its text, without quotes
 * @param start the offset of its first character
 * @param end the offset after its last character
 * @param position where a user finds it
 */
public record Token(Kind kind, String text, int start, int end, Position position) {
    /** The kinds of token. */
    public enum Kind {
        /** A keyword, a name without quotes, or a run of digits. */
        WORD,
        QUOTED_NAME,
        STRING,
        /** Any other single character. */
        SIGN,
        END
    }

    /** Whether this is the given keyword, in any letter case, or sign. */
    public boolean is(String wordOrSign) {
        return (kind == Kind.WORD || kind == Kind.SIGN) && text.equalsIgnoreCase(wordOrSign);
    }

    /** Whether this is a run of digits, or starts as one. */
    public boolean isNumber() {
        return kind == Kind.WORD && Character.isDigit(text.charAt(0));
    }

    @Override
    public String toString() {
        return kind == Kind.END ? "the end" : "'" + text + "'";
    }
}
