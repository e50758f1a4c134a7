package dev.reckon.optimizer.rollup;

import com.google.common.math.LongMath;
import dev.reckon.optimizer.interpret.range.Restriction;
import dev.reckon.optimizer.interpret.range.Restrictions;
import dev.reckon.optimizer.interpret.range.ValueSet;
import dev.reckon.optimizer.interpret.range.ValueTypes;
import dev.reckon.optimizer.rollup.Content.Kind;
import dev.reckon.optimizer.rollup.Rollup.Level;
import dev.reckon.optimizer.rollup.TimeRanges.Span;
import dev.reckon.optimizer.target.Semantics;
import dev.reckon.rules.expression.Columns;
import dev.reckon.rules.expression.Effects;
import dev.reckon.rules.expression.Expressions;
import dev.reckon.stats.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/**
 * What a query asks of a level: which times, which columns, and how fine the buckets must be. A level's row can stand
 * for the source's only if each expression has the same value on all of them as on the start of their bucket.
 */
final class Demand {
    /** The times at which a condition is true and those at which it is false, as far as that holds. */
    private record TimeTest(ValueSet whenTrue, ValueSet whenFalse, ValueSet holds) {}

    private final Spine spine;
    private final Rollup rollup;
    private final Semantics semantics;
    private final TimeExpressions time;
    private final Restrictions restrictions;
    private final ValueSet occupied;
    private final Set<Content> contents = new LinkedHashSet<>();
    private final List<RexNode> conditions = new ArrayList<>();
    private final List<Long> cuts = new ArrayList<>();
    private ValueSet selected = ValueSet.ALL;
    private ValueSet regular = ValueSet.ALL;
    private long grain;
    private int present = -1;

    /** Starts with what the source's own conditions ask. */
    Demand(Spine spine, Rollup rollup, Semantics semantics) {
        this.spine = spine;
        this.rollup = rollup;
        this.semantics = semantics;
        this.time = new TimeExpressions(rollup.timeColumn());
        this.restrictions = new Restrictions(semantics);
        this.occupied = rollup.times();
        if (rollup.timeColumn() != Rollup.NO_TIME) {
            contents.add(Kind.KEY.of(rollup.timeColumn()));
        }
        spine.sourceConditions().forEach(this::select);
    }

    /** The times that the query reads. */
    ValueSet selected() {
        return selected;
    }

    /** The times at which the source may have rows. */
    ValueSet occupied() {
        return occupied;
    }

    /** The source's conditions, other than those that {@link #selected} and {@link #present} say all of. */
    List<RexNode> conditions() {
        return conditions;
    }

    /** A period must divide this. Every period divides 0. */
    long grain() {
        return grain;
    }

    /** Whether any expression holds only for some times, and the query reads others. */
    boolean isIrregularIn(ValueSet times) {
        return !regular.containsAll(times);
    }

    /** The times in whose buckets, if they are whole, each expression has one value. */
    ValueSet evenAt(long period) {
        List<ValueSet> straddled = cuts.stream()
                .filter(cut -> cut % period != 0)
                .map(cut -> ValueSet.of(Value.of(cut)))
                .toList();
        return regular.minus(ValueSet.union(straddled));
    }

    /** What the query needs and a level does not hold. */
    List<Content> lackingIn(Level level) {
        return contents.stream().filter(each -> level.find(each).isEmpty()).toList();
    }

    /** The metric that the query's rows must have a value of, or -1. */
    int present() {
        return present;
    }

    /** Asks for something of the query's rows, and returns what that is of all rows. */
    Content need(Content content) {
        Content stored = present >= 0 && content.kind() == Kind.ROWS ? Kind.COUNT.of(present) : content;
        if (present >= 0 && stored.source() != present) {
            // Which values of another metric are beside those of this one, no level knows.
            throw new Misfit("a condition on the metric %s limits an aggregate of another column"
                    .formatted(sourceType().getFieldNames().get(present)));
        }
        contents.add(stored);
        return stored;
    }

    /** Whether an expression is the time column, and no level has that unrounded. */
    boolean isRoundedTime(RexNode expression) {
        return expression instanceof RexInputRef column
                && column.getIndex() == rollup.timeColumn()
                && hasOnlyRoundedTimes();
    }

    /** Whether an expression reads only dimensions, the time and other tables. */
    boolean readsOnlyKeys(RexNode expression) {
        return Columns.of(expression)
                .allMatch(column -> column >= sourceType().getFieldCount()
                        || column == rollup.timeColumn()
                        || rollup.holds(Kind.KEY.of(column)));
    }

    /** Whether an expression puts rows in the order of their times. */
    boolean ordersAsTime(RexNode expression) {
        Stairs stairs = time.value(expression);
        return stairs != null && stairs.width() == 1 && stairs.holds().containsAll(occupied);
    }

