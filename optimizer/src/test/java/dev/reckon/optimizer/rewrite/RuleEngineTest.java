package dev.reckon.optimizer.rewrite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reckon.optimizer.planning.Planning;
import dev.reckon.optimizer.session.Session;
import dev.reckon.optimizer.session.SessionProperty;
import dev.reckon.optimizer.target.Target;
import dev.reckon.rules.plan.NodeRule;
import dev.reckon.rules.plan.Plans;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import org.apache.calcite.jdbc.JavaTypeFactoryImpl;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.SingleRel;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.RelFactories;
import org.apache.calcite.rel.logical.LogicalUnion;
import org.apache.calcite.rel.logical.LogicalValues;
import org.apache.calcite.rel.rules.CoreRules;
import org.apache.calcite.rel.rules.PruneEmptyRules;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;
import org.junit.jupiter.api.Test;

class RuleEngineTest {
    private static final Target TARGET = Target.named("test");

    private final RelBuilder builder = RelFactories.LOGICAL_BUILDER
            .create(
                    RelOptCluster.create(
                            new HepPlanner(HepProgram.builder().build()), new RexBuilder(new JavaTypeFactoryImpl())),
                    null)
            .transform(config -> config.withSimplify(false).withSimplifyValues(false));
    private final RelNode rows =
            builder.values(new String[] {"a", "b"}, 1, 2, 3, 4).build();

    /** An operator that no rule knows. */
    private static final class Opaque extends SingleRel {
        Opaque(RelNode input) {
            super(input.getCluster(), input.getTraitSet(), input);
        }

