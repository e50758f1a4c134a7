package dev.reckon.tests.fuzz;

import static org.assertj.core.api.Assertions.assertThatCode;

import dev.reckon.engine.backend.calcite.CalciteBackend;
import dev.reckon.optimizer.interpret.ConstantFolder;
import dev.reckon.optimizer.target.Semantics;
import dev.reckon.rules.ConvertJoinToSemiJoin;
import dev.reckon.rules.ConvertLeftJoinToAntiJoin;
import dev.reckon.rules.ConvertRowNumberToMaxBy;
import dev.reckon.rules.FactorDisjunctions;
import dev.reckon.rules.FilterSharedPlans;
import dev.reckon.rules.FoldConstants;
import dev.reckon.rules.InlineSharedPlans;
import dev.reckon.rules.MergeMaxByAndMinBy;
import dev.reckon.rules.MergeProjections;
import dev.reckon.rules.PruneColumns;
import dev.reckon.rules.PushDownLimit;
import dev.reckon.rules.PushDownPredicates;
import dev.reckon.rules.ReduceBySemiJoin;
import dev.reckon.rules.ShareRepeatedPlans;
import dev.reckon.rules.SimplifyOuterJoins;
import dev.reckon.rules.subquery.DecorrelateSubqueries;
import dev.reckon.testing.Answer;
import dev.reckon.testing.TestCatalog;
import java.io.IOException;
import java.util.List;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.plan.hep.HepMatchOrder;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.plan.hep.HepProgramBuilder;
import org.apache.calcite.rel.RelNode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The rules keep the rows of generated queries in Calcite's own planner too, with nothing else of Reckon's. */
class HepPlannerTest {
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void rulesKeepTheRows(boolean topDown) throws IOException {
        Database database = RandomDatabase.of(topDown ? 1 : 2);
        try (TestCatalog catalog = new TestCatalog();
                CalciteBackend engine = new CalciteBackend()) {
            new TableFiles(database, catalog).writeFormerRows();
            new TableFiles(database, catalog).writePresentRows();
            for (long seed = 0; seed < 20; seed++) {
                RandomQuery.Written written = RandomQuery.over(database, seed);
                if (!written.mayFail()) {
                    String sql = written.sql().forReckon();
                    HepPlanner planner = new HepPlanner(program(topDown));
                    planner.setRoot(catalog.convert(sql));
                    RelNode plan = planner.findBestExp();
                    assertThatCode(() -> Answer.of(engine.run(plan))
                                    .assertSameRowsAs(Answer.of(engine.run(catalog.convert(sql)))))
                            .as("%s\n%s", sql, RelOptUtil.toString(plan))
                            .doesNotThrowAnyException();
                }
            }
        }
    }

    private static HepProgram program(boolean topDown) {
        HepProgramBuilder program =
                HepProgram.builder().addMatchOrder(topDown ? HepMatchOrder.TOP_DOWN : HepMatchOrder.DEPTH_FIRST);
        program.addRuleInstance(new DecorrelateSubqueries(true));
        program.addRuleCollection(List.of(
                new FoldConstants(new ConstantFolder(Semantics.STANDARD)),
                new FactorDisjunctions(),
                new SimplifyOuterJoins(),
                new PushDownPredicates(),
                new ConvertLeftJoinToAntiJoin()));
        program.addRuleInstance(new ShareRepeatedPlans(true)).addRuleInstance(new FilterSharedPlans());
        program.addRuleCollection(List.of(new PruneColumns(), new MergeProjections()));
        List.of(
                        new InlineSharedPlans((_, _) -> true),
                        new MergeMaxByAndMinBy(),
                        new PushDownLimit(),
                        new ConvertRowNumberToMaxBy(_ -> true),
                        new ConvertJoinToSemiJoin(_ -> true),
                        new ReduceBySemiJoin(_ -> 1))
                .forEach(program::addRuleInstance);
        return program.build();
    }
}
