package dev.reckon.cli.shell;

import dev.reckon.engine.error.ReckonException;
import dev.reckon.engine.text.SqlText;
import dev.reckon.engine.text.Tokens;
import org.jline.reader.EOFError;
import org.jline.reader.ParsedLine;
import org.jline.reader.impl.DefaultParser;

/** Tells JLine when the input is complete, and where its words start. */
final class InputParser extends DefaultParser {
    InputParser() {
        setEscapeChars(new char[0]);
    }

    static boolean isQuit(String input) {
        return input.matches("(?i)\\s*(quit|exit|\\\\q)[\\s;]*");
    }

    static boolean isHelp(String input) {
        return input.matches("(?i)\\s*(help|\\\\?\\?)[\\s;]*");
    }

    @Override
    public ParsedLine parse(String input, int cursor, ParseContext context) {
        if (context == ParseContext.ACCEPT_LINE && !isQuit(input) && !isHelp(input) && !isComplete(input)) {
            throw new EOFError(-1, -1, "The statement goes on");
        }
        return super.parse(input, cursor, context);
    }

    @Override
    public boolean isDelimiterChar(CharSequence input, int at) {
        char c = input.charAt(at);
        return !Character.isLetterOrDigit(c) && c != '_' && c != '"' && c != '\'';
    }

    private static boolean isComplete(String input) {
        try {
            boolean ended = true;
            for (Tokens tokens = new Tokens(SqlText.of(input)); !tokens.atEnd(); ) {
                ended = tokens.next().is(";");
            }
            return ended;
        } catch (ReckonException openQuoteOrComment) {
            return false;
        }
    }
}
