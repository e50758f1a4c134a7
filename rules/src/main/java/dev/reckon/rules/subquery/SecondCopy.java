package dev.reckon.rules.subquery;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.reckon.rules.plan.PlanSearch;
import dev.reckon.rules.plan.Proofs;
import org.apache.calcite.rel.RelNode;

/** Decides whether a rewrite may read a plan twice. */
final class SecondCopy {
    /** Each level of a query could double the plan of those below it, and twenty levels would never be planned. */
    private static final int MOST_READS_OF_A_SCAN = 16;

    private SecondCopy() {}

    /** The plan, if its copies would give the same rows and it is not mostly copies already. */
    static RelNode of(RelNode plan) {
        Multiset<RelNode> reads = HashMultiset.create();
        boolean muchCopied = PlanSearch.anyNode(
                plan, node -> node.getInputs().isEmpty() && reads.add(node, 1) == MOST_READS_OF_A_SCAN);
        CannotDecorrelate.unless(!muchCopied && Proofs.isRepeatable(plan));
        return plan;
    }
}
