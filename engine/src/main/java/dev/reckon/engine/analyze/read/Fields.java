package dev.reckon.engine.analyze.read;

import dev.reckon.engine.catalog.CatalogTable;
import dev.reckon.engine.catalog.ColumnType;
import dev.reckon.stats.summary.Field;
import dev.reckon.stats.value.ValueType;
import java.util.List;

/** A catalog's columns in the terms of statistics. */
public final class Fields {
    private Fields() {}

    /** One for each column, in order. */
    public static List<Field> of(CatalogTable table) {
        return table.columns().stream()
                .map(column -> new Field(column.name(), typeOf(column.type())))
                .toList();
    }

    public static ValueType typeOf(ColumnType type) {
        return switch (type.name()) {
            case BOOLEAN -> ValueType.BOOLEAN;
            case TINYINT, SMALLINT, INTEGER, BIGINT -> ValueType.INTEGER;
            case DECIMAL -> ValueType.decimal(type.precision(), type.scale());
            case REAL, DOUBLE -> ValueType.FLOAT;
            case VARCHAR -> ValueType.STRING;
            case VARBINARY -> ValueType.BINARY;
            case DATE -> ValueType.DATE;
            case TIME -> ValueType.TIME;
            case TIMESTAMP -> ValueType.TIMESTAMP;
            default -> ValueType.OPAQUE;
        };
    }
}
