package dev.reckon.engine.backend.postgres;

import dev.reckon.engine.analyze.read.Fields;
import dev.reckon.engine.catalog.CatalogTable;
import dev.reckon.engine.catalog.Column;
import dev.reckon.engine.catalog.DeclaredKeys;
import dev.reckon.stats.ColumnFacts;
import dev.reckon.stats.Keys;
import dev.reckon.stats.TableFacts;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/** Describes tables from the system catalogs that every user may read. One off the search path is named with its schema. */
record SchemaReader(Server server, Connection connection) {
    private static final String READABLE = """
            FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
            WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') AND has_any_column_privilege(c.oid, 'SELECT')
            """;

    private static final String VISIBLE =
            "(pg_table_is_visible(c.oid) AND n.nspname NOT IN ('pg_catalog', 'information_schema'))";

    private static final String QUALIFIED = "format('%I.%I', n.nspname, c.relname)";

    private static final String NAME =
            "SELECT CASE WHEN " + VISIBLE + " THEN c.relname::text ELSE " + QUALIFIED + " END " + READABLE
                    + "AND lower(n.nspname) = lower(?) AND lower(c.relname) = lower(?) ORDER BY n.nspname <> ?, c.relname <> ?";

    /**
     * Constraints hold for all that a scan reads only in a partitioned table, or a plain one that none inherits from.
     * The version moves when a table is rewritten, or when its size or its count of changes has grown by a fifth.
     */
    private static final String TABLE = """
            SELECT c.oid, n.nspname, c.relname, c.relkind = 'p' OR c.relkind = 'r' AND NOT c.relhassubclass,
              (SELECT concat_ws('-', sum(pg_relation_filenode(part)::int8),
                  floor(log(1.2, 1 + sum(pg_relation_size(part)))),
                  floor(log(1.2, 1 + sum(pg_stat_get_tuples_inserted(part) + pg_stat_get_tuples_updated(part)
                      + pg_stat_get_tuples_deleted(part)))))
               FROM (SELECT c.oid::regclass UNION SELECT relid FROM pg_partition_tree(c.oid)) parts(part))
            """ + READABLE + "AND ";

    private static final String COLUMNS = """
            WITH RECURSIVE typed AS (
              SELECT attnum, attname, attnotnull, atttypid, atttypmod FROM pg_attribute
              WHERE attrelid = ?::oid AND attnum > 0 AND NOT attisdropped
                AND has_column_privilege(attrelid, attnum, 'SELECT')
              UNION ALL
              SELECT attnum, attname, attnotnull, typbasetype, typtypmod
              FROM typed JOIN pg_type t ON t.oid = atttypid WHERE typtype = 'd')
            SELECT attname, typname, atttypmod, attnotnull
            FROM typed JOIN pg_type t ON t.oid = atttypid WHERE typtype <> 'd' ORDER BY attnum
            """;

    /** Newer servers let a NOT NULL constraint be added without checking the rows that are there. */
    private static final String UNCHECKED =
            "SELECT 1 FROM pg_constraint WHERE conrelid = ?::oid AND contype = 'n' AND NOT convalidated";

    private static final String NAMES = """
            ARRAY(SELECT attname::text FROM unnest(%s) WITH ORDINALITY k(attnum, place)
                  JOIN pg_attribute USING (attnum) WHERE attrelid = %s ORDER BY place)\
            """;

    private static final String UNIQUE_KEYS = "SELECT " + NAMES.formatted("conkey", "conrelid")
            + " FROM pg_constraint WHERE conrelid = ?::oid AND contype IN ('p', 'u') ORDER BY contype, conname";

    private static final String FOREIGN_KEYS = "SELECT " + NAMES.formatted("conkey", "conrelid") + ", p.relname, "
            + NAMES.formatted("confkey", "confrelid")
            + " FROM pg_constraint JOIN pg_class p ON p.oid = confrelid"
            + " WHERE conrelid = ?::oid AND contype = 'f' AND conparentid = 0 AND pg_table_is_visible(p.oid)"
            + " ORDER BY conname";

