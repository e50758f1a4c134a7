package dev.reckon.optimizer.physical;

import static dev.reckon.optimizer.physical.PhysicalProperties.DROPPED;

import dev.reckon.rules.expression.Conjuncts;
import dev.reckon.rules.expression.Effects;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * How properties pass through an operator that leaves each row where it is.
 *
 * @param equal the operator's equal fields
 * @param renumber from the input's columns to the operator's
 * @param constants the columns that the operator makes constant
 */
record Passage(EqualColumns equal, IntUnaryOperator renumber, ImmutableBitSet constants) {
    /** Whether a node is a filter or a projection that looks at one row at a time. */
    static boolean isRowByRow(RelNode node) {
        return (node instanceof Filter filter && !filter.containsOver())
                || (node instanceof Project project && !project.containsOver());
    }

    /** Through a node that {@link #isRowByRow}. */
    static Passage through(RelNode node, EqualColumns input) {
        return node instanceof Filter filter
                ? filtering(filter.getCondition(), input)
                : projecting(((Project) node).getProjects(), input);
    }

    /** To the keys of an aggregate with one grouping set. */
    static Passage toKeys(Aggregate aggregate, EqualColumns input) {
        int[] sources = new int[aggregate.getRowType().getFieldCount()];
        ImmutableBitSet keys = aggregate.getGroupSet();
        Arrays.setAll(sources, i -> i < keys.cardinality() ? input.nameOf(keys.nth(i)) : DROPPED);
        return picking(sources, input, ImmutableBitSet.of());
    }

    PhysicalProperties apply(PhysicalProperties input) {
        return input.map(renumber).withConstants(constants);
    }

    private static Passage filtering(RexNode condition, EqualColumns input) {
        EqualColumns equal = input;
        ImmutableBitSet.Builder fixed = ImmutableBitSet.builder();
        for (RexNode conjunct : Conjuncts.of(condition)) {
            if (!(conjunct instanceof RexCall call && call.isA(SqlKind.EQUALS))) {
                continue;
            }
            RexNode left = call.operands.getFirst();
            RexNode right = call.operands.getLast();
            if (!EqualColumns.interchangeable(left.getType(), right.getType())) {
                continue;
            }
            int a = sourceOf(left);
            int b = sourceOf(right);
            if (a != DROPPED && b != DROPPED) {
                equal = equal.equate(a, b);
            } else if ((a != DROPPED && isConstant(right)) || (b != DROPPED && isConstant(left))) {
                fixed.set(Math.max(a, b));
            }
        }
        ImmutableBitSet constants =
                fixed.build().asList().stream().map(equal::nameOf).collect(ImmutableBitSet.toImmutableBitSet());
        return new Passage(equal, equal::nameOf, constants);
    }

    private static Passage projecting(List<RexNode> expressions, EqualColumns input) {
        int[] sources = new int[expressions.size()];
        ImmutableBitSet.Builder constants = ImmutableBitSet.builder();
        for (int i = 0; i < sources.length; i++) {
            int source = sourceOf(expressions.get(i));
            sources[i] = source == DROPPED ? DROPPED : input.nameOf(source);
            if (isConstant(expressions.get(i))) {
                constants.set(i);
            }
        }
        return picking(sources, input, constants.build());
    }

    private static Passage picking(int[] sources, EqualColumns input, ImmutableBitSet constants) {
        int[] firstOfSource = new int[input.size()];
        Arrays.fill(firstOfSource, DROPPED);
        for (int i = sources.length - 1; i >= 0; i--) {
            if (sources[i] != DROPPED) {
                firstOfSource[sources[i]] = i;
            }
        }
        return new Passage(EqualColumns.bySource(sources, firstOfSource), column -> firstOfSource[column], constants);
    }

    /** The field whose value an expression has. A wider integer keeps the order, and the bucketing its own type. */
    private static int sourceOf(RexNode expression) {
        if (expression instanceof RexCall cast && cast.isA(SqlKind.CAST)) {
            RexNode operand = cast.operands.getFirst();
            boolean sameValue = SqlTypeUtil.equalSansNullability(operand.getType(), cast.getType())
                    || (EqualColumns.interchangeable(operand.getType(), cast.getType())
                            && Effects.isLossless(operand.getType(), cast.getType()));
            return sameValue ? sourceOf(operand) : DROPPED;
        }
        return expression instanceof RexInputRef field ? field.getIndex() : DROPPED;
    }

    private static boolean isConstant(RexNode expression) {
        return expression instanceof RexLiteral || expression instanceof RexDynamicParam;
    }
}
