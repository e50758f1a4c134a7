package dev.reckon.optimizer.fetch;

import dev.reckon.optimizer.interpret.Interpreter;
import dev.reckon.optimizer.interpret.Truth;
import dev.reckon.optimizer.interpret.range.ExpressionBounds;
import dev.reckon.optimizer.interpret.range.FunctionBounds;
import dev.reckon.optimizer.interpret.range.Restriction;
import dev.reckon.optimizer.interpret.range.RowBounds;
import dev.reckon.optimizer.interpret.range.ValueTypes;
import dev.reckon.optimizer.target.Semantics;
import dev.reckon.rules.expression.Columns;
import dev.reckon.rules.expression.Conjuncts;
import dev.reckon.stats.Partition;
import dev.reckon.stats.PartitionIndex;
import dev.reckon.stats.TableFacts;
import dev.reckon.stats.vector.ColumnVector;
import dev.reckon.stats.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/** Finds the partitions in which a row could meet a condition. It goes by facts alone, and keeps what it cannot judge. */
record Pruner(Semantics semantics, FunctionBounds functions) {
    private record Survivor(Partition partition, RowBounds row) {
        boolean isConstantIn(ImmutableBitSet columns) {
            return columns.allMatch(column -> row.column(column).isConstant());
        }
    }

    List<Partition> survivors(List<Partition> partitions, RelDataType rowType, RexNode condition) {
        ExpressionBounds bounds = new ExpressionBounds(semantics, functions);
        if (!(partitions instanceof PartitionIndex index)) {
            return oneByOne(partitions, rowType, condition, bounds);
        }
        return index.keptBy(new PartitionIndex.Judge() {
            @Override
            public boolean mayKeepAny(TableFacts joint) {
                return bounds.where(condition, ProvenValues.of(joint, rowType, bounds)) != null;
            }

            @Override
            public boolean keepsAll(TableFacts joint, TableFacts shared) {
                RowBounds any = ProvenValues.of(joint, rowType, bounds);
                RowBounds each = ProvenValues.of(shared, rowType, bounds);
                return Conjuncts.of(condition).stream()
                        .allMatch(conjunct -> bounds.isAlwaysTrue(conjunct, any) || mayHold(conjunct, each, bounds));
            }

            @Override
            public List<Partition> keep(List<Partition> undecided) {
                return oneByOne(undecided, rowType, condition, bounds);
            }
        });
    }

    /** Whether a conjunct cannot rule out any partition that may hold these values. On a constant it might, by value. */
    private static boolean mayHold(RexNode conjunct, RowBounds shared, ExpressionBounds bounds) {
        return Columns.of(conjunct)
                        .allMatch(column -> !shared.column(column).isEmpty()
                                && !shared.column(column).isConstant())
                && bounds.where(conjunct, shared) != null;
    }

    private List<Partition> oneByOne(
            List<Partition> partitions, RelDataType rowType, RexNode condition, ExpressionBounds bounds) {
        List<Survivor> survivors = new ArrayList<>();
        for (Partition partition : partitions) {
            if (partition.facts().rows().orElse(1) > 0) {
                RowBounds row = bounds.where(condition, ProvenValues.of(partition.facts(), rowType, bounds));
                if (row != null) {
                    survivors.add(new Survivor(partition, row));
                }
            }
        }
        for (RexNode conjunct : Conjuncts.of(condition)) {
            Restriction restriction = bounds.restrictions().of(conjunct);
            if (restriction == null || !restriction.isOfColumn()) {
                survivors = byValue(survivors, rowType, conjunct);
            }
        }
        return survivors.stream().map(Survivor::partition).toList();
    }

    /** Where a conjunct's columns have one value in a whole partition, it is evaluated on that, a partition a row. */
    private List<Survivor> byValue(List<Survivor> survivors, RelDataType rowType, RexNode conjunct) {
        ImmutableBitSet columns = Columns.of(conjunct);
        List<Survivor> constant =
                survivors.stream().filter(each -> each.isConstantIn(columns)).toList();
        if (constant.isEmpty()) {
            return survivors;
        }
        Truth truth =
                new Interpreter(semantics).test(conjunct, constant.size(), column -> values(constant, rowType, column));
        List<Survivor> kept = new ArrayList<>();
        int row = 0;
        for (Survivor survivor : survivors) {
            if (!survivor.isConstantIn(columns)) {
                kept.add(survivor);
                continue;
            }
            if (truth.isTrue(row) || truth.hasFailed(row)) {
                kept.add(survivor);
            }
            row++;
        }
        return kept;
    }

    private static ColumnVector values(List<Survivor> survivors, RelDataType rowType, int column) {
        VectorBuilder values = new VectorBuilder(
                ValueTypes.of(rowType.getFieldList().get(column).getType()));
        survivors.forEach(survivor -> values.add(survivor.row().column(column).onlyValue()));
        return values.build();
    }
}
