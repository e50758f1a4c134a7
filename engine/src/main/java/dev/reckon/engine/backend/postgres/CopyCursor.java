package dev.reckon.engine.backend.postgres;

import dev.reckon.engine.backend.Rewrite;
import dev.reckon.engine.backend.sql.JdbcRows;
import dev.reckon.engine.error.ReckonException;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.stream.Collectors;
import org.apache.calcite.rel.type.RelDataType;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyOut;

/**
 * Streams one query with {@code COPY ... TO STDOUT}, over a connection that it has to itself. A JDBC result would either be held
 * whole in memory or come through a server-side cursor, for which PostgreSQL uses no parallel workers.
 */
final class CopyCursor implements JdbcRows.Cursor, AutoCloseable {
    private final Server server;
    private final Rewrite query;
    /** Where each field of the current line starts, and where one more would. */
    private final int[] starts;

    private volatile @Nullable Connection connection;
    private @Nullable CopyOut copy;
    private boolean interrupted;
    private byte[] line = {};

    CopyCursor(Server server, Rewrite query, int width) {
        this.server = server;
        this.query = query;
        this.starts = new int[width + 1];
    }

    @Override
    public boolean next() throws SQLException {
        if (copy == null) {
            copy = start();
        }
        byte[] read = copy.isActive() ? copy.readFromCopy() : null;
        if (read == null) {
            return false;
        }
        line = read;
        int field = 1;
        for (int i = 0; i < read.length && field < starts.length; i++) {
            if (read[i] == '\t' || read[i] == '\n') {
                starts[field++] = i + 1;
            }
        }
        return true;
    }

    private CopyOut start() throws SQLException {
        Connection opened = server.borrow();
        connection = opened;
        try (Statement statement = opened.createStatement()) {
            statement.execute(query.setup().stream()
                    .map(setting -> setting.replaceFirst("SET", "SET LOCAL") + "; ")
                    .collect(Collectors.joining(
                            "", "", "SET LOCAL bytea_output = hex; SET LOCAL extra_float_digits = 3")));
        }
        return opened.unwrap(PGConnection.class).getCopyAPI().copyOut("COPY (" + query.sql() + ") TO STDOUT");
    }

    /** A field of the current row, as PostgreSQL prints it. */
    @Nullable
    String text(int column) {
        int start = starts[column];
        int length = starts[column + 1] - start - 1;
        if (length == 2 && line[start] == '\\' && line[start + 1] == 'N') {
            return null;
        }
        String escaped = new String(line, start, length, StandardCharsets.UTF_8);
        return escaped.indexOf('\\') < 0 ? escaped : unescape(escaped);
    }

    private static String unescape(String escaped) {
        StringBuilder text = new StringBuilder(escaped.length());
        for (int i = 0; i < escaped.length(); i++) {
            char c = escaped.charAt(i);
            text.append(c == '\\' ? "\b\f\n\r\t\u000B\\".charAt("bfnrtv\\".indexOf(escaped.charAt(++i))) : c);
        }
        return text.toString();
    }

    @Override
    public @Nullable Object get(int column, RelDataType type) {
        String text = text(column);
        return text == null ? null : PostgresValues.parse(text, type);
    }

    @Override
    public synchronized void interrupt() throws SQLException {
        interrupted = true;
        Connection running = connection;
        if (running != null) {
            running.unwrap(PGConnection.class).cancelQuery();
        }
    }

    /** A connection serves again only after a whole result, and never where a request to cancel may be on its way. */
    @Override
    public synchronized void close() throws SQLException {
        Connection open = connection;
        connection = null;
        if (open == null || open.isClosed()) {
            return;
        }
        if (copy != null && !copy.isActive() && !interrupted) {
            server.giveBack(open);
            return;
        }
        try (open) {
            // The server notices a closed connection only when it next writes, which may be much work later.
            if (copy != null && copy.isActive()) {
                open.unwrap(PGConnection.class).cancelQuery();
            }
        }
    }

    @Override
    public ReckonException explain(SQLException failure) {
        return Server.translate(failure);
    }
}
