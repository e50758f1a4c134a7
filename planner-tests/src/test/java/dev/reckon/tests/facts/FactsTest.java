package dev.reckon.tests.facts;

import static dev.reckon.tests.facts.AnalyzedCatalog.nodes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reckon.optimizer.Plan;
import dev.reckon.optimizer.explain.ExplainFormat;
import dev.reckon.optimizer.explain.ExplainOptions;
import dev.reckon.optimizer.facts.NodeFacts;
import dev.reckon.optimizer.facts.rules.FactRules;
import dev.reckon.optimizer.interpret.range.BoundsRule;
import dev.reckon.optimizer.interpret.range.Limits;
import dev.reckon.optimizer.interpret.range.ValueSet;
import dev.reckon.optimizer.session.Session;
import dev.reckon.optimizer.session.SessionProperty;
import java.util.Set;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.AfterContainer;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

class FactsTest {
    private static final AnalyzedCatalog CATALOG = new AnalyzedCatalog(RandomPlan.tables());

    @AfterContainer
    static void close() {
        CATALOG.close();
    }

    @Provide
    Arbitrary<String> queries() {
        return Arbitraries.randomValue(
                random -> "SELECT * FROM " + new RandomPlan(random.nextLong()).query(1 + random.nextInt(3)) + " q");
    }

    @Provide
    Arbitrary<Set<SessionProperty<?>>> switches() {
        return Arbitraries.of(FactRules.PROPERTIES).set().ofMaxSize(2);
    }

    /** Each node of a plan that no fact has shaped is run by itself. */
    @Property(tries = 60, seed = "4", edgeCases = EdgeCasesMode.NONE)
    void noRowContradictsAFact(@ForAll("queries") String sql) {
        Plan plan = CATALOG.plan(sql, without(FactRules.PROPERTIES));
        for (RelNode node : nodes(plan.rel(), RelNode.class)) {
            if (!(node instanceof TableScan)) {
                FactChecks.assertHold(
                        plan.facts().of(node), node, CATALOG.tables().run(node).rows());
            }
        }
    }

    @Property(tries = 120, seed = "5", edgeCases = EdgeCasesMode.NONE)
    void rulesKeepTheRows(@ForAll("queries") String sql, @ForAll("switches") Set<SessionProperty<?>> off) {
        CATALOG.assertRight(sql, without(off));
    }

    private static Session without(Iterable<SessionProperty<?>> switches) {
        Session session = Session.defaults();
        for (SessionProperty<?> property : switches) {
            session = session.with(property.name(), "false");
        }
        return session;
    }

    @Example
    void boundsFunctions() {
        assertThat(describe("BITAND(a, 3)")).isEqualTo("not null, in [0, 3]");
        assertThat(describe("2 * a - c")).isEqualTo("not null, in [-3, 8]");
        assertThat(describe("MOD(b, 3)")).isEqualTo("in [0, 2]");
        assertThat(describe("CASE WHEN a > 1 THEN 7 END")).isEqualTo("= 7 or null");
        assertThat(describe("ABS(c - 4)")).isEqualTo("not null, in [0, 4]");
        assertThat(describe("LEAST(a, 2)")).isEqualTo("not null, in [1, 2]");
        assertThat(describe("GREATEST(a, 3)")).isEqualTo("not null, in [3, 4]");
        assertThat(describe("CHAR_LENGTH(CAST(a AS VARCHAR))")).isEqualTo("not null, in [0, ..)");
        assertThat(describe("CASE WHEN a > 9 THEN 7 WHEN a > 1 THEN 1 ELSE 5 END"))
                .isEqualTo("not null, in 1 or 5");
    }

    @Example
    void boundsFunctionsOfDates() {
        String day = "CASE WHEN a > 1 THEN DATE '2020-03-15' ELSE DATE '2020-05-02' END";
        assertThat(describe("EXTRACT(MONTH FROM " + day + ")")).isEqualTo("not null, in [3, 5]");
        assertThat(describe("EXTRACT(DAY FROM " + day + ")")).isEqualTo("not null, in [1, 31]");
        assertThat(describe("CAST(DATE_TRUNC('month', " + day + ") AS DATE)"))
                .isEqualTo("not null, in [2020-03-01, 2020-05-01]");
    }

    @Example
    void takesTheBoundsThatAnEmbedderDeclares() {
        Plan plan = CATALOG.optimizer()
                .bounds(SqlStdOperatorTable.SIGN, BoundsRule.strict((_, _) -> Limits.longs(-1, 1)))
                .build()
                .optimize(CATALOG.tables().convert("SELECT SIGN(b) FROM parent"), Session.defaults());

        assertThat(plan.facts().of(plan.rel()).column(0))
                .isEqualTo(Limits.longs(-1, 1).union(ValueSet.NULL));
    }

    @Example
    void boundsRowsByKeys() {
        assertThat(root("SELECT * FROM child c JOIN parent p ON c.a = p.a").maxRows())
                .isEqualTo(7);
        assertThat(root("SELECT * FROM parent WHERE b = 1").maxRows()).isEqualTo(1);
        assertThat(root("SELECT * FROM parent WHERE b IS NULL").maxRows()).isEqualTo(4);
        assertThat(root("SELECT * FROM liar WHERE a = 1").maxRows()).isEqualTo(5);
    }

    @Example
    void showsFactsInAVerboseExplanation() {
        String text = CATALOG.plan("SELECT a FROM parent WHERE a > 1", Session.defaults())
                .explanation(ExplainOptions.PLAIN.withVerbose(true))
                .format(ExplainFormat.TEXT);

        assertThat(text).contains("not null, unique, in [2, 4]");
    }

    private static String describe(String expression) {
        Plan plan = CATALOG.plan("SELECT " + expression + " FROM parent", Session.defaults());
        return plan.facts().describe(plan.rel(), 0);
    }

    private static NodeFacts root(String sql) {
        Plan plan = CATALOG.plan(sql, Session.defaults());
        return plan.facts().of(plan.rel());
    }
}
