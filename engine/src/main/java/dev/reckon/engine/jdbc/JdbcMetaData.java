package dev.reckon.engine.jdbc;

import static java.util.Map.entry;

import com.google.common.base.Defaults;
import dev.reckon.engine.Result;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.RowIdLifetime;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What Reckon is and can do, and what its catalog holds. Tables have no catalog or schema name. */
final class JdbcMetaData extends JdbcObject<DatabaseMetaData> {
    private static final String VERSION = ReckonDriver.MAJOR_VERSION + "." + ReckonDriver.MINOR_VERSION;

    /** The answers other than false, 0 for "no limit", and the empty string. */
    static final Map<String, Object> ANSWERS = Map.ofEntries(
            entry("getDatabaseProductName", "Reckon"),
            entry("getDatabaseProductVersion", VERSION),
            entry("getDatabaseMajorVersion", ReckonDriver.MAJOR_VERSION),
            entry("getDatabaseMinorVersion", ReckonDriver.MINOR_VERSION),
            entry("getDriverName", "Reckon JDBC driver"),
            entry("getDriverVersion", VERSION),
            entry("getDriverMajorVersion", ReckonDriver.MAJOR_VERSION),
            entry("getDriverMinorVersion", ReckonDriver.MINOR_VERSION),
            entry("getJDBCMajorVersion", 4),
            entry("getJDBCMinorVersion", 3),
            entry("getIdentifierQuoteString", "\""),
            entry("getSearchStringEscape", "\\"),
            entry("getSQLKeywords", "ANALYZE,EXPLAIN,ILIKE,LIMIT,RESET,SHOW,STATS"),
            entry("getSQLStateType", DatabaseMetaData.sqlStateSQL),
            entry("getResultSetHoldability", ResultSet.HOLD_CURSORS_OVER_COMMIT),
            entry("getRowIdLifetime", RowIdLifetime.ROWID_UNSUPPORTED));

    /** The questions whose answer is yes. */
    static final Set<String> TRUE = Set.of(
            "allTablesAreSelectable",
            "nullPlusNonNullIsNull",
            "nullsAreSortedHigh",
            "storesMixedCaseIdentifiers",
            "storesMixedCaseQuotedIdentifiers",
            "supportsColumnAliasing",
            "supportsCorrelatedSubqueries",
            "supportsExpressionsInOrderBy",
            "supportsFullOuterJoins",
            "supportsGroupBy",
            "supportsGroupByBeyondSelect",
            "supportsGroupByUnrelated",
            "supportsLikeEscapeClause",
            "supportsLimitedOuterJoins",
            "supportsOrderByUnrelated",
            "supportsOuterJoins",
            "supportsSubqueriesInComparisons",
            "supportsSubqueriesInExists",
            "supportsSubqueriesInIns",
            "supportsSubqueriesInQuantifieds",
            "supportsTableCorrelationNames",
            "supportsUnion",
            "supportsUnionAll");

    private final JdbcConnection connection;
    private final CatalogRows catalog;

    JdbcMetaData(JdbcConnection connection) {
        super(DatabaseMetaData.class);
        this.connection = connection;
        this.catalog = new CatalogRows(connection.reckon.catalog());
    }

    public Connection getConnection() {
        return connection.facade;
    }

    public String getURL() {
        return ReckonDriver.PREFIX + connection.reckon.catalog().location();
    }

    public boolean supportsResultSetType(int type) {
        return type == ResultSet.TYPE_FORWARD_ONLY;
    }

    public boolean supportsResultSetConcurrency(int type, int concurrency) {
        return supportsResultSetType(type) && concurrency == ResultSet.CONCUR_READ_ONLY;
    }

    public ResultSet getTables(
            String ignoredCatalog, String ignoredSchema, @Nullable String tables, String @Nullable [] types) {
        boolean wanted = types == null || Arrays.asList(types).contains("TABLE");
        return cursor(catalog.tables(wanted ? tables : ""));
    }

    public ResultSet getColumns(
            String ignoredCatalog, String ignoredSchema, @Nullable String tables, @Nullable String columns) {
        return cursor(catalog.columns(tables, columns));
    }

    public ResultSet getPrimaryKeys(String ignoredCatalog, String ignoredSchema, String table) {
        return cursor(catalog.primaryKey(table));
    }

    public ResultSet getImportedKeys(String ignoredCatalog, String ignoredSchema, String table) {
        return cursor(catalog.foreignKeys(table, null));
    }

    public ResultSet getExportedKeys(String ignoredCatalog, String ignoredSchema, String table) {
        return cursor(catalog.foreignKeys(null, table));
    }

    public ResultSet getTableTypes() {
        return cursor(CatalogRows.tableTypes());
    }

    @Override
    public boolean isClosed() {
        return connection.isClosed();
    }

    @Override
    @Nullable
    Object otherwise(Method method, Object[] arguments) {
        Class<?> answer = method.getReturnType();
        if (answer == ResultSet.class) {
            return cursor(CatalogRows.nothing());
        }
        if (answer == boolean.class) {
            return TRUE.contains(method.getName());
        }
        return ANSWERS.getOrDefault(method.getName(), answer == String.class ? "" : Defaults.defaultValue(answer));
    }

    private static ResultSet cursor(Result.Table table) {
        return new JdbcResultSet(table, null, 0).facade;
    }
}
