package dev.reckon.engine.jdbc;

import com.google.common.base.Splitter;
import dev.reckon.engine.Reckon;
import dev.reckon.engine.Settings;
import dev.reckon.engine.error.ReckonException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.logging.Logger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Opens {@code jdbc:reckon:CATALOG;name=value;...}. The names are {@code config} and those of {@link Settings#set}; they
 * may also be given as connection properties.
 */
public final class ReckonDriver implements Driver {
    static final String PREFIX = "jdbc:reckon:";
    static final int MAJOR_VERSION = 0;
    static final int MINOR_VERSION = 1;

    private static final List<String> LOGIN = List.of("user", "password");

    static {
        try {
            DriverManager.registerDriver(new ReckonDriver());
        } catch (SQLException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    @Override
    public boolean acceptsURL(String url) {
        return url.startsWith(PREFIX);
    }

    @Override
    public @Nullable Connection connect(String url, @Nullable Properties properties) throws SQLException {
        if (!acceptsURL(url)) {
            return null;
        }
        String rest = url.substring(PREFIX.length());
        // Within a database's own URL, ? and & start that driver's parameters.
        List<String> parts = Splitter.onPattern(
                        rest.startsWith("jdbc:") || !rest.matches("[^;]*\\?\\w+=.*") ? ";" : "[?&;]")
                .splitToList(rest);
        try {
            if (parts.getFirst().isEmpty()) {
                throw new ReckonException("The URL names no catalog. Try " + PREFIX + "tpch");
            }
            Settings settings = settings(properties, parts.subList(1, parts.size()));
            return new JdbcConnection(Reckon.open(withLogin(parts.getFirst(), properties), settings)).facade;
        } catch (ReckonException | InvalidPathException e) {
            throw new SQLException(e.getMessage(), "08001", e);
        }
    }

    /** A database gets the user and password that a tool asked for, unless its own URL says otherwise. */
    private static String withLogin(String catalog, @Nullable Properties properties) {
        if (properties == null || !catalog.startsWith("jdbc:")) {
            return catalog;
        }
        List<String> url = Splitter.on('?').limit(2).splitToList(catalog);
        Stream<String> login = LOGIN.stream()
                .filter(name -> !properties.getProperty(name, "").isEmpty())
                .map(name -> name + "=" + URLEncoder.encode(properties.getProperty(name), StandardCharsets.UTF_8));
        return Stream.concat(login, url.stream().skip(1)).collect(Collectors.joining("&", url.getFirst() + "?", ""));
    }

    private static Settings settings(@Nullable Properties properties, List<String> fromUrl) {
        Map<String, String> given = new LinkedHashMap<>();
        if (properties != null) {
            properties.stringPropertyNames().forEach(name -> given.put(name, properties.getProperty(name, "")));
        }
        for (String pair : fromUrl) {
            int equals = pair.indexOf('=');
            if (equals > 0) {
                given.put(
                        pair.substring(0, equals).strip(),
                        pair.substring(equals + 1).strip());
            } else if (!pair.isBlank()) {
                throw new ReckonException("After the catalog, the URL takes only ;name=value");
            }
        }
        // Tools send these whether or not a database wants them.
        LOGIN.forEach(given::remove);
        Settings settings = new Settings();
        String config = given.remove("config");
        if (config != null) {
            settings.configFile(Path.of(config));
        }
        given.forEach(settings::set);
        return settings;
    }

    @Override
    public DriverPropertyInfo[] getPropertyInfo(String url, Properties properties) {
        return new DriverPropertyInfo[0];
    }

    @Override
    public int getMajorVersion() {
        return MAJOR_VERSION;
    }

    @Override
    public int getMinorVersion() {
        return MINOR_VERSION;
    }

    @Override
    public boolean jdbcCompliant() {
        return false;
    }

    @Override
    public Logger getParentLogger() throws SQLFeatureNotSupportedException {
        throw new SQLFeatureNotSupportedException("Reckon logs through SLF4J");
    }
}
