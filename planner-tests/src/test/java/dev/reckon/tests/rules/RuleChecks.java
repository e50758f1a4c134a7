package dev.reckon.tests.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckon.optimizer.costed.CostedRewrites;
import dev.reckon.optimizer.rewrite.StandardPhases;
import dev.reckon.optimizer.session.Session;
import dev.reckon.optimizer.session.SessionProperty;
import dev.reckon.optimizer.target.Target;
import dev.reckon.testing.Answer;
import dev.reckon.testing.TestCatalog;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.rel.RelNode;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.TestInstance;

/**
 * Checks one rule on small tables: {@code r} and {@code s} have NULLs and repeats, {@code t} has a
 * unique {@code a}, and {@code e} is empty.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class RuleChecks {
    final TestCatalog catalog = tables();
    private final String rule;
    private final String property;

    RuleChecks(Class<? extends RelOptRule> rule, String property) {
        this.rule = rule.getSimpleName();
        this.property = property;
    }

    /** Tables with NULLs, with repeated rows, with neither, and with no rows. */
    static TestCatalog tables() {
        String columns = "a INTEGER, b INTEGER, c INTEGER";
        return new TestCatalog()
                .table(
                        "r",
                        columns,
                        "(1,1,1), (1,2,NULL), (2,NULL,3), (NULL,1,2), (3,3,0), (0,2,2), (1,1,1), (NULL,NULL,NULL)")
                .table("s", columns, "(1,2,3), (1,NULL,1), (2,2,2), (2,2,0), (NULL,3,1), (4,0,NULL)")
                .table("t", columns, "(0,1,2), (1,1,3), (2,0,1), (3,2,2)")
                .table("e", columns, "");
    }

    @AfterAll
    void close() {
        catalog.close();
    }

    /** The rule fires and leads to a {@link Rewritten#shape shape}; with it and without it, the rows are as written. */
    void assertRewrites(String sql, String shape) {
        assertRewrites(sql, Rewritten.CAPABLE, shape);
    }

    void assertRewrites(String sql, Target target, String shape) {
        RelNode query = catalog.convert(sql);
        Rewritten on = Rewritten.of(query, session(), target);
        Rewritten off = Rewritten.of(query, session().with(property, "false"), target);
        assertThat(on.fired()).as(sql).contains(rule);
        assertThat(off.fired()).as(sql).doesNotContain(rule);
        assertThat(on.shape()).as(sql).isEqualTo(shape);
        Answer expected = catalog.run(query);
        catalog.run(on.plan()).assertSameRowsAs(expected);
        catalog.run(off.plan()).assertSameRowsAs(expected);
    }

    /** The rule does not fire, and the rows are as written. */
    void assertLeavesAlone(String sql) {
        RelNode query = catalog.convert(sql);
        Rewritten rewritten = Rewritten.of(query, session(), Rewritten.CAPABLE);
        assertThat(rewritten.fired()).as(sql).doesNotContain(rule);
        catalog.run(rewritten.plan()).assertSameRowsAs(catalog.run(query));
    }

    /** The rewrites that are chosen by cost are off, but for the one under test. */
    Session session() {
        Session session = Session.defaults().with(StandardPhases.SHARE_SUBPLANS, false);
        for (SessionProperty<?> costed : CostedRewrites.PROPERTIES) {
            session = session.with(costed.name(), "false");
        }
        return session.with(property, "true");
    }
}
