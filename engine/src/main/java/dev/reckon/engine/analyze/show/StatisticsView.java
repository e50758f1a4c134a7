package dev.reckon.engine.analyze.show;

import dev.reckon.engine.catalog.CatalogTable;
import dev.reckon.engine.catalog.Column;
import dev.reckon.engine.catalog.ColumnType;
import dev.reckon.stats.StatisticsProvider;
import dev.reckon.stats.StatisticsRequest;
import dev.reckon.stats.TableName;
import dev.reckon.stats.TableStatistics;
import dev.reckon.stats.linked.domain.KeyDomain;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/** One table's statistics, to be shown. */
public final class StatisticsView {
    /** The columns of {@link #rows}. */
    public static final List<Column> ROW_COLUMNS = List.of(
            column("column_name", SqlTypeName.VARCHAR),
            column("type", SqlTypeName.VARCHAR),
            column("row_count", SqlTypeName.BIGINT),
            column("distinct_count", SqlTypeName.BIGINT),
            column("null_count", SqlTypeName.BIGINT),
            column("min", SqlTypeName.VARCHAR),
            column("max", SqlTypeName.VARCHAR),
            column("mean_width", SqlTypeName.DOUBLE),
            column("sorted", SqlTypeName.BOOLEAN));

    private final TableFigures figures;

    /** A view of what a provider knows, and of the domains in which the table has a key. */
    public StatisticsView(CatalogTable table, StatisticsProvider provider, List<KeyDomain> domains) {
        TableName name = TableName.of(table.name());
        Optional<TableStatistics> statistics =
                provider.statistics(StatisticsRequest.wholeTable(name, Set.copyOf(table.columnNames())));
        figures = TableFigures.of(
                table, statistics, provider.partitions(name, Set.of()).size(), domains);
    }

    /** A heading and a table with small histograms, each line ended. */
    public String text() {
        return FigureText.of(figures);
    }

    /** One line, not ended. */
    public String json() {
        return figures.toJson();
    }

    /** A row a column, of Strings, Longs, a Double and a Boolean; what is unknown is null. */
    public List<List<@Nullable Object>> rows() {
        return figures.columns().stream()
                .map(column -> Arrays.<@Nullable Object>asList(
                        column.name(),
                        column.type(),
                        figures.rows(),
                        column.distinct(),
                        column.nulls(),
                        column.min(),
                        column.max(),
                        column.meanWidth(),
                        column.sorted()))
                .toList();
    }

    private static Column column(String name, SqlTypeName type) {
        return new Column(name, ColumnType.of(type), false);
    }
}
