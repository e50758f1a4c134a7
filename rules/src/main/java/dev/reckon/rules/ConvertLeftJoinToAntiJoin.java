package dev.reckon.rules;

import dev.reckon.rules.expression.Conjuncts;
import dev.reckon.rules.expression.Nulls;
import dev.reckon.rules.plan.NodeRule;
import dev.reckon.rules.plan.Plans;
import dev.reckon.rules.plan.Proofs;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/**
 * Turns a left join of which only the padded rows are kept into an anti join.
 *
 * <pre>
 * Filter(b.k IS NULL, LeftJoin(a, b, a.k = b.k))  =>  Project(a.*, NULLs, AntiJoin(a, b, a.k = b.k))
 * </pre>
 */
public final class ConvertLeftJoinToAntiJoin extends NodeRule<LogicalFilter> {
    /** The rule. */
    public ConvertLeftJoinToAntiJoin() {
        super(LogicalFilter.class);
    }

    @Override
    protected RelNode rewrite(LogicalFilter filter) {
        if (!(filter.getInput() instanceof LogicalJoin join) || join.getJoinType() != JoinRelType.LEFT) {
            return filter;
        }
        List<RexNode> others = Conjuncts.of(filter.getCondition());
        if (!others.removeIf(conjunct -> holdsOnlyForPadding(conjunct, join))) {
            return filter;
        }
        RelNode anti = Plans.rejoin(join, join.getLeft(), join.getRight(), JoinRelType.ANTI, join.getCondition());
        List<RexNode> columns = Plans.columns(join);
        for (int i = Plans.width(anti); i < columns.size(); i++) {
            columns.set(
                    i,
                    join.getCluster()
                            .getRexBuilder()
                            .makeNullLiteral(columns.get(i).getType()));
        }
        return Plans.refilter(filter, Plans.projectAs(anti, columns, join.getRowType()), others);
    }

    /** {@code b.note IS NULL} would not do: a row that found a match may have no note. */
    private static boolean holdsOnlyForPadding(RexNode conjunct, Join join) {
        if (!conjunct.isA(SqlKind.IS_NULL) || !(((RexCall) conjunct).operands.get(0) instanceof RexInputRef column)) {
            return false;
        }
        int rightColumn = column.getIndex() - Plans.width(join.getLeft());
        return rightColumn >= 0
                && !column.getType().isStruct()
                && (Nulls.rejects(join.getCondition(), index -> index == column.getIndex())
                        || Proofs.isNotNull(join.getRight(), rightColumn));
    }
}
