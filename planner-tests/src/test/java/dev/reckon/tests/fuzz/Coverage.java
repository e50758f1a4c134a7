package dev.reckon.tests.fuzz;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Multiset;
import com.google.common.collect.TreeMultiset;
import dev.reckon.optimizer.Plan;
import dev.reckon.optimizer.rel.PhysicalJoin;
import dev.reckon.optimizer.rewrite.Firing;
import java.util.HashSet;
import java.util.Set;
import org.apache.calcite.rel.RelNode;

/** Counts the plans in which each rule fired and each operator stood. */
final class Coverage {
    private final Multiset<String> plans = TreeMultiset.create();

    void add(Plan plan) {
        Set<String> seen = new HashSet<>();
        plan.firings().stream().map(Firing::rule).forEach(rule -> seen.add("rule " + rule));
        addOperators(plan.rel(), seen);
        plans.addAll(seen);
    }

    Set<String> reached() {
        return plans.elementSet();
    }

    private static void addOperators(RelNode node, Set<String> seen) {
        if (node instanceof PhysicalJoin join) {
            seen.add("join " + join.method() + " " + join.getJoinType());
            seen.add("join " + join.method());
            seen.add("join " + join.distribution());
        } else {
            seen.add("operator " + node.getRelTypeName());
        }
        node.getInputs().forEach(input -> addOperators(input, seen));
    }

    @Override
    public String toString() {
        return plans.entrySet().stream()
                .map(entry -> "%,9d  %s".formatted(entry.getCount(), entry.getElement()))
                .collect(joining("\n"));
    }
}
