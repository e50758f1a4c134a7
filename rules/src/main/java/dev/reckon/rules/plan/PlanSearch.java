package dev.reckon.rules.plan;

import dev.reckon.rules.expression.Expressions;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSubQuery;

/** Searches a plan, and the plans of its subqueries. */
public final class PlanSearch {
    private PlanSearch() {}

    /** Whether any node passes a test. */
    public static boolean anyNode(RelNode plan, Predicate<RelNode> test) {
        if (test.test(plan)) {
            return true;
        }
        for (RelNode input : plan.getInputs()) {
            if (anyNode(input, test)) {
                return true;
            }
        }
        return Expressions.any(
                expressionsOf(plan), part -> part instanceof RexSubQuery query && anyNode(query.rel, test));
    }

    /** Whether any part of any expression of any node passes a test. */
    public static boolean anyExpression(RelNode plan, Predicate<RexNode> test) {
        return anyNode(plan, node -> Expressions.any(expressionsOf(node), test));
    }

    /** Whether one node's own expressions hold a subquery. That may read any column of the node's inputs. */
    public static boolean hasSubquery(RelNode node) {
        return Expressions.any(expressionsOf(node), RexSubQuery.class::isInstance);
    }

    /** One node's own expressions. */
    public static List<RexNode> expressionsOf(RelNode node) {
        if (node instanceof Project project) {
            return project.getProjects();
        }
        if (node instanceof Filter filter) {
            return List.of(filter.getCondition());
        }
        if (node instanceof LogicalJoin join) {
            return List.of(join.getCondition());
        }
        List<RexNode> expressions = new ArrayList<>();
        node.accept(new RexShuttle() {
            @Override
            public RexNode visitCall(RexCall call) {
                return collect(call);
            }

            @Override
            public RexNode visitSubQuery(RexSubQuery subquery) {
                return collect(subquery);
            }

            @Override
            public RexNode visitFieldAccess(RexFieldAccess access) {
                return collect(access);
            }

            private RexNode collect(RexNode expression) {
                expressions.add(expression);
                return expression;
            }
        });
        return expressions;
    }
}
