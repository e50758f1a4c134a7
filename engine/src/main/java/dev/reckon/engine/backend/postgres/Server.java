package dev.reckon.engine.backend.postgres;

import com.google.common.base.Splitter;
import dev.reckon.engine.error.ReckonException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.postgresql.Driver;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/**
 * Connects to one database. The driver repeats a URL that it cannot read in its errors and its log, so it never sees
 * the URL's parameters, where a password may be: it gets them as properties.
 */
final class Server implements AutoCloseable {
    private static final int SECONDS_TO_ANSWER = 5;

    private static final int MOST_IDLE = 2;
    private static final String HOST = "(\\[[\\w:.%]+]|[\\w.-]*)(:\\d+)?";
    private static final Pattern ADDRESS =
            Pattern.compile("jdbc:postgresql:(/|//" + HOST + "(," + HOST + ")*/)?[^/@;&=]*");
    private static final Map<String, String> VARIABLES = Map.of("PGUSER", "user", "PGPASSWORD", "password");

    private final String address;
    private final Properties properties = new Properties();
    private final BlockingQueue<Connection> idle = new ArrayBlockingQueue<>(MOST_IDLE);
    private volatile boolean closed;

    /** What the URL does not say comes from the environment, and then from the driver's own {@code .pgpass}. */
    Server(String url, Map<String, String> environment) {
        List<String> parts = Splitter.on('?').limit(2).splitToList(url);
        address = parts.getFirst();
        if (!ADDRESS.matcher(address).matches()) {
            throw new ReckonException(
                    "Expected a URL such as jdbc:postgresql://HOST:PORT/DATABASE?user=NAME, with any password in"
                            + " PGPASSWORD, in ~/.pgpass or in the parameter 'password'");
        }
        properties.setProperty("ApplicationName", "Reckon");
        VARIABLES.forEach((variable, property) -> {
            if (environment.containsKey(variable)) {
                properties.setProperty(property, environment.get(variable));
            }
        });
        if (parts.size() > 1) {
            Splitter.on('&').omitEmptyStrings().split(parts.getLast()).forEach(this::addParameter);
        }
    }

    private void addParameter(String parameter) {
        List<String> pair = Splitter.on('=').limit(2).splitToList(parameter);
        try {
            String value = pair.size() == 1 ? "" : URLDecoder.decode(pair.getLast(), StandardCharsets.UTF_8);
            properties.setProperty(pair.getFirst(), value);
        } catch (IllegalArgumentException _) {
            throw new ReckonException("A parameter of the JDBC URL has a % with no two hexadecimal digits after it");
        }
    }

    /** The URL with only the parameters that decide which tables and rows are seen. */
    String location() {
        String parameters = Stream.of("user", "currentSchema")
                .filter(properties::containsKey)
                .map(name -> name + "=" + properties.getProperty(name))
                .collect(Collectors.joining("&"));
        return parameters.isEmpty() ? address : address + "?" + parameters;
    }

    /** A connection whose transactions are read-only, and are never committed. */
    private Connection connect() throws SQLException {
        Connection connection = Objects.requireNonNull(new Driver().connect(address, properties));
        connection.setAutoCommit(false);
        connection.setReadOnly(true);
        return connection;
    }

    /** An idle connection that still works, or else a new one, which costs more than a small query does. */
    Connection borrow() throws SQLException {
        for (Connection kept = idle.poll(); kept != null; kept = idle.poll()) {
            if (kept.isValid(SECONDS_TO_ANSWER)) {
                return kept;
            }
            kept.close();
        }
        return connect();
    }

    /** Ends a connection's transaction, and with it its settings, and keeps it for the next query. */
    void giveBack(Connection connection) throws SQLException {
        try {
            connection.rollback();
        } catch (SQLException _) {
            // It has died, which whoever used it has either heard already or need not.
            connection.close();
            return;
        }
        if (!idle.offer(connection)) {
            connection.close();
        } else if (closed) {
            close();
        }
    }

    @Override
    public void close() throws SQLException {
        closed = true;
        for (Connection kept = idle.poll(); kept != null; kept = idle.poll()) {
            kept.close();
        }
    }

    /** The server's own words, without a position in SQL that the user did not write. */
    static ReckonException translate(SQLException failure) {
        ServerErrorMessage said = failure instanceof PSQLException error ? error.getServerErrorMessage() : null;
        return new ReckonException("PostgreSQL: " + (said == null ? failure.getMessage() : said.getMessage()), failure);
    }
}
