package dev.reckon.engine.sql;

import dev.reckon.engine.catalog.CatalogTable;
import java.util.List;
import org.apache.calcite.linq4j.tree.TableExpressionFactory;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.prepare.RelOptTableImpl;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.logical.LogicalTableScan;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.schema.impl.AbstractTable;
import org.jspecify.annotations.Nullable;

/** A snapshot of a table as Calcite sees it, for one statement. */
public final class CalciteTable extends AbstractTable {
    private final CatalogTable table;
    private @Nullable RelDataType rowType;

    CalciteTable(CatalogTable table) {
        this.table = table;
    }

    /** A scan of a table that no query has named. */
    public static TableScan scan(RelOptCluster cluster, CatalogTable table) {
        CalciteTable shown = new CalciteTable(table);
        RelDataType rowType = shown.getRowType(cluster.getTypeFactory());
        return LogicalTableScan.create(
                cluster,
                RelOptTableImpl.create(null, rowType, List.of(table.name()), shown, (TableExpressionFactory) _ -> null),
                List.of());
    }

    CatalogTable table() {
        return table;
    }

    @Override
    public RelDataType getRowType(RelDataTypeFactory types) {
        if (rowType == null) {
            rowType = types.createStructType(
                    table.columns().stream()
                            .map(column -> column.type().toRelDataType(types))
                            .toList(),
                    table.columnNames());
        }
        return rowType;
    }

    @Override
    public <C> @Nullable C unwrap(Class<C> type) {
        return type.isInstance(table) ? type.cast(table) : super.unwrap(type);
    }
}
