package dev.reckon.engine.rollup.build;

import static java.util.Objects.requireNonNull;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.AND;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.COUNT;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.GREATER_THAN;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.IS_NOT_NULL;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.MAX;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.MIN;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.MINUS;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.ROW;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.SUM;

import dev.reckon.engine.rollup.level.Aggregation;
import dev.reckon.engine.rollup.level.Level;
import dev.reckon.engine.rollup.level.Level.Metric;
import dev.reckon.engine.rollup.level.TimeAxis;
import dev.reckon.optimizer.sketch.SketchAggregate;
import dev.reckon.rules.function.ByKeyFunction;
import dev.reckon.stats.sketch.SketchType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/**
 * The plan that makes a level's rows from those below it.
 *
 * @param base the level that the input's rows are of, or null if they are the source's
 */
record Merge(Level level, @Nullable TimeAxis time, @Nullable Level base, Plan input) {
    Plan plan() {
        Plan merged = switch (level.merge()) {
            case CONCAT -> input.project(keptRow());
            case DEDUP -> dedup();
            case ROLLUP -> rollup();
        };
        return merged.project(
                IntStream.range(0, level.columns().size())
                        .mapToObj(merged::field)
                        .toList(),
                level.columns());
    }

    /** The time and the dimensions, which stand in the same places in every level. */
    private List<RexNode> keys() {
        List<RexNode> keys = new ArrayList<>();
        if (time != null) {
            keys.add(time.floor(rex(), input.field(time.column()), level.grain()));
        }
        for (int column = keys.size();
                column < level.visible() - level.metrics().size();
                column++) {
            RexNode value = input.field(level.columns().get(column).name());
            keys.add(isErased(column) ? rex().makeNullLiteral(value.getType()) : value);
        }
        return keys;
    }

    private boolean isErased(int column) {
        return level.dimensions().stream().noneMatch(dimension -> dimension.column() == column);
    }

    /** A level that aggregates nothing has its base's columns. Over the source, only times are hidden. */
    private List<RexNode> keptRow() {
        List<RexNode> row = keys();
        level.metrics().forEach(metric -> row.add(value(metric)));
        while (row.size() < level.columns().size()) {
            row.add(base != null ? input.field(row.size()) : sourceTime());
        }
        return row;
    }

    private Plan dedup() {
        List<RexNode> row = keptRow();
        Grouping distinct = new Grouping(input, row.subList(0, level.visible()));
        for (int column = level.visible(); column < row.size(); column++) {
            distinct.add(isTimeOfFirst(column) ? MIN : MAX, row.get(column));
        }
        return distinct.plan();
    }

    private boolean isTimeOfFirst(int column) {
        return level.metrics().stream()
                .anyMatch(metric -> metric.time() == column && metric.aggregation() == Aggregation.FIRST);
    }

    private Plan rollup() {
        List<RexNode> keys = keys();
        Grouping groups = new Grouping(input, keys);
        // Metrics may share a hidden column.
        SortedMap<Integer, Runnable> byColumn = new TreeMap<>();
        byColumn.put(level.rowCount(), () -> count(groups, level.rowCount()));
        for (Metric metric : level.metrics()) {
            byColumn.put(metric.value(), () -> aggregate(groups, metric));
            byColumn.put(metric.count(), () -> count(groups, metric.count(), value(metric)));
            if (metric.aggregation().isByTime()) {
                SqlAggFunction winning = metric.aggregation() == Aggregation.FIRST ? MIN : MAX;
                byColumn.put(metric.time(), () -> groups.addWhere(canWin(metric), winning, timeOf(metric)));
            }
        }
        byColumn.values().forEach(Runnable::run);
        Plan rows = groups.plan();
        // With no keys, SQL makes a row of no rows.
        return keys.isEmpty()
                ? rows.filter(rex().makeCall(GREATER_THAN, rows.field(level.rowCount()), number(0)))
                : rows;
    }

    private void count(Grouping groups, int column, RexNode... counted) {
        if (takesAggregates()) {
            groups.add(SUM, input.field(column));
        } else {
            groups.add(COUNT, counted);
        }
    }

    private void aggregate(Grouping groups, Metric metric) {
        RexNode value = value(metric);
        switch (metric.aggregation()) {
            case SUM -> groups.add(SUM, value);
            case MIN -> groups.add(MIN, value);
            case MAX -> groups.add(MAX, value);
            case FIRST, LAST -> groups.addWhere(canWin(metric), ByKeyFunction.MAX_BY, value, rank(metric));
            case THETA, HLL, CPC, TUPLE, KLL -> {
                SketchType type = metric.aggregation().family().sized(metric.size());
                if (SqlTypeUtil.isBinary(value.getType())) {
                    groups.add(SketchAggregate.merging(type), value);
                } else if (metric.aggregation() == Aggregation.TUPLE) {
                    groups.add(SketchAggregate.building(type), value, number(1));
                } else {
                    groups.add(SketchAggregate.building(type), value);
                }
            }
        }
    }

    /** The greatest rank wins. The value breaks ties, so that no order of the rows changes the winner. */
    private RexNode rank(Metric metric) {
        RexNode ticks = requireNonNull(time).ticks(rex(), timeOf(metric));
        RexNode byTime = metric.aggregation() == Aggregation.LAST ? ticks : rex().makeCall(MINUS, number(-1), ticks);
        return rex().makeCall(ROW, byTime, value(metric));
    }

    private RexNode canWin(Metric metric) {
        return rex().makeCall(
                        AND, rex().makeCall(IS_NOT_NULL, value(metric)), rex().makeCall(IS_NOT_NULL, timeOf(metric)));
    }

    private RexNode value(Metric metric) {
        return base != null ? input.field(metric.value()) : input.field(metric.source());
    }

    /** The time that the value had in the source. */
    private RexNode timeOf(Metric metric) {
        return base != null
                ? input.field(
                        base.metrics().get(level.metrics().indexOf(metric)).time())
                : sourceTime();
    }

    private RexNode sourceTime() {
        return input.field(requireNonNull(time).column());
    }

    private boolean takesAggregates() {
        return base != null && base.aggregated();
    }

    private RexNode number(long value) {
        return rex().makeBigintLiteral(BigDecimal.valueOf(value));
    }

    private RexBuilder rex() {
        return input.rex();
    }
}
