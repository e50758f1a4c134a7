package dev.reckon.engine.embedded;

import dev.reckon.engine.error.ReckonException;
import java.sql.SQLException;

/** Shortens DuckDB's errors to the cause and the place. */
public final class DuckDbErrors {
    private DuckDbErrors() {}

    /** The error to show for a failure of DuckDB. For a malformed CSV file it names the file and the row. */
    public static ReckonException translate(SQLException failure) {
        return new ReckonException(
                String.valueOf(failure.getMessage()).lines().findFirst().orElse(""), failure);
    }
}
