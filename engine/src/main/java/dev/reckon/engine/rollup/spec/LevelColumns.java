package dev.reckon.engine.rollup.spec;

import dev.reckon.engine.catalog.Column;
import dev.reckon.engine.catalog.ColumnType;
import dev.reckon.engine.catalog.Names;
import dev.reckon.engine.rollup.level.Aggregation;
import dev.reckon.engine.rollup.level.Level;
import dev.reckon.engine.sql.ReckonTypeFactory;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToIntFunction;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.type.SqlTypeName;

/** Lays out the columns of one level: the time, the dimensions, the metrics, and then the hidden ones. */
final class LevelColumns {
    private static final ColumnType COUNT = ColumnType.of(SqlTypeName.BIGINT);

    final List<Column> columns = new ArrayList<>();
    final List<Level.Dimension> dimensions = new ArrayList<>();
    final List<Level.Metric> metrics = new ArrayList<>();
    final int visible;
    final int rowCount;
    private final Map<String, Integer> hidden = new HashMap<>();

    LevelColumns(Roles roles, boolean aggregated, Set<String> erased, ToIntFunction<Roles.Metric> sizes) {
        Column time = roles.time();
        if (time != null) {
            columns.add(time);
        }
        for (Column dimension : roles.dimensions()) {
            if (!erased.contains(dimension.name())) {
                dimensions.add(new Level.Dimension(dimension.name(), columns.size()));
            }
            columns.add(dimension);
        }
        int value = columns.size();
        for (Roles.Metric metric : roles.metrics()) {
            columns.add(new Column(
                    metric.name(), aggregated ? typeOf(metric) : metric.source().type(), false));
        }
        visible = columns.size();
        rowCount = aggregated ? hidden("rows", COUNT) : Level.NONE;
        for (Roles.Metric metric : roles.metrics()) {
            String source = metric.source().name();
            Aggregation aggregation = metric.aggregation();
            metrics.add(new Level.Metric(
                    source,
                    aggregation,
                    sizes.applyAsInt(metric),
                    value++,
                    aggregated ? hidden(source + " count", COUNT) : Level.NONE,
                    time != null && aggregation.isByTime()
                            ? hidden(source + " " + aggregation + " time", time.type())
                            : Level.NONE));
        }
    }

    /** Metrics of one source column share what they can. The name only helps people who open the files. */
    private int hidden(String purpose, ColumnType type) {
        return hidden.computeIfAbsent(purpose, _ -> {
            List<String> taken = columns.stream().map(Column::name).toList();
            String name = "$" + purpose;
            while (Names.find(name, taken).isPresent()) {
                name = "$" + name;
            }
            columns.add(new Column(name, type, false));
            return columns.size() - 1;
        });
    }

    private static ColumnType typeOf(Roles.Metric metric) {
        ColumnType source = metric.source().type();
        if (metric.aggregation() != Aggregation.SUM) {
            return metric.aggregation().isSketch() ? ColumnType.of(SqlTypeName.VARBINARY) : source;
        }
        RelDataTypeFactory types = new ReckonTypeFactory();
        RelDataType sum = types.getTypeSystem().deriveSumType(types, source.toRelDataType(types));
        return sum.getSqlTypeName() == SqlTypeName.DECIMAL
                ? ColumnType.decimal(sum.getPrecision(), sum.getScale())
                : ColumnType.of(sum.getSqlTypeName());
    }
}
