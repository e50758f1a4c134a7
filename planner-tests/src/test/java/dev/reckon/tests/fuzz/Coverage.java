package dev.reckon.tests.fuzz;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Multiset;
import com.google.common.collect.TreeMultiset;
import com.google.common.reflect.ClassPath;
import dev.reckon.optimizer.Plan;
import dev.reckon.optimizer.rel.JoinDistribution;
import dev.reckon.optimizer.rel.JoinMethod;
import dev.reckon.optimizer.rel.PhysicalJoin;
import dev.reckon.optimizer.rewrite.Firing;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptRule;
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

    /** The join methods and distributions that no plan had. */
    List<String> missedJoins() {
        return missed(Stream.of(JoinMethod.values(), JoinDistribution.values())
                .flatMap(Stream::of)
                .map(kind -> "join " + kind));
    }

    /** The rules that never fired, of all in the packages that hold the general ones. */
    List<String> missedRules() throws IOException {
        ClassPath classes = ClassPath.from(Coverage.class.getClassLoader());
        return missed(Stream.of("dev.reckon.rules", "dev.reckon.optimizer.facts")
                .flatMap(name -> classes.getTopLevelClassesRecursive(name).stream())
                .map(ClassPath.ClassInfo::load)
                .filter(type -> RelOptRule.class.isAssignableFrom(type) && !Modifier.isAbstract(type.getModifiers()))
                .map(type -> "rule " + type.getSimpleName()));
    }

    private List<String> missed(Stream<String> all) {
        return all.filter(name -> !plans.contains(name)).toList();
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
