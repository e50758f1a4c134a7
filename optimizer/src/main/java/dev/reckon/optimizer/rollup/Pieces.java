package dev.reckon.optimizer.rollup;

import dev.reckon.optimizer.interpret.range.ValueSet;
import dev.reckon.optimizer.reaggregate.AggregateDraft;
import dev.reckon.optimizer.reaggregate.Arithmetic;
import dev.reckon.optimizer.rel.PartitionScan;
import dev.reckon.optimizer.rollup.Content.Kind;
import dev.reckon.optimizer.rollup.Cover.Piece;
import dev.reckon.optimizer.rollup.Partials.GroupKey;
import dev.reckon.optimizer.rollup.Partials.Measure;
import dev.reckon.optimizer.rollup.Rollup.Level;
import dev.reckon.optimizer.sketch.SketchAggregate;
import dev.reckon.rules.expression.Columns;
import dev.reckon.rules.expression.Conjuncts;
import dev.reckon.rules.plan.Plans;
import dev.reckon.stats.sketch.SketchFamily;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.logical.LogicalTableScan;
import org.apache.calcite.rel.logical.LogicalUnion;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.util.ImmutableBitSet;

/** Builds the rows that take the source's place: those of each level at its times, and the source's own, aggregated. */
record Pieces(TableScan source, Rollup rollup, Demand demand, Partials partials) {
    RelNode union(Cover cover) {
        List<RelNode> pieces = new ArrayList<>();
        cover.pieces().forEach(piece -> pieces.add(fromLevel(piece)));
        ValueSet rest = cover.rest();
        if (!rest.isEmpty()) {
            pieces.add(aggregated(sourceAt(rest)));
        }
        return pieces.size() == 1 ? pieces.getFirst() : LogicalUnion.create(pieces, true);
    }

    private RelNode fromLevel(Piece piece) {
        Level level = piece.level();
        RelNode scan = LogicalTableScan.create(source.getCluster(), level.table(), List.of());
        UnaryOperator<RexNode> overLevel = expression -> Columns.replace(expression, column -> {
            RexNode key = Plans.column(
                    scan, level.find(Kind.KEY.of(column.getIndex())).orElseThrow());
            return key.getType().equals(column.getType()) ? key : rex().makeAbstractCast(column.getType(), key, false);
        });
        List<RexNode> conditions = new ArrayList<>(Conjuncts.of(overLevel.apply(within(piece.times()))));
        demand.conditions().forEach(condition -> conditions.add(overLevel.apply(condition)));
        if (demand.present() >= 0) {
            conditions.add(isPositive(Plans.column(
                    scan, level.find(Kind.COUNT.of(demand.present())).orElseThrow())));
        }
        List<RexNode> columns = partials.columns().stream()
                .map(column -> switch (column) {
                    case GroupKey(RexNode expression) -> overLevel.apply(expression);
                    case Measure(Content content) ->
                        Plans.column(scan, level.find(content).orElseThrow());
                })
                .toList();
        return partials.project(Plans.filter(scan, conditions), columns);
    }

    private RelNode sourceAt(ValueSet times) {
        RexNode within = within(times);
        List<RexNode> conditions = Conjuncts.of(within);
        conditions.addAll(demand.conditions());
        if (demand.present() >= 0) {
            conditions.add(rex().makeCall(SqlStdOperatorTable.IS_NOT_NULL, Plans.column(source, demand.present())));
        }
        List<String> partitions = rollup.partitions().entrySet().stream()
                .filter(partition -> partition.getValue().intersects(times))
                .map(Map.Entry::getKey)
                .toList();
        int total = rollup.partitions().size();
        return Plans.filter(
                partitions.size() == total ? source : new PartitionScan(source, partitions, total, within), conditions);
    }

    private RelNode aggregated(RelNode rows) {
        List<RexNode> keys = partials.columns().stream()
                .filter(GroupKey.class::isInstance)
                .map(column -> ((GroupKey) column).expression())
                .toList();
        AggregateDraft draft = new AggregateDraft(rows, keys);
        List<Integer> fields = partials.columns().stream()
                .map(column -> switch (column) {
                    case GroupKey(RexNode expression) -> draft.place(expression);
                    case Measure(Content content) -> addCall(draft, content);
                })
                .toList();
        int count = keys.isEmpty() ? addCall(draft, Content.ROWS) : -1;
        RelNode groups = draft.build(List.of(ImmutableBitSet.range(keys.size())));
        // With no keys there is a row even for no input, and it must not pass for one of the source's.
        RelNode real = count < 0 ? groups : Plans.filter(groups, List.of(isPositive(Plans.column(groups, count))));
        return partials.project(
                real, fields.stream().map(field -> Plans.column(real, field)).toList());
    }

    private int addCall(AggregateDraft draft, Content content) {
        if (content.kind() == Kind.ROWS) {
            return draft.add(SqlStdOperatorTable.COUNT, List.of(), null);
        }
        RexNode value = Plans.column(source, content.source());
        RexNode present = rex().makeCall(SqlStdOperatorTable.IS_NOT_NULL, value);
        return switch (content.kind()) {
            case COUNT -> draft.add(SqlStdOperatorTable.COUNT, List.of(value), null);
            case SUM -> draft.add(SqlStdOperatorTable.SUM, List.of(summand(value)), null);
            case MIN -> draft.add(SqlStdOperatorTable.MIN, List.of(value), null);
            case MAX -> draft.add(SqlStdOperatorTable.MAX, List.of(value), null);
            case FIRST -> draft.add(SqlStdOperatorTable.ARG_MIN, List.of(value, time()), null);
            case LAST -> draft.add(SqlStdOperatorTable.ARG_MAX, List.of(value, time()), null);
            case FIRST_TIME -> draft.add(SqlStdOperatorTable.MIN, List.of(time()), present);
            case LAST_TIME -> draft.add(SqlStdOperatorTable.MAX, List.of(time()), present);
            case SKETCH -> {
                SketchAggregate sketch = Objects.requireNonNull(content.sketch());
                boolean sums = sketch.type().family() == SketchFamily.TUPLE && !sketch.merges();
                yield draft.add(
                        sketch, sums ? List.of(value, rex().makeExactLiteral(BigDecimal.ONE)) : List.of(value), null);
            }
            case KEY, ROWS -> throw new IllegalArgumentException("Not an aggregate of a column: " + content);
        };
    }

    /** Where the type of a sum is that of its values, a part of it could overflow although the whole does not. */
    private RexNode summand(RexNode value) {
        var types = rex().getTypeFactory();
        RexNode wide = new Arithmetic(rex()).asSum(value, value.getType());
        return types.getTypeSystem().deriveSumType(types, value.getType()).equals(wide.getType()) ? value : wide;
    }

    private RexNode isPositive(RexNode count) {
        return rex().makeCall(SqlStdOperatorTable.GREATER_THAN, count, rex().makeBigintLiteral(BigDecimal.ZERO));
    }

    private RexNode within(ValueSet times) {
        return rollup.timeColumn() == Rollup.NO_TIME
                ? rex().makeLiteral(true)
                : TimeRanges.condition(rex(), time(), times, (_, _) -> {
                    throw new Misfit("a bound on its time lies outside the years 1 to 9999");
                });
    }

    private RexNode time() {
        return Plans.column(source, rollup.timeColumn());
    }

    private RexBuilder rex() {
        return source.getCluster().getRexBuilder();
    }
}