    /** Asks that an expression have one value on all the rows that a level's row stands for. */
    void needConstant(RexNode expression) {
        needConstant(expression, false);
    }

    private void needConstant(RexNode expression, boolean computedOn) {
        TimeTest test = timeTest(expression);
        Stairs steps = test == null ? time.steps(expression) : null;
        if (test != null) {
            regular = regular.intersect(test.holds);
            addCuts(test.whenTrue);
            addCuts(test.whenFalse);
        } else if (steps != null) {
            regular = regular.intersect(steps.holds());
            grain = LongMath.gcd(grain, steps.grain());
        } else if (expression instanceof RexCall call) {
            call.operands.forEach(operand -> needConstant(operand, !keepsEqualsEqual(call, computedOn)));
        } else if (expression instanceof RexInputRef column) {
            needKey(column, computedOn);
        } else {
            var _ = Columns.replace(expression, column -> {
                needConstant(column, true);
                return column;
            });
        }
    }

    private void needKey(RexInputRef column, boolean computedOn) {
        if (!spine.isOfSource(column)) {
            return;
        }
        RelDataType type = column.getType();
        boolean equalsDiffer = SqlTypeUtil.isApproximateNumeric(type)
                || (SqlTypeUtil.isCharacter(type) && !ValueTypes.isOrdered(type, semantics));
        Content dimension = Kind.KEY.of(column.getIndex());
        if (computedOn && equalsDiffer && rollup.holds(dimension)) {
            throw new Misfit(
                    "a level keeps one of the equal values of %s, such as 0.0 or -0.0, and an expression could tell which"
                            .formatted(sourceType().getFieldNames().get(column.getIndex())));
        }
        contents.add(dimension);
    }

    private static boolean keepsEqualsEqual(RexCall call, boolean computedOn) {
        return call.isA(SqlKind.COMPARISON)
                || call.isA(SqlKind.SEARCH)
                || call.isA(SqlKind.IS_NULL)
                || call.isA(SqlKind.IS_NOT_NULL)
                || (!computedOn
                        && call.isA(SqlKind.CAST)
                        && Effects.isLossless(call.operands.getFirst().getType(), call.getType()));
    }

    private void select(RexNode conjunct) {
        if (present < 0
                && conjunct.isA(SqlKind.IS_NOT_NULL)
                && ((RexCall) conjunct).operands.getFirst() instanceof RexInputRef column
                && !readsOnlyKeys(column)) {
            present = column.getIndex();
            contents.add(Kind.COUNT.of(present));
            return;
        }
        selected = selected.intersect(timesAdmittedBy(conjunct));
        TimeTest test = timeTest(conjunct);
        if (test == null || !test.holds.containsAll(occupied)) {
            long before = grain;
            needConstant(conjunct);
            conditions.add(conjunct);
            if (before != 1
                    && grain == 1
                    && hasOnlyRoundedTimes()
                    && Expressions.any(conjunct, RexDynamicParam.class::isInstance)) {
                throw new Misfit(
                        "a bound on its time is a parameter, so the buckets are known only once that has a value");
            }
        }
    }

    /** At least the times of the source's rows at which a condition can be true. */
    private ValueSet timesAdmittedBy(RexNode condition) {
        TimeTest test = timeTest(condition);
        if (test != null) {
            return test.holds.containsAll(occupied) ? test.whenTrue : test.whenTrue.union(test.holds.complement());
        }
        if (!condition.isA(SqlKind.AND) && !condition.isA(SqlKind.OR)) {
            return ValueSet.ALL;
        }
        List<ValueSet> terms = ((RexCall) condition)
                .operands.stream().map(this::timesAdmittedBy).toList();
        return condition.isA(SqlKind.AND) ? ValueSet.intersection(terms) : ValueSet.union(terms);
    }

    private @Nullable TimeTest timeTest(RexNode condition) {
        Restriction restriction = SqlTypeUtil.isBoolean(condition.getType()) ? restrictions.of(condition) : null;
        Stairs operand = restriction == null ? null : time.value(restriction.operand());
        if (restriction == null || operand == null) {
            return null;
        }
        try {
            return new TimeTest(
                    operand.timesOf(restriction.whenTrue()), operand.timesOf(restriction.whenFalse()), operand.holds());
        } catch (ArithmeticException tooLarge) {
            return null;
        }
    }

    private void addCuts(ValueSet times) {
        for (Span span : TimeRanges.spans(times)) {
            if (span.first() != Long.MIN_VALUE) {
                cuts.add(span.first());
            }
            if (span.last() != Long.MAX_VALUE) {
                cuts.add(span.last() + 1);
            }
        }
    }

    private boolean hasOnlyRoundedTimes() {
        return rollup.levels().stream().allMatch(level -> level.period() > 1);
    }

    private RelDataType sourceType() {
        return spine.source().getRowType();
    }
}
