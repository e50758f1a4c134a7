package dev.reckon.tests.corpus;

import dev.reckon.engine.error.ReckonException;
import java.sql.SQLException;
import java.util.regex.Pattern;

/** What came of one query, and why. */
record Verdict(Kind kind, String cause) {
    private static final Pattern STRICTER_THAN_SQLITE =
            Pattern.compile("(?i)by zero|overflow|out of range|is not being grouped");

    enum Kind {
        RIGHT,
        /**
         * An error that PostgreSQL's semantics call for and SQLite's do not, in a query that the corpus itself marks as
         * not for PostgreSQL, and that fails as written too. Rows that differ are never excused.
         */
        DIALECT,
        REFUSED,
        /** Other rows than the corpus has, or a crash. */
        WRONG
    }

    static Verdict of(Step.Check check, Database database) throws SQLException {
        String sql = database.prepare(check.sql());
        try {
            if (check.accepts(database.optimized(sql))) {
                return new Verdict(Kind.RIGHT, "");
            }
        } catch (ReckonException e) {
            return refusal(causeOf(e), check, sql, database);
        } catch (RuntimeException | AssertionError e) {
            return new Verdict(Kind.WRONG, "crashed: " + e);
        }
        return new Verdict(Kind.WRONG, "other rows");
    }

    private static Verdict refusal(String cause, Step.Check check, String sql, Database database) {
        try {
            database.asWritten(sql);
            return new Verdict(Kind.REFUSED, "only when optimized: " + cause);
        } catch (ReckonException _) {
            boolean dialect = check.notForPostgres()
                    && STRICTER_THAN_SQLITE.matcher(cause).find();
            return new Verdict(dialect ? Kind.DIALECT : Kind.REFUSED, cause);
        }
    }

    /** The message without what varies from one query to the next. */
    private static String causeOf(ReckonException refusal) {
        return String.valueOf(refusal.getMessage())
                .replaceFirst("(?i)^line \\d+, column \\d+: ", "")
                .replaceAll("-?\\d+", "#");
    }
}
