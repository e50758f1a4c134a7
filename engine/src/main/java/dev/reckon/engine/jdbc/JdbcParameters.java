package dev.reckon.engine.jdbc;

import java.sql.ParameterMetaData;
import java.sql.SQLException;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;

/** The types that a query's {@code ?} marks take from what they stand beside. */
final class JdbcParameters extends JdbcObject<ParameterMetaData> {
    private final List<RelDataType> types;

    JdbcParameters(List<RelDataType> types) {
        super(ParameterMetaData.class);
        this.types = types;
    }

    public int getParameterCount() {
        return types.size();
    }

    public int getParameterType(int number) throws SQLException {
        return type(number).getSqlTypeName().getJdbcOrdinal();
    }

    public String getParameterTypeName(int number) throws SQLException {
        return type(number).getSqlTypeName().getName();
    }

    public int getPrecision(int number) throws SQLException {
        return Math.max(0, type(number).getPrecision());
    }

    public int getScale(int number) throws SQLException {
        return Math.max(0, type(number).getScale());
    }

    public int getParameterMode(int ignored) {
        return ParameterMetaData.parameterModeIn;
    }

    public int isNullable(int ignored) {
        return ParameterMetaData.parameterNullable;
    }

    @Override
    public boolean isClosed() {
        return false;
    }

    private RelDataType type(int number) throws SQLException {
        return JdbcTypes.numbered(types, number, "parameter");
    }
}
