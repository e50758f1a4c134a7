package dev.reckon.engine.jdbc;

import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.List;
import javax.sql.rowset.RowSetMetaDataImpl;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** Describes columns in JDBC's terms. */
final class JdbcTypes {
    /** For strings, which have no length. Tools make their columns this wide. */
    private static final int DISPLAY_SIZE = 26;

    private JdbcTypes() {}

    static ResultSetMetaData describe(List<String> names, RelDataType rowType) throws SQLException {
        RowSetMetaDataImpl columns = new RowSetMetaDataImpl();
        columns.setColumnCount(names.size());
        for (int number = 1; number <= names.size(); number++) {
            RelDataType type = rowType.getFieldList().get(number - 1).getType();
            columns.setColumnName(number, names.get(number - 1));
            columns.setColumnLabel(number, names.get(number - 1));
            columns.setColumnType(number, type.getSqlTypeName().getJdbcOrdinal());
            columns.setColumnTypeName(number, type.getSqlTypeName().getName());
            columns.setPrecision(number, Math.max(0, type.getPrecision()));
            columns.setScale(number, Math.max(0, type.getScale()));
            columns.setColumnDisplaySize(
                    number, SqlTypeUtil.isExactNumeric(type) ? type.getPrecision() + 2 : DISPLAY_SIZE);
            columns.setNullable(
                    number, type.isNullable() ? ResultSetMetaData.columnNullable : ResultSetMetaData.columnNoNulls);
            columns.setSigned(number, SqlTypeUtil.isNumeric(type));
            columns.setCaseSensitive(number, SqlTypeUtil.isCharacter(type));
            columns.setSchemaName(number, "");
            columns.setCatalogName(number, "");
            columns.setTableName(number, "");
        }
        return columns;
    }

    /** The item that JDBC means by a number, which counts from 1. */
    static <T> T numbered(List<T> items, int number, String kind) throws SQLException {
        if (number < 1 || number > items.size()) {
            throw new SQLException("There is no " + kind + " " + number + ", as there are " + items.size());
        }
        return items.get(number - 1);
    }
}
