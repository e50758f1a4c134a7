package dev.reckon.engine.text;

import dev.reckon.engine.error.ReckonException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads the small text files that users write by hand. */
public final class TextFiles {
    private TextFiles() {}

    /** The text of a UTF-8 file, without the byte order mark that some editors add. */
    public static String read(Path file) {
        try {
            String text = Files.readString(file);
            return text.startsWith("\uFEFF") ? text.substring(1) : text;
        } catch (IOException e) {
            throw ReckonException.ofFile(file, e);
        }
    }

    /** A file of SQL. */
    public static SqlText readSql(Path file) {
        return new SqlText(read(file), new Position(file.toString(), 1, 1));
    }
}
