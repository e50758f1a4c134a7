package dev.reckon.examples;

import com.google.common.collect.Iterables;
import dev.reckon.optimizer.Optimizer;
import dev.reckon.optimizer.embed.ReckonProgram;
import dev.reckon.optimizer.session.Session;
import dev.reckon.stats.StatisticsProvider;
import java.util.List;
import org.apache.calcite.adapter.enumerable.EnumerableRules;
import org.apache.calcite.rel.rules.CoreRules;
import org.apache.calcite.tools.Program;
import org.apache.calcite.tools.Programs;

/** The third depth: Reckon plans the query, and the engine only implements the operators. */
final class WholeOptimizer {
    private WholeOptimizer() {}

    static Program program(StatisticsProvider statistics) {
        Optimizer optimizer = Optimizer.builder().statistics(statistics).build();
        return Programs.sequence(
                new ReckonProgram(optimizer, Session.defaults()),
                Programs.ofRules(Iterables.concat(
                        EnumerableRules.ENUMERABLE_RULES, List.of(CoreRules.PROJECT_TO_LOGICAL_PROJECT_AND_WINDOW))));
    }
}