        @Override
        public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
            return new Opaque(sole(inputs));
        }
    }

    private static final class OnFilter extends NodeRule<Filter> {
        private final Function<Filter, RelNode> rewrite;

        OnFilter(Function<Filter, RelNode> rewrite) {
            super(Filter.class);
            this.rewrite = rewrite;
        }

        @Override
        protected RelNode rewrite(Filter filter) {
            return rewrite.apply(filter);
        }
    }

    private RelNode filter(RelNode input, int above) {
        builder.push(input);
        RexNode condition = builder.greaterThan(builder.field(0), builder.literal(above));
        return Plans.filter(builder.build(), List.of(condition));
    }

    private RelNode swapColumns(RelNode input) {
        return Plans.project(input, Plans.columns(input).reversed());
    }

    private static Planning planning(Session session) {
        return new Planning(session, TARGET);
    }

    private static String text(RelNode plan) {
        return RelOptUtil.toString(plan);
    }

    @Test
    void calciteRulesRunToAFixedPointAndEachFiringIsRecorded() {
        RelNode plan = new Opaque(filter(swapColumns(filter(rows, 1)), 2));
        RuleEngine engine = new RuleEngine(planning(Session.defaults()));

        RelNode result = engine.run(
                Phase.named("filters").with(CoreRules.FILTER_MERGE).with(CoreRules.FILTER_PROJECT_TRANSPOSE), plan);

        assertThat(text(result)).isEqualToNormalizingNewlines("""
                Opaque
                  LogicalProject(b=[$1], a=[$0])
                    LogicalFilter(condition=[AND(>($0, 1), >($1, 2))])
                      LogicalValues(tuples=[[{ 1, 2 }, { 3, 4 }]])
                """);
        List<Firing> firings = engine.firings();
        assertThat(firings)
                .map(Firing::toString)
                .containsExactly("filters: FilterProjectTransposeRule", "filters: FilterMergeRule");
        assertThat(text(firings.getFirst().before())).isEqualTo(text(plan));
        assertThat(text(firings.getFirst().after()))
                .isEqualTo(text(firings.getLast().before()));
        assertThat(text(firings.getLast().after())).isEqualTo(text(result));
    }

    @Test
    void anOperandMayMatchAnyInput() {
        RelNode union = LogicalUnion.create(
                List.of(filter(rows, 1), LogicalValues.createEmpty(rows.getCluster(), rows.getRowType())), true);
        RelNode result = new RuleEngine(planning(Session.defaults()))
                .run(Phase.named("empty").with(PruneEmptyRules.UNION_INSTANCE), union);
        assertThat(text(result)).isEqualTo(text(filter(rows, 1)));
    }

    @Test
    void aRuleThatIsSwitchedOffDoesNotRun() {
        SessionProperty<Boolean> merge = SessionProperty.flag("merge", true, "Merge filters.");
        Phase phase = Phase.named("filters").with(CoreRules.FILTER_MERGE, merge);
        RelNode plan = filter(filter(rows, 1), 2);

        assertThat(new RuleEngine(planning(Session.defaults())).run(phase, plan))
                .isNotSameAs(plan);
        assertThat(new RuleEngine(planning(Session.defaults().with(merge, false))).run(phase, plan))
                .isSameAs(plan);
        assertThat(new Normalizer(List.of(phase)).properties()).contains(merge);
    }

    @Test
    void rulesThatUndoEachOtherAreStoppedAndNamed() {
        Planning planning = planning(Session.defaults());
        RuleEngine engine = new RuleEngine(planning);

        engine.run(
                Phase.named("tug").with(CoreRules.FILTER_PROJECT_TRANSPOSE).with(CoreRules.PROJECT_FILTER_TRANSPOSE),
                filter(Plans.project(rows, List.of(Plans.column(rows, 0))), 1));

        assertThat(planning.notes())
                .singleElement()
                .asString()
                .contains("'tug'", "FilterProjectTransposeRule, ProjectFilterTransposeRule");
        assertThat(engine.firings()).hasSizeLessThan(20);
    }

    @Test
    void aRuleThatNeverSettlesRunsOutOfBudgetAndThePlanSoFarIsKept() {
        Planning planning = planning(Session.defaults().with(RuleEngine.BUDGET, 5L));
        OnFilter raise = new OnFilter(filter ->
                filter(rows, RexLiteral.intValue(((RexCall) filter.getCondition()).operands.get(1)) + 1));

        RelNode result = new RuleEngine(planning).run(Phase.named("count").with(raise), filter(rows, 0));

        assertThat(text(result)).isEqualTo(text(filter(rows, 5)));
        assertThat(planning.notes()).singleElement().asString().contains("'count'", "max_rule_firings");
    }

    @Test
    void aRuleThatGrowsThePlanDownwardsDoesNotOverflowTheStack() {
        Planning planning = planning(Session.defaults());
        OnFilter wrap =
                new OnFilter(filter -> new Opaque(filter.copy(filter.getTraitSet(), rows, filter.getCondition())));

        new RuleEngine(planning).run(Phase.named("grow").with(wrap), filter(rows, 0));

        assertThat(planning.notes()).singleElement().asString().contains("work budget");
    }

    @Test
    void aRuleMayWrapTheNodeThatItMatched() {
        RelNode plan = filter(rows, 0);
        RelNode result = new RuleEngine(planning(Session.defaults()))
                .run(Phase.named("wrap").with(new OnFilter(Opaque::new)), plan);
        assertThat(result.getInput(0)).isSameAs(plan);
    }

    @Test
    void aChangedRowTypeIsCaughtAtOnce() {
        Phase phase =
                Phase.named("broken").with(new OnFilter(_ -> Plans.project(rows, List.of(Plans.column(rows, 0)))));
        assertThatThrownBy(() -> new RuleEngine(planning(Session.defaults())).run(phase, filter(rows, 0)))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("OnFilter changed the row type");
    }

    @Test
    void columnNamesAreRestored() {
        Phase phase = Phase.named("rename")
                .with(new OnFilter(_ -> Plans.project(rows, Plans.columns(rows), List.of("x", "y"))));
        RelNode result = new RuleEngine(planning(Session.defaults())).run(phase, filter(rows, 0));
        assertThat(result.getRowType().getFieldNames()).containsExactly("a", "b");
    }

    @Test
    void planningCanBeCancelled() {
        RuleEngine engine = new RuleEngine(new Planning(Session.defaults(), TARGET, Runnable::run, () -> true));
        assertThatThrownBy(() -> new Normalizer(List.of()).normalize(filter(rows, 0), engine))
                .isInstanceOf(CancellationException.class);
    }

    @Test
    void nothingMovesThroughAnUnknownOperatorButRulesRunOnBothSidesOfIt() {
        RelNode plan = filter(swapColumns(new Opaque(filter(swapColumns(rows), 1))), 2);
        RelNode result = new Normalizer(List.of()).normalize(plan, new RuleEngine(planning(Session.defaults())));
        assertThat(text(result)).isEqualToNormalizingNewlines("""
                LogicalProject(a=[$1], b=[$0])
                  LogicalFilter(condition=[>($1, 2)])
                    Opaque
                      LogicalProject(b=[$1], a=[$0])
                        LogicalFilter(condition=[>($1, 1)])
                          LogicalValues(tuples=[[{ 1, 2 }, { 3, 4 }]])
                """);
    }
}
