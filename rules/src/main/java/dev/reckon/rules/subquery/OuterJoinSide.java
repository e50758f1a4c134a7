package dev.reckon.rules.subquery;

import dev.reckon.rules.expression.Columns;
import dev.reckon.rules.expression.Effects;
import dev.reckon.rules.expression.Expressions;
import dev.reckon.rules.plan.PlanSearch;
import dev.reckon.rules.plan.Plans;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSubQuery;

/** One input of an outer join, which takes over the conjuncts of ON that hold a subquery and read only its columns. */
final class OuterJoinSide {
    private final Join join;
    private final RelNode input;
    private final int offset;
    private final CorrelationId variable;
    private final List<RexNode> taken = new ArrayList<>();

    /** @param offset the place of the input's first column among the join's */
    OuterJoinSide(Join join, RelNode input, int offset) {
        this.join = join;
        this.input = input;
        this.offset = offset;
        this.variable = join.getCluster().createCorrel();
    }

    /** Takes a conjunct if it can. */
    boolean take(RexNode conjunct) {
        boolean fits = Expressions.any(conjunct, RexSubQuery.class::isInstance)
                && Effects.isDeterministic(conjunct)
                && !Expressions.any(conjunct, this::readsOtherSide);
        if (fits) {
            taken.add(Columns.shift(conjunct, -offset).accept(new OwnVariable()));
        }
        return fits;
    }

    /** The input, and after its columns one for each conjunct that it took. */
    RelNode plan() {
        if (taken.isEmpty()) {
            return input;
        }
        List<RexNode> columns = Plans.columns(input);
        columns.addAll(taken);
        return LogicalProject.create(input, List.of(), columns, (List<String>) null, Set.of(variable));
    }

    /** Those columns, in a row in which the plan's start at some place. */
    List<RexNode> conjunctsAt(int place) {
        List<RexNode> conjuncts = new ArrayList<>();
        taken.forEach(
                each -> conjuncts.add(new RexInputRef(place + Plans.width(input) + conjuncts.size(), each.getType())));
        return conjuncts;
    }

    private boolean readsOtherSide(RexNode part) {
        if (part instanceof RexSubQuery subquery) {
            return PlanSearch.anyExpression(
                    subquery.rel,
                    inner -> inner instanceof RexFieldAccess access
                            && isOfJoin(access)
                            && !has(access.getField().getIndex()));
        }
        return part instanceof RexInputRef column && !has(column.getIndex());
    }

    private boolean has(int column) {
        return column >= offset && column < offset + Plans.width(input);
    }

    private boolean isOfJoin(RexFieldAccess access) {
        return access.getReferenceExpr() instanceof RexCorrelVariable row
                && join.getVariablesSet().contains(row.id);
    }

    /** Reads this side's row wherever the join's was read. */
    private final class OwnVariable extends RexShuttle {
        @Override
        public RexNode visitSubQuery(RexSubQuery subquery) {
            return ((RexSubQuery) super.visitSubQuery(subquery)).clone(visit(subquery.rel));
        }

        @Override
        public RexNode visitFieldAccess(RexFieldAccess access) {
            if (!isOfJoin(access)) {
                return super.visitFieldAccess(access);
            }
            RexBuilder builder = join.getCluster().getRexBuilder();
            RelDataType row = builder.getTypeFactory()
                    .createStructType(access.getReferenceExpr()
                            .getType()
                            .getFieldList()
                            .subList(offset, offset + Plans.width(input)));
            return builder.makeFieldAccess(
                    builder.makeCorrel(row, variable), access.getField().getIndex() - offset);
        }

        private RelNode visit(RelNode node) {
            return Plans.mapInputs(node, this::visit).accept(this);
        }
    }
}
