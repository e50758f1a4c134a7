package dev.reckon.examples;

import dev.reckon.rules.PushDownPredicates;
import dev.reckon.rules.SimplifyOuterJoins;
import org.apache.calcite.plan.hep.HepMatchOrder;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelNode;

/** The first depth: some of Reckon's rules in an engine's own planner. It needs only {@code reckon-rules}. */
final class SingleRules {
    private SingleRules() {}

    static RelNode optimize(RelNode query) {
        HepPlanner planner = new HepPlanner(HepProgram.builder()
                .addMatchOrder(HepMatchOrder.TOP_DOWN)
                .addRuleInstance(new SimplifyOuterJoins())
                .addRuleInstance(new PushDownPredicates())
                .build());
        planner.setRoot(query);
        return planner.findBestExp();
    }
}
