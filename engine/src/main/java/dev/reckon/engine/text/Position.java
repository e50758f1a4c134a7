package dev.reckon.engine.text;

import dev.reckon.engine.error.ReckonException;

/**
 * A place in a text.
 *
 * @param file the text's file, or empty if it was given directly
 * @param line from 1
 * @param column from 1
 */
public record Position(String file, int line, int column) {
    /** The start of a text that was given directly. */
    public static final Position START = new Position("", 1, 1);

    /** The place in the whole text of a line and column that count from this place. */
    public Position plus(int innerLine, int innerColumn) {
        return new Position(file, line + innerLine - 1, innerLine == 1 ? column + innerColumn - 1 : innerColumn);
    }

    /** An error at this place. */
    public ReckonException error(String cause) {
        return new ReckonException(this + ": " + cause);
    }

    @Override
    public String toString() {
        return (file.isEmpty() ? "" : file + ", ") + "line " + line + ", column " + column;
    }
}
