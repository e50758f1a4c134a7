package dev.reckon.engine.embedded;

import java.nio.file.Path;
import java.util.Collection;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes names, strings and paths into DuckDB's SQL so that they stay text. */
public final class DuckDbText {
    private static final Pattern WILDCARD = Pattern.compile("[*?\\[]");

    private DuckDbText() {}

    /** A quoted name. */
    public static String identifier(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    /** A string literal. */
    public static String literal(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    /** A literal that makes a reader such as {@code read_csv} open this file, whatever wildcards its name holds. */
    public static String fileToRead(Path file) {
        return literal(WILDCARD.matcher(file.toString()).replaceAll("[$0]"));
    }

    /** A list of {@link #fileToRead}. */
    public static String filesToRead(Collection<Path> files) {
        return files.stream().map(DuckDbText::fileToRead).collect(Collectors.joining(", ", "[", "]"));
    }
}
