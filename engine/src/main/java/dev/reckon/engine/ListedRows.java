package dev.reckon.engine;

import dev.reckon.engine.backend.Rows;
import dev.reckon.engine.catalog.Column;
import dev.reckon.engine.catalog.ColumnType;
import dev.reckon.engine.sql.ReckonTypeFactory;
import java.util.Iterator;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/** Rows that Reckon knows without running a query. */
public final class ListedRows implements Rows {
    private final RelDataType rowType;
    private final Iterator<? extends List<? extends @Nullable Object>> rest;
    private List<? extends @Nullable Object> current = List.of();

    private ListedRows(RelDataType rowType, List<? extends List<? extends @Nullable Object>> rows) {
        this.rowType = rowType;
        this.rest = rows.iterator();
    }

    /** A result with these columns and rows. */
    public static Result.Table table(List<Column> columns, List<? extends List<? extends @Nullable Object>> rows) {
        RelDataTypeFactory types = new ReckonTypeFactory();
        RelDataTypeFactory.Builder rowType = types.builder();
        columns.forEach(column -> rowType.add(column.name(), column.type().toRelDataType(types)));
        return new Result.Table(columns.stream().map(Column::name).toList(), new ListedRows(rowType.build(), rows));
    }

    /** A result whose columns all hold text. */
    public static Result.Table ofText(List<String> names, List<? extends List<? extends @Nullable Object>> rows) {
        return table(
                names.stream()
                        .map(name -> new Column(name, ColumnType.of(SqlTypeName.VARCHAR), false))
                        .toList(),
                rows);
    }

    @Override
    public RelDataType rowType() {
        return rowType;
    }

    @Override
    public boolean next() {
        boolean more = rest.hasNext();
        current = more ? rest.next() : List.of();
        return more;
    }

    @Override
    public @Nullable Object get(int column) {
        return current.get(column);
    }

    @Override
    public void cancel() {}

    @Override
    public void close() {}
}
