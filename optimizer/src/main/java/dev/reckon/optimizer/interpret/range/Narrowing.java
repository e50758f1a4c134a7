package dev.reckon.optimizer.interpret.range;

import dev.reckon.optimizer.target.Semantics;
import dev.reckon.rules.expression.Columns;
import dev.reckon.rules.expression.Conjuncts;
import dev.reckon.rules.expression.Nulls;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/** What a condition tells of the rows that meet it. It is read once, and may be applied to 100,000 partitions. */
final class Narrowing {
    private final ExpressionBounds bounds;
    private final Semantics semantics;
    private final Map<Integer, ValueSet> demands;
    private final List<ColumnComparison> comparisons = new ArrayList<>();
    /** The conjuncts that narrowing the columns does not do justice to. */
    private final List<RexNode> residue = new ArrayList<>();

    Narrowing(RexNode condition, ExpressionBounds bounds, Semantics semantics) {
        this.bounds = bounds;
        this.semantics = semantics;
        List<RexNode> conjuncts = new ArrayList<>();
        for (RexNode conjunct : Conjuncts.of(condition)) {
            ColumnComparison comparison = ColumnComparison.of(conjunct);
            if (comparison != null) {
                comparisons.add(comparison);
                continue;
            }
            conjuncts.add(conjunct);
            Restriction restriction = bounds.restrictions().of(conjunct);
            if (restriction == null || !restriction.isOfColumn()) {
                residue.add(conjunct);
            }
        }
        this.demands = ofAll(conjuncts);
    }

    List<ColumnComparison> comparisons() {
        return comparisons;
    }

    @Nullable
    RowBounds apply(RowBounds input) {
        RowBounds row = input.copy();
        for (Map.Entry<Integer, ValueSet> demand : demands.entrySet()) {
            if (!row.restrict(demand.getKey(), demand.getValue())) {
                return null;
            }
        }
        // There and back reaches along a chain. A fixed point would take a step a value for a < b AND b < a.
        if (!compare(comparisons, row) || (comparisons.size() > 1 && !compare(comparisons.reversed(), row))) {
            return null;
        }
        for (RexNode conjunct : residue) {
            if (!bounds.of(conjunct, row).intersects(ValueSet.TRUE)) {
                return null;
            }
        }
        return row;
    }

    private static boolean compare(List<ColumnComparison> comparisons, RowBounds row) {
        for (ColumnComparison comparison : comparisons) {
            int left = comparison.left().getIndex();
            int right = comparison.right().getIndex();
            if (!row.restrict(left, comparison.leftMatching(row.column(right)))
                    || !row.restrict(right, comparison.rightMatching(row.column(left)))) {
                return false;
            }
        }
        return true;
    }

    /** The values that some columns must have for a condition to be true. */
    private Map<Integer, ValueSet> demandsOf(RexNode condition) {
        Restriction restriction = bounds.restrictions().of(condition);
        if (restriction != null && restriction.operand() instanceof RexInputRef column) {
            return Map.of(column.getIndex(), restriction.whenTrue());
        }
        if (!(condition instanceof RexCall call)) {
            return Map.of();
        }
        if (call.isA(SqlKind.AND) || call.isA(SqlKind.OR)) {
            return call.isA(SqlKind.AND) ? ofAll(call.operands) : ofAny(call.operands);
        }
        LikePattern pattern = LikePattern.of(call);
        if (pattern != null
                && call.operands.getFirst() instanceof RexInputRef text
                && ValueTypes.isOrdered(text.getType(), semantics)) {
            return Map.of(text.getIndex(), pattern.candidates());
        }
        Map<Integer, ValueSet> notNull = new HashMap<>();
        for (int column : Columns.of(call)) {
            if (Nulls.rejects(call, index -> index == column)) {
                notNull.put(column, ValueSet.NOT_NULL);
            }
        }
        return notNull;
    }

    private Map<Integer, ValueSet> ofAll(List<RexNode> conjuncts) {
        if (conjuncts.size() <= 1) {
            return conjuncts.isEmpty() ? Map.of() : demandsOf(conjuncts.getFirst());
        }
        Map<Integer, ValueSet> all = new HashMap<>();
        byColumn(conjuncts).forEach((column, sets) -> all.put(column, ValueSet.intersection(sets)));
        return all;
    }

    private Map<Integer, ValueSet> ofAny(List<RexNode> disjuncts) {
        Map<Integer, ValueSet> any = new HashMap<>();
        byColumn(disjuncts).forEach((column, sets) -> {
            if (sets.size() == disjuncts.size()) {
                any.put(column, ValueSet.union(sets));
            }
        });
        return any;
    }

    private Map<Integer, List<ValueSet>> byColumn(List<RexNode> terms) {
        Map<Integer, List<ValueSet>> byColumn = new HashMap<>();
        for (RexNode term : terms) {
            demandsOf(term)
                    .forEach((column, values) -> byColumn.computeIfAbsent(column, _ -> new ArrayList<>())
                            .add(values));
        }
        return byColumn;
    }
}
