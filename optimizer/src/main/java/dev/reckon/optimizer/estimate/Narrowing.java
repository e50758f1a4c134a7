package dev.reckon.optimizer.estimate;

import com.google.common.collect.Range;
import dev.reckon.optimizer.interpret.range.Restriction;
import dev.reckon.optimizer.interpret.range.Restrictions;
import dev.reckon.optimizer.interpret.range.ValueSet;
import dev.reckon.rules.expression.Nulls;
import dev.reckon.stats.Distribution;
import dev.reckon.stats.value.Value;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/** The conjuncts of a condition applied one after another, each to the columns that those before it have left. */
final class Narrowing {
    private final Scope input;
    private final Map<Integer, ColumnEstimate> narrowed = new HashMap<>();
    /** By column, the share of the rows that the conditions on that column alone keep. */
    private final Map<Integer, Double> keptByOwn = new HashMap<>();
    /** By scan, the stretch of its rows that the ranges on its sorted columns leave. */
    private final IdentityHashMap<TableScan, Stretch> stretches = new IdentityHashMap<>(2);

    private final List<RexNode> others;
    private Selectivity selectivity = Selectivity.TRUE;

    /** Rows of a table by their place in it, from 0 to 1. */
    private record Stretch(double from, double to) {
        Stretch intersect(Stretch other) {
            return new Stretch(Math.max(from, other.from), Math.min(to, other.to));
        }
    }

    Narrowing(Scope input, List<RexNode> conjuncts) {
        this.input = input;
        Restrictions.Terms terms = input.vocabulary().restrictions().and(conjuncts);
        others = terms.others();
        for (Restriction restriction : terms.restrictions()) {
            selectivity = selectivity.and(soFar().value(restriction.operand()).test(restriction));
            if (restriction.operand() instanceof RexInputRef column) {
                restrict(column.getIndex(), restriction.whenTrue());
            }
        }
        for (RexNode conjunct : others) {
            selectivity = selectivity.and(soFar().selectivity(conjunct));
            if (conjunct.isA(SqlKind.EQUALS)) {
                equate(((RexCall) conjunct).getOperands());
            }
        }
    }

    Selectivity selectivity() {
        return selectivity;
    }

    /** A column in the rows that pass, if so many of so many do. */
    ColumnEstimate result(int index, double inputRows, double outputRows) {
        ColumnEstimate column = column(index);
        double own = keptByOwn.getOrDefault(index, 1.0);
        for (RexNode conjunct : others) {
            ValueSet allowed = allowedBy(conjunct, index);
            own *= column.share(allowed);
            column = column.within(allowed);
        }
        double rows = Math.max(1, inputRows * own);
        return column.thinned(rows, outputRows / rows);
    }

    private Scope soFar() {
        return input.vocabulary().over(this::column);
    }

    /**
     * Columns that are sorted rise together, so a range on one is a range on the others. That is how a year in a
     * calendar table becomes a range of its keys, which may or may not be where a fact table's rows are.
     */
    private ColumnEstimate column(int index) {
        ColumnEstimate column = narrowed.get(index);
        if (column != null) {
            return column;
        }
        column = input.column(index);
        Origin origin = column.origin();
        Stretch stretch = origin != null && origin.sorted() ? stretches.get(origin.scan()) : null;
        if (stretch != null && stretch.from() < stretch.to()) {
            column = column.withValues(column.values().betweenRanks(stretch.from(), stretch.to()));
            narrowed.put(index, column);
            keptByOwn.put(index, stretch.to() - stretch.from());
        }
        return column;
    }

    private void restrict(int index, ValueSet allowed) {
        ColumnEstimate before = column(index);
        narrowed.put(index, before.within(allowed));
        keptByOwn.merge(index, before.share(allowed), (a, b) -> a * b);

        ColumnEstimate whole = input.column(index);
        Origin origin = whole.origin();
        Distribution values = origin != null && origin.sorted() ? whole.values().distribution() : null;
        if (origin != null
                && values != null
                && allowed.hasValues()
                && !allowed.hasNull()
                && whole.nullFraction() == 0) {
            Range<Value> span = allowed.hull().ranges().getFirst();
            Stretch stretch = new Stretch(
                    Distributions.fractionBefore(values, span), Distributions.fractionThrough(values, span));
            stretches.merge(origin.scan(), stretch, Stretch::intersect);
        }
    }

    private void equate(List<RexNode> operands) {
        if (operands.getFirst() instanceof RexInputRef left && operands.getLast() instanceof RexInputRef right) {
            ColumnEstimate one = column(left.getIndex());
            narrowed.put(left.getIndex(), EqualValues.intersect(one, column(right.getIndex())));
            narrowed.put(right.getIndex(), EqualValues.intersect(column(right.getIndex()), one));
        }
    }

    /** The values of a column for which a condition on several columns can be true. */
    private ValueSet allowedBy(RexNode condition, int index) {
        Restriction restriction = input.vocabulary().restrictions().of(condition);
        if (restriction != null && restriction.operand() instanceof RexInputRef column) {
            return column.getIndex() == index ? restriction.whenTrue() : ValueSet.ALL;
        }
        if (condition.isA(SqlKind.AND) || condition.isA(SqlKind.OR)) {
            List<ValueSet> terms = ((RexCall) condition)
                    .getOperands().stream().map(term -> allowedBy(term, index)).toList();
            return condition.isA(SqlKind.AND) ? ValueSet.intersection(terms) : ValueSet.union(terms);
        }
        return Nulls.rejects(condition, column -> column == index) ? ValueSet.NOT_NULL : ValueSet.ALL;
    }
}
