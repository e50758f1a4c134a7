package dev.reckon.engine.jdbc;

import static java.util.Map.entry;

import com.google.common.base.Splitter;
import dev.reckon.engine.ListedRows;
import dev.reckon.engine.Result;
import dev.reckon.engine.catalog.Catalog;
import dev.reckon.engine.catalog.CatalogTable;
import dev.reckon.engine.catalog.Column;
import dev.reckon.engine.catalog.ColumnType;
import dev.reckon.engine.catalog.DeclaredKeys.ForeignKey;
import java.sql.DatabaseMetaData;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/** A catalog's tables, columns and keys, in the rows that {@link DatabaseMetaData} prescribes. */
final class CatalogRows {
    // Columns of numbers are marked with #.
    private static final String TABLES = "TABLE_CAT TABLE_SCHEM TABLE_NAME TABLE_TYPE REMARKS TYPE_CAT TYPE_SCHEM"
            + " TYPE_NAME SELF_REFERENCING_COL_NAME REF_GENERATION";
    private static final String COLUMNS = "TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME #DATA_TYPE TYPE_NAME"
            + " #COLUMN_SIZE #BUFFER_LENGTH #DECIMAL_DIGITS #NUM_PREC_RADIX #NULLABLE REMARKS COLUMN_DEF #SQL_DATA_TYPE"
            + " #SQL_DATETIME_SUB #CHAR_OCTET_LENGTH #ORDINAL_POSITION IS_NULLABLE SCOPE_CATALOG SCOPE_SCHEMA"
            + " SCOPE_TABLE #SOURCE_DATA_TYPE IS_AUTOINCREMENT IS_GENERATEDCOLUMN";
    private static final String PRIMARY_KEYS = "TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME #KEY_SEQ PK_NAME";
    private static final String FOREIGN_KEYS = "PKTABLE_CAT PKTABLE_SCHEM PKTABLE_NAME PKCOLUMN_NAME FKTABLE_CAT"
            + " FKTABLE_SCHEM FKTABLE_NAME FKCOLUMN_NAME #KEY_SEQ #UPDATE_RULE #DELETE_RULE FK_NAME PK_NAME"
            + " #DEFERRABILITY";

    private static final Pattern LIKE_PART = Pattern.compile("(?s)\\\\?(.)");

    private final Catalog catalog;

    CatalogRows(Catalog catalog) {
        this.catalog = catalog;
    }

    static Result.Table tableTypes() {
        return rows("TABLE_TYPE", List.of(Map.of("TABLE_TYPE", "TABLE")));
    }

    /** For the kinds of thing of which Reckon has none: schemas, procedures, indexes and the like. */
    static Result.Table nothing() {
        return rows("TABLE_SCHEM", List.of());
    }

    Result.Table tables(@Nullable String pattern) {
        return rows(
                TABLES,
                catalog.tableNames().stream()
                        .filter(like(pattern))
                        .map(name -> Map.<String, Object>of("TABLE_NAME", name, "TABLE_TYPE", "TABLE"))
                        .toList());
    }

    Result.Table columns(@Nullable String tablePattern, @Nullable String columnPattern) {
        List<Map<String, Object>> rows = new ArrayList<>();
        Predicate<String> wanted = like(columnPattern);
        for (CatalogTable table : read(like(tablePattern))) {
            for (int i = 0; i < table.columns().size(); i++) {
                Column column = table.columns().get(i);
                if (wanted.test(column.name())) {
                    rows.add(Map.ofEntries(
                            entry("TABLE_NAME", table.name()),
                            entry("COLUMN_NAME", column.name()),
                            entry("DATA_TYPE", column.type().name().getJdbcOrdinal()),
                            entry("TYPE_NAME", column.type().name().getName()),
                            entry("COLUMN_SIZE", column.type().precision()),
                            entry("DECIMAL_DIGITS", column.type().scale()),
                            entry("NULLABLE", DatabaseMetaData.columnNullable),
                            entry("IS_NULLABLE", "YES"),
                            entry("ORDINAL_POSITION", i + 1),
                            entry("IS_AUTOINCREMENT", "NO"),
                            entry("IS_GENERATEDCOLUMN", "NO")));
                }
            }
        }
        return rows(COLUMNS, rows);
    }

    /** The first unique key whose columns are all declared NOT NULL, as a primary key's are. */
    Result.Table primaryKey(String tableName) {
        List<Map<String, Object>> rows = new ArrayList<>();
        for (CatalogTable table : read(tableName::equalsIgnoreCase)) {
            List<String> notNull = table.columns().stream()
                    .filter(Column::declaredNotNull)
                    .map(Column::name)
                    .toList();
            List<String> key = table.declaredKeys().unique().stream()
                    .filter(notNull::containsAll)
                    .findFirst()
                    .orElse(List.of());
            key.stream()
                    .sorted()
                    .forEach(column -> rows.add(Map.of(
                            "TABLE_NAME", table.name(), "COLUMN_NAME", column, "KEY_SEQ", key.indexOf(column) + 1)));
        }
        return rows(PRIMARY_KEYS, rows);
    }

    /** The references from one table, or to one; null stands for any. */
    Result.Table foreignKeys(@Nullable String child, @Nullable String parent) {
        List<Map<String, Object>> rows = new ArrayList<>();
        for (CatalogTable table : read(name -> child == null || name.equalsIgnoreCase(child))) {
            for (ForeignKey key : table.declaredKeys().foreign()) {
                boolean wanted = parent == null || key.parentTable().equalsIgnoreCase(parent);
                for (int i = 0; wanted && i < key.columns().size(); i++) {
                    rows.add(Map.ofEntries(
                            entry("PKTABLE_NAME", key.parentTable()),
                            entry("PKCOLUMN_NAME", key.parentColumns().get(i)),
                            entry("FKTABLE_NAME", table.name()),
                            entry("FKCOLUMN_NAME", key.columns().get(i)),
                            entry("KEY_SEQ", i + 1),
                            entry("UPDATE_RULE", DatabaseMetaData.importedKeyNoAction),
                            entry("DELETE_RULE", DatabaseMetaData.importedKeyNoAction),
                            entry("DEFERRABILITY", DatabaseMetaData.importedKeyNotDeferrable)));
                }
            }
        }
        return rows(FOREIGN_KEYS, rows);
    }

    private List<CatalogTable> read(Predicate<String> wanted) {
        return catalog.tableNames().stream()
                .filter(wanted)
                .flatMap(name -> catalog.table(name).stream())
                .toList();
    }

    private static Predicate<String> like(@Nullable String pattern) {
        if (pattern == null) {
            return _ -> true;
        }
        String regex = LIKE_PART
                .matcher(pattern)
                .replaceAll(part -> Matcher.quoteReplacement(
                        switch (part.group()) {
                            case "%" -> ".*";
                            case "_" -> ".";
                            default -> Pattern.quote(part.group(1));
                        }));
        return Pattern.compile(regex, Pattern.CASE_INSENSITIVE | Pattern.DOTALL).asMatchPredicate();
    }

    private static Result.Table rows(String layout, List<Map<String, Object>> rows) {
        List<Column> columns = Splitter.on(' ')
                .splitToStream(layout)
                .map(name -> new Column(
                        name.replace("#", ""),
                        ColumnType.of(name.startsWith("#") ? SqlTypeName.INTEGER : SqlTypeName.VARCHAR),
                        false))
                .toList();
        return ListedRows.table(
                columns,
                rows.stream()
                        .map(row -> columns.stream()
                                .map(column -> row.get(column.name()))
                                .toList())
                        .toList());
    }
}
