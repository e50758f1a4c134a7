package dev.reckon.engine.catalog;

import java.util.List;
import java.util.Optional;

/** A set of tables with bare names. Safe for many threads. */
public interface Catalog extends AutoCloseable {
    /** Tells this catalog from others across runs, as an absolute path or a URL does. It holds no password. */
    String location();

    /** The names of the tables as they are now, found without reading any of them. */
    List<String> tableNames();

    /** The names that a statement may use: also those of tables that are only made when they are first asked for. */
    default List<String> namesOnOffer() {
        return tableNames();
    }

    /** The name on offer that a written one means, as {@link Names#find} has it. It need not look at other tables. */
    default Optional<String> find(String written) {
        return Names.find(written, namesOnOffer());
    }

    /**
     * The table of exactly this name as it is now. The result is a snapshot: ask once for each statement. Two snapshots
     * are equal when nothing that a plan may rely on has changed between them.
     *
     * @throws dev.reckon.engine.error.ReckonException if the table exists but cannot be read
     */
    Optional<CatalogTable> table(String name);

    /** The name that {@link #table} takes for a table that is written with its schema, each in any letter case. */
    default Optional<String> nameIn(String schema, String table) {
        return Optional.empty();
    }

    /** Whether a column that is called a string may be of some type that only its database knows. */
    default boolean hasOpaqueTypes() {
        return false;
    }

    @Override
    default void close() {}
}
