package dev.reckon.engine.embedded;

import dev.reckon.engine.error.ReckonException;
import java.sql.SQLException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.text.StringEscapeUtils;

/** Shortens DuckDB's errors to the cause and the place. */
public final class DuckDbErrors {
    private static final Pattern CSV =
            Pattern.compile("(?s)CSV Error on Line: (?<row>\\d+)\\R(?<detail>.*?)\\R\\s*file = (?<file>[^\\r\\n]*)");
    private static final Pattern CONVERSION =
            Pattern.compile("converting column \"#(\\d+)\"\\. Could not convert string \"(.*)\" to '(.*)'");
    private static final Pattern WRAPPED = Pattern.compile("\"exception_message\":\"(.*?)(?<!\\\\)\"");
    private static final Pattern WIDTH = Pattern.compile("Expected Number of Columns: (\\d+) Found: (\\d+)");
    private static final Pattern ERROR_CLASS =
            Pattern.compile("^(java\\.sql\\.SQLException: )?([A-Z][\\w ]*? Error: )+");

    private DuckDbErrors() {}

    /** The error to show for a failure of DuckDB. For a malformed CSV file it names the file and the row. */
    public static ReckonException translate(SQLException failure) {
        String message = unwrapped(String.valueOf(failure.getMessage()));
        Matcher csv = CSV.matcher(message);
        return new ReckonException(
                csv.find()
                        ? csv.group("file") + ", row " + csv.group("row") + ": " + csvCause(csv.group("detail"))
                        : ERROR_CLASS
                                .matcher(message.lines().findFirst().orElse(""))
                                .replaceFirst(""),
                failure);
    }

    /** A failed write in the background carries its cause as JSON. */
    private static String unwrapped(String message) {
        Matcher wrapped = WRAPPED.matcher(message);
        return wrapped.find() ? StringEscapeUtils.unescapeJson(wrapped.group(1)) : message;
    }

    private static String csvCause(String detail) {
        Matcher conversion = CONVERSION.matcher(detail);
        if (conversion.find()) {
            return "'%s' in column %d is not a value of type %s"
                    .formatted(conversion.group(2), Integer.parseInt(conversion.group(1)) + 1, conversion.group(3));
        }
        Matcher width = WIDTH.matcher(detail);
        if (width.find()) {
            return "The row has %s cells but the header has %s".formatted(width.group(2), width.group(1));
        }
        return detail.lines()
                .filter(line -> !line.isBlank() && !line.startsWith("Original Line"))
                .findFirst()
                .orElse("The row is malformed");
    }
}
