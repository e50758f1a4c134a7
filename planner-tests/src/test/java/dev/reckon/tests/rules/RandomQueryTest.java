package dev.reckon.tests.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckon.optimizer.interpret.ConstantFolder;
import dev.reckon.optimizer.session.Session;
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
import dev.reckon.testing.TestCatalog;
import java.util.List;
import java.util.Set;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.AfterContainer;
import org.apache.calcite.plan.hep.HepMatchOrder;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.plan.hep.HepProgramBuilder;
import org.apache.calcite.rel.RelNode;

/** Generated queries give the same rows after the rules as they do as written. */
class RandomQueryTest {
    private static final TestCatalog CATALOG = RandomQuery.tables();

    @AfterContainer
    static void close() {
        CATALOG.close();
    }

    @Provide
    Arbitrary<String> queries() {
        return Arbitraries.randomValue(random -> new RandomQuery(random.nextLong()).next())
                .filter(sql -> sql.length() < 1_000);
    }

    @Provide
    Arbitrary<Set<String>> switches() {
        return Arbitraries.of(Rewritten.switches()).set().ofMaxSize(2);
    }

    @Property(tries = 200, seed = "7", edgeCases = EdgeCasesMode.NONE)
    void rulesKeepTheRows(@ForAll("queries") String sql, @ForAll("switches") Set<String> off, @ForAll boolean capable) {
        Session session = Session.defaults();
        for (String name : off) {
            session = session.with(name, "false");
        }
        RelNode query = CATALOG.convert(sql);
        Rewritten rewritten = Rewritten.of(query, session, capable ? Rewritten.CAPABLE : Rewritten.PLAIN);

        assertThat(rewritten.notes()).isEmpty();
        assertThat(CATALOG.run(rewritten.plan()).differenceFrom(CATALOG.run(query)))
                .as("%s", rewritten)
                .isEmpty();
    }

    @Property(tries = 40, seed = "8", edgeCases = EdgeCasesMode.NONE)
    void rulesWorkInAHepPlanner(@ForAll("queries") String sql, @ForAll boolean topDown) {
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
        HepPlanner planner = new HepPlanner(program.build());
        planner.setRoot(CATALOG.convert(sql));

        CATALOG.run(planner.findBestExp()).assertSameRowsAs(CATALOG.asWritten(sql));
    }
}