    private static final String INDEXED = """
            SELECT DISTINCT attname FROM pg_index JOIN pg_attribute ON attrelid = indrelid AND attnum = indkey[0]
              JOIN pg_class c ON c.oid = indexrelid JOIN pg_am am ON am.oid = c.relam
            WHERE indrelid = ?::oid AND indisvalid AND indpred IS NULL AND amname IN ('btree', 'hash') ORDER BY 1
            """;

    private record Relation(long oid, String schema, String name, boolean enforces, String version) {}

    @FunctionalInterface
    private interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    List<String> tableNames() throws SQLException {
        return query("SELECT c.relname " + READABLE + "AND " + VISIBLE + " ORDER BY 1", row -> row.getString(1));
    }

    Optional<String> nameIn(String schema, String table) throws SQLException {
        return query(NAME, row -> row.getString(1), schema, table, schema, table).stream()
                .findFirst();
    }

    private List<Relation> relations(String condition, String name) throws SQLException {
        return query(
                TABLE + condition,
                row -> new Relation(
                        row.getLong(1), row.getString(2), row.getString(3), row.getBoolean(4), row.getString(5)),
                name);
    }

    Optional<CatalogTable> table(String name) throws SQLException {
        List<Relation> found = relations(VISIBLE + " AND c.relname = ?", name);
        if (found.isEmpty() && name.contains(".")) {
            found = relations(QUALIFIED + " = ?", name);
        }
        if (found.isEmpty()) {
            return Optional.empty();
        }
        Relation relation = found.getFirst();
        List<Column> columns = query(
                COLUMNS,
                row -> new Column(
                        row.getString(1), PostgresTypes.of(row.getString(2), row.getInt(3)), row.getBoolean(4)),
                relation.oid());
        DeclaredKeys keys =
                keys(relation.oid(), columns.stream().map(Column::name).toList());
        boolean proven = relation.enforces()
                && query(UNCHECKED, _ -> true, relation.oid()).isEmpty();
        List<String> indexed = query(INDEXED, row -> row.getString(1), relation.oid());
        TableFacts facts = proven ? facts(columns, keys) : TableFacts.NONE;
        return Optional.of(new PostgresTable(
                server,
                PostgresDialect.INSTANCE.identifier(relation.schema()) + "."
                        + PostgresDialect.INSTANCE.identifier(relation.name()),
                name,
                columns,
                keys,
                facts,
                indexed,
                relation.version()));
    }

    private DeclaredKeys keys(long oid, List<String> readable) throws SQLException {
        List<List<String>> unique = query(UNIQUE_KEYS, row -> names(row, 1), oid);
        List<DeclaredKeys.ForeignKey> foreign = query(
                FOREIGN_KEYS, row -> new DeclaredKeys.ForeignKey(names(row, 1), row.getString(2), names(row, 3)), oid);
        unique.removeIf(key -> !readable.containsAll(key));
        foreign.removeIf(key -> !readable.containsAll(key.columns()));
        return new DeclaredKeys(unique, foreign);
    }

    /** Foreign keys prove nothing: triggers enforce them, which can be off, and row security can hide a parent. */
    private static TableFacts facts(List<Column> columns, DeclaredKeys keys) {
        Map<String, ColumnFacts> notNull = new HashMap<>();
        for (Column column : columns) {
            if (column.declaredNotNull()) {
                notNull.put(
                        column.name(),
                        new ColumnFacts(Fields.typeOf(column.type()), true, Optional.empty(), false, true, false));
            }
        }
        return new TableFacts(OptionalLong.empty(), notNull, new Keys(keys.unique(), List.of()));
    }

    private static List<String> names(ResultSet row, int column) throws SQLException {
        return List.of((String[]) row.getArray(column).getArray());
    }

    private <T> List<T> query(String sql, RowReader<T> reader, Object... parameters) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < parameters.length; i++) {
                statement.setObject(i + 1, parameters[i]);
            }
            List<T> rows = new ArrayList<>();
            try (ResultSet result = statement.executeQuery()) {
                while (result.next()) {
                    rows.add(reader.read(result));
                }
            }
            return rows;
        }
    }
}
