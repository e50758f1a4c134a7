package dev.reckon.rules.plan;

import com.google.common.collect.Iterables;
import com.google.common.math.LongMath;
import dev.reckon.rules.expression.Nulls;
import java.math.BigDecimal;
import java.util.Objects;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AsofJoin;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.ImmutableBitSet;

/** What the shape of a plan, its types and its tables' keys prove. A yes is a proof; a no is not. */
public final class Proofs {
    private static final Set<SqlKind> ORDER_BLIND_AGGREGATES = Set.of(
            SqlKind.COUNT,
            SqlKind.SUM,
            SqlKind.SUM0,
            SqlKind.AVG,
            SqlKind.MIN,
            SqlKind.MAX,
            SqlKind.BIT_AND,
            SqlKind.BIT_OR,
            SqlKind.BIT_XOR,
            SqlKind.PERCENTILE_CONT,
            SqlKind.PERCENTILE_DISC,
            SqlKind.SINGLE_VALUE,
            SqlKind.GROUPING);

    private Proofs() {}

    /** Whether a plan gives no more than one row. */
    public static boolean hasAtMostOneRow(RelNode plan) {
        return isUnique(plan, ImmutableBitSet.of());
    }

    /** Whether a plan always gives exactly one row. */
    public static boolean hasOneRow(RelNode plan) {
        if (plan instanceof Project project) {
            return hasOneRow(project.getInput());
        }
        return plan instanceof Aggregate aggregate
                ? aggregate.getGroupCount() == 0 && aggregate.getGroupSets().size() == 1
                : plan instanceof Values values && values.getTuples().size() == 1;
    }

    /** Whether no two rows agree on these columns, with NULL equal to NULL. */
    public static boolean isUnique(RelNode plan, ImmutableBitSet columns) {
        if (plan instanceof Project project) {
            ImmutableBitSet.Builder sources = ImmutableBitSet.builder();
            for (int column : columns) {
                if (project.getProjects().get(column) instanceof RexInputRef source) {
                    sources.set(source.getIndex());
                }
            }
            return isUnique(project.getInput(), sources.build());
        }
        if (plan instanceof Aggregate aggregate) {
            return Aggregate.isSimple(aggregate) && columns.contains(ImmutableBitSet.range(aggregate.getGroupCount()));
        }
        if (plan instanceof Sort sort) {
            return (sort.fetch instanceof RexLiteral && rowCount(sort.fetch) <= 1)
                    || isUnique(sort.getInput(), columns);
        }
        if (plan instanceof Filter
                || plan instanceof SharedPlan
                || (plan instanceof Join join && !join.getJoinType().projectsRight())) {
            return isUnique(plan.getInput(0), columns.intersect(ImmutableBitSet.range(Plans.width(plan.getInput(0)))));
        }
        if (plan instanceof TableScan scan) {
            // A table's key may hold NULL many times.
            ImmutableBitSet present = ImmutableBitSet.of(Iterables.filter(columns, column -> isNotNull(scan, column)));
            return !present.isEmpty()
                    && scan.getRowType().equals(scan.getTable().getRowType())
                    && scan.getTable().isKey(present);
        }
        return plan instanceof Values values && values.getTuples().size() <= 1;
    }

    /** Whether a column is never NULL, by its type or by a condition on it. */
    public static boolean isNotNull(RelNode plan, int column) {
        if (!Plans.column(plan, column).getType().isNullable()) {
            return true;
        }
        if (plan instanceof Project project) {
            RexNode value = Nulls.withoutNullableCast(project.getProjects().get(column));
            return value instanceof RexInputRef source
                    ? isNotNull(project.getInput(), source.getIndex())
                    : !value.getType().isNullable();
        }
        if (plan instanceof Join join && join.getJoinType() == JoinRelType.INNER) {
            int leftWidth = Plans.width(join.getLeft());
            return Nulls.rejects(join.getCondition(), index -> index == column)
                    || (column < leftWidth
                            ? isNotNull(join.getLeft(), column)
                            : isNotNull(join.getRight(), column - leftWidth));
        }
        return plan instanceof Filter filter
                && (Nulls.rejects(filter.getCondition(), index -> index == column)
                        || isNotNull(filter.getInput(), column));
    }

    /** Whether two copies of a plan in one query must give the same rows, whatever order their inputs come in. */
    public static boolean isRepeatable(RelNode plan) {
        return !PlanSearch.anyNode(plan, node -> !isRepeatableOperator(node))
                && !PlanSearch.anyExpression(plan, part -> part instanceof RexCall call && !isRepeatableCall(call));
    }

    /** The value of a literal LIMIT or OFFSET, at most {@link Long#MAX_VALUE}. */
    public static long rowCount(RexNode literal) {
        BigDecimal count = Objects.requireNonNull(((RexLiteral) literal).getValueAs(BigDecimal.class));
        return count.min(BigDecimal.valueOf(Long.MAX_VALUE)).longValue();
    }

    /** How many of its input's first rows a sort needs, or {@link Long#MAX_VALUE} if it may need all. */
    public static long rowsRead(Sort sort) {
        if (!(sort.fetch instanceof RexLiteral) || (sort.offset != null && !(sort.offset instanceof RexLiteral))) {
            return Long.MAX_VALUE;
        }
        return LongMath.saturatedAdd(rowCount(sort.fetch), sort.offset == null ? 0 : rowCount(sort.offset));
    }

    /** Whether a join's result is the same without the right rows for which its condition cannot be TRUE. */
    public static boolean ignoresUnmatchedRight(JoinRelType type) {
        return type.canPushRightFromWithin() || type == JoinRelType.ANTI;
    }

    private static boolean isRepeatableOperator(RelNode node) {
        if (node instanceof Sort sort) {
            return sort.fetch == null && sort.offset == null;
        }
        if (node instanceof Aggregate aggregate) {
            return aggregate.getAggCallList().stream().allMatch(call -> isOrderBlind(call.getAggregation(), call.type));
        }
        return node instanceof TableScan
                || node instanceof Values
                || node instanceof Filter
                || node instanceof Project
                || node instanceof SetOp
                || node instanceof Correlate
                || node instanceof SharedPlan
                || (node instanceof Join && !(node instanceof AsofJoin));
    }

    private static boolean isRepeatableCall(RexCall call) {
        if (call instanceof RexOver over) {
            return over.isA(SqlKind.RANK)
                    || over.isA(SqlKind.DENSE_RANK)
                    || (!over.getWindow().isRows() && isOrderBlind(over.getAggOperator(), over.type));
        }
        return call.op.isDeterministic();
    }

    /** The last bits of a floating-point sum depend on the order of its terms. */
    private static boolean isOrderBlind(SqlAggFunction function, RelDataType type) {
        return ORDER_BLIND_AGGREGATES.contains(function.kind)
                && !(SqlTypeUtil.isApproximateNumeric(type)
                        && function.kind.belongsTo(Set.of(SqlKind.SUM, SqlKind.SUM0, SqlKind.AVG)));
    }
}
