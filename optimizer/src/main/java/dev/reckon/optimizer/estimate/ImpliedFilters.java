package dev.reckon.optimizer.estimate;

import dev.reckon.optimizer.graph.JoinGraph;
import dev.reckon.rules.expression.Columns;
import dev.reckon.rules.expression.Conjuncts;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * An OR across relations implies a filter on each relation that all of its branches test, and that filter is pushed
 * down while the OR stays. The rows that reach the OR have passed it, so it must not count twice.
 */
final class ImpliedFilters {
    private ImpliedFilters() {}

    /** The share of a predicate's selectivity that is already in the rows of its relations. */
    static double counted(RexNode predicate, JoinGraph graph, Scope scope) {
        ImmutableBitSet relations = graph.relationsOf(Columns.of(predicate));
        if (!predicate.isA(SqlKind.OR) || relations.cardinality() < 2) {
            return 1;
        }
        double counted = 1;
        for (int relation : relations) {
            counted *= isFiltered(graph.relations().get(relation).rel())
                    ? selectivityOn(graph.columnsOf(relation), predicate, scope)
                    : 1;
        }
        return counted;
    }

    private static double selectivityOn(ImmutableBitSet columns, RexNode predicate, Scope scope) {
        Selectivity any = Selectivity.FALSE;
        for (RexNode branch : Conjuncts.disjunctsOf(predicate)) {
            List<RexNode> own = Conjuncts.of(branch).stream()
                    .filter(conjunct -> columns.contains(Columns.of(conjunct)))
                    .toList();
            any = any.or(new Narrowing(scope, own).selectivity());
        }
        return any.trueFraction();
    }

    private static boolean isFiltered(RelNode rel) {
        return rel instanceof Filter || (rel instanceof Project project && isFiltered(project.getInput()));
    }
}
