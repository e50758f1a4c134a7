package dev.reckon.engine.rollup.build;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;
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
import dev.reckon.stats.sketch.SketchType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/**
 * The plan that makes a level's rows from those below it.
 *
 * @param base the level that the input's rows are of, or null if they are the source's
 * @param sketchesApart whether sketches get an aggregate of their own. On a back end that lacks them, one sketch would
 *     take all other calls into the slower in-process engine.
 */
record Merge(Level level, @Nullable TimeAxis time, @Nullable Level base, Plan input, boolean sketchesApart) {
    Plan plan() {
        return switch (level.merge()) {
            case CONCAT -> input.project(keptRow(), level.columns());
            case DEDUP -> dedup();
            case ROLLUP -> rollup();
        };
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
        List<Integer> fields = IntStream.range(0, row.size())
                .mapToObj(column -> column < level.visible()
                        ? column
                        : distinct.add(isTimeOfFirst(column) ? MIN : MAX, row.get(column)))
                .toList();
        Plan rows = distinct.plan();
        return rows.project(fields.stream().map(rows::field).toList(), level.columns());
    }

    private boolean isTimeOfFirst(int column) {
        return level.metrics().stream()
                .anyMatch(metric -> metric.time() == column && metric.aggregation() == Aggregation.FIRST);
    }

    private Plan rollup() {
        List<RexNode> keys = keys();
        Grouping groups = new Grouping(input, keys);
        int[] fields = new int[level.columns().size()];
        Arrays.setAll(fields, column -> column < keys.size() ? column : 0);
        fields[level.rowCount()] = count(groups, level.rowCount());
        for (Metric metric : level.metrics()) {
            if (!isApart(metric)) {
                fields[metric.value()] = aggregate(groups, metric);
            }
            fields[metric.count()] = count(groups, metric.count(), value(metric));
        }
        Plan rows = groups.plan();
        if (keys.isEmpty()) {
            // SQL would make a row of no rows.
            rows = rows.filter(rex().makeCall(GREATER_THAN, rows.field(fields[level.rowCount()]), number(0)));
        }
        List<RexNode> row = unpacked(rows, fields);
        return level.metrics().stream().anyMatch(this::isApart)
                ? withSketches(rows.project(row), keys)
                : rows.project(row, level.columns());
    }

    private boolean isApart(Metric metric) {
        return sketchesApart && metric.aggregation().isSketch();
    }

    /** Fills in the sketches of rows that have all their other columns. */
    private Plan withSketches(Plan rows, List<RexNode> keys) {
        int width = level.columns().size();
        int[] fields = IntStream.range(0, width).toArray();
        Grouping sketches = new Grouping(input, keys);
        for (Metric metric : level.metrics()) {
            if (isApart(metric)) {
                fields[metric.value()] = width + aggregate(sketches, metric);
            }
        }
        Plan joined = rows.joinOnFirstFields(keys.size(), sketches.plan());
        return joined.project(Arrays.stream(fields).mapToObj(joined::field).toList(), level.columns());
    }

    /** Each column's field, but for the ROW of a winner, which holds both its time and its value. */
    private List<RexNode> unpacked(Plan groups, int[] fields) {
        List<RexNode> row = Arrays.stream(fields).mapToObj(groups::field).collect(toCollection(ArrayList::new));
        for (Metric metric : level.metrics()) {
            if (metric.aggregation().isByTime()) {
                RexNode winner = row.get(metric.value());
                row.set(metric.value(), rex().makeFieldAccess(winner, 1));
                row.set(
                        metric.time(),
                        requireNonNull(time).timeOf(rex(), rank(metric, rex().makeFieldAccess(winner, 0))));
            }
        }
        return row;
    }

    private int count(Grouping groups, int column, RexNode... counted) {
        return takesAggregates() ? groups.add(SUM, input.field(column)) : groups.add(COUNT, counted);
    }

    private int aggregate(Grouping groups, Metric metric) {
        RexNode value = value(metric);
        return switch (metric.aggregation()) {
            case SUM -> groups.add(SUM, value);
            case MIN -> groups.add(MIN, value);
            case MAX -> groups.add(MAX, value);
            // The value breaks ties, so that no order of the rows changes the winner.
            case FIRST, LAST ->
                groups.addWhere(
                        canWin(metric),
                        MAX,
                        rex().makeCall(ROW, rank(metric, requireNonNull(time).ticks(rex(), timeOf(metric))), value));
            case THETA, HLL, CPC, TUPLE, KLL -> sketch(groups, metric, value);
        };
    }

    private int sketch(Grouping groups, Metric metric, RexNode value) {
        SketchType type = metric.aggregation().family().sized(metric.size());
        if (SqlTypeUtil.isBinary(value.getType())) {
            return groups.add(SketchAggregate.merging(type), value);
        }
        return metric.aggregation() == Aggregation.TUPLE
                ? groups.add(SketchAggregate.building(type), value, number(1))
                : groups.add(SketchAggregate.building(type), value);
    }

    /** Turns ticks into a rank of which the greatest wins, and a rank back into ticks. */
    private RexNode rank(Metric metric, RexNode ticks) {
        return metric.aggregation() == Aggregation.LAST ? ticks : rex().makeCall(MINUS, number(-1), ticks);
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
