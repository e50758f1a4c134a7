package dev.reckon.engine.backend.postgres;

import dev.reckon.engine.catalog.Catalog;
import dev.reckon.engine.catalog.CatalogTable;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** The tables and views on a PostgreSQL user's search path. Reading them is the only right that it needs. */
public final class PostgresCatalog implements Catalog {

    private final Server server;

    @FunctionalInterface
    private interface Question<T> {
        T ask(SchemaReader reader) throws SQLException;
    }

    /** A catalog that connects when it is first asked something. */
    public PostgresCatalog(String url) {
        this.server = new Server(url, System.getenv());
    }

    /** Whether a catalog's location is a URL of PostgreSQL. */
    public static boolean accepts(String location) {
        return location.startsWith("jdbc:postgresql:");
    }

    @Override
    public String location() {
        return server.location();
    }

    @Override
    public List<String> tableNames() {
        return ask(SchemaReader::tableNames);
    }

    @Override
    public Optional<CatalogTable> table(String name) {
        return ask(reader -> reader.table(name));
    }

    @Override
    public Optional<String> nameIn(String schema, String table) {
        return ask(reader -> reader.nameIn(schema, table));
    }

    @Override
    public boolean hasOpaqueTypes() {
        return true;
    }

    @Override
    public void close() {
        try {
            server.close();
        } catch (SQLException e) {
            throw Server.translate(e);
        }
    }

    Server server() {
        return server;
    }

    /** Each question has a transaction of its own, so that none stays open and each sees the present. */
    private <T> T ask(Question<T> question) {
        try {
            Connection connection = server.borrow();
            try {
                return question.ask(new SchemaReader(server, connection));
            } finally {
                server.giveBack(connection);
            }
        } catch (SQLException e) {
            throw Server.translate(e);
        }
    }
}
