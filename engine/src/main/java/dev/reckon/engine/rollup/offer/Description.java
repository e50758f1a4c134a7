package dev.reckon.engine.rollup.offer;

import dev.reckon.engine.rollup.level.Level;
import dev.reckon.engine.rollup.level.Level.Metric;
import dev.reckon.engine.rollup.level.StoredLevel;
import dev.reckon.engine.sql.CalciteTable;
import dev.reckon.optimizer.interpret.range.ValueSet;
import dev.reckon.optimizer.rollup.Content;
import dev.reckon.optimizer.rollup.Content.Kind;
import dev.reckon.optimizer.rollup.Rollup;
import dev.reckon.optimizer.sketch.SketchAggregate;
import dev.reckon.stats.sketch.SketchType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeUtil;

/**
 * Puts stored levels in the optimizer's terms.
 *
 * @param source the row type of their source
 */
record Description(RelOptCluster cluster, RelDataType source) {
    Rollup of(List<StoredLevel> stored) {
        List<Rollup.Level> levels = new ArrayList<>();
        List<String> remarks = new ArrayList<>();
        Map<String, ValueSet> partitions = Map.of();
        int timeColumn =
                stored.getFirst().time().map(time -> position(time.column())).orElse(Rollup.NO_TIME);
        for (StoredLevel each : stored) {
            Level level = each.level();
            String name = each.table().name();
            if (level.deduplicated()) {
                remarks.add("%s is never used, as dedup has dropped rows from it.".formatted(name));
            } else if (!level.aggregated()) {
                remarks.add("%s is never used, as its mergeType is concat, not rollup.".formatted(name));
            } else if (each.valid().isEmpty()) {
                remarks.add("%s is wholly out of date, and needs a refresh.".formatted(name));
            } else {
                if (levels.isEmpty()) {
                    partitions = each.fed();
                }
                levels.add(new Rollup.Level(
                        name,
                        CalciteTable.scan(cluster, each.table()).getTable(),
                        each.rows(),
                        level.grain(),
                        columns(level, timeColumn),
                        each.valid()));
            }
        }
        return new Rollup(timeColumn, partitions, levels, remarks);
    }

    private Map<Content, Integer> columns(Level level, int timeColumn) {
        Map<Content, Integer> columns = new HashMap<>();
        columns.put(Content.ROWS, level.rowCount());
        if (timeColumn != Rollup.NO_TIME) {
            columns.put(Kind.KEY.of(timeColumn), 0);
        }
        level.dimensions().forEach(each -> columns.put(Kind.KEY.of(position(each.source())), each.column()));
        for (Metric metric : level.metrics()) {
            int column = position(metric.source());
            Content value = content(metric, column);
            columns.put(value, metric.value());
            columns.put(Kind.COUNT.of(column), metric.count());
            if (metric.aggregation().isByTime()) {
                columns.put((value.kind() == Kind.FIRST ? Kind.FIRST_TIME : Kind.LAST_TIME).of(column), metric.time());
            }
        }
        return columns;
    }

    private Content content(Metric metric, int column) {
        return switch (metric.aggregation()) {
            case SUM -> Kind.SUM.of(column);
            case MIN -> Kind.MIN.of(column);
            case MAX -> Kind.MAX.of(column);
            case FIRST -> Kind.FIRST.of(column);
            case LAST -> Kind.LAST.of(column);
            case THETA, HLL, CPC, TUPLE, KLL -> {
                SketchType type = metric.aggregation().family().sized(metric.size());
                boolean stored =
                        SqlTypeUtil.isBinary(source.getFieldList().get(column).getType());
                yield Content.sketch(stored ? SketchAggregate.merging(type) : SketchAggregate.building(type), column);
            }
        };
    }

    private int position(String column) {
        return source.getFieldNames().indexOf(column);
    }
}
