package dev.reckon.rules.subquery;

import dev.reckon.rules.expression.Columns;
import dev.reckon.rules.expression.Effects;
import dev.reckon.rules.plan.Plans;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;

/**
 * A subquery whose correlation has been lifted out of its plan. For one outer row, its rows are the {@code outputs} of
 * those rows of {@code plan} that {@code match}. The expressions read the plan's columns and the outer row.
 *
 * @param plan reads nothing of the outer row
 * @param having if {@code PADDED}, conditions that the one row must then pass
 */
record Lifted(RelNode plan, List<RexNode> match, List<RexNode> outputs, Matches matches, List<RexNode> having) {
    /** How many of the plan's rows belong to one outer row. */
    enum Matches {
        ANY,
        AT_MOST_ONE,
        /** At most one, and a row of NULLs stands in for none: an aggregate without keys has a row even for no input. */
        PADDED
    }

    Lifted(RelNode plan, List<RexNode> match, List<RexNode> outputs, Matches matches) {
        this(plan, match, outputs, matches, List.of());
    }

    static Lifted uncorrelated(RelNode plan) {
        return new Lifted(plan, List.of(), Plans.columns(plan), Matches.ANY);
    }

    boolean isPadded() {
        return matches == Matches.PADDED;
    }

    Lifted withOutputs(List<RexNode> newOutputs) {
        return new Lifted(plan, match, newOutputs, matches, having);
    }

    /** An expression over the subquery's columns, as one over the plan's. */
    RexNode inline(RexNode expression) {
        RexNode inlined = Columns.inline(expression, outputs);
        CannotDecorrelate.unless(Effects.isMovable(expression) && Columns.staysSmall(expression, inlined));
        return inlined;
    }

    List<RexNode> inline(List<RexNode> expressions) {
        return expressions.stream().map(this::inline).toList();
    }
}
