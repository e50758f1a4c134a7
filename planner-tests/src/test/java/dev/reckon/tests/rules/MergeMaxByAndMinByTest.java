package dev.reckon.tests.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckon.engine.backend.duckdb.DuckDbBackend;
import dev.reckon.optimizer.session.Session;
import dev.reckon.rules.MergeMaxByAndMinBy;
import dev.reckon.rules.plan.PlanSearch;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MergeMaxByAndMinByTest extends RuleChecks {
    MergeMaxByAndMinByTest() {
        super(MergeMaxByAndMinBy.class, "merge_max_by_and_min_by_aggregations");
        catalog.table(
                "readings",
                "site INTEGER, tick INTEGER, tag VARCHAR, level DOUBLE, taken DATE",
                "(1, 1, 'a', 1, '2024-01-01'), (1, 2, NULL, NULL, NULL), (1, NULL, 'c', 3, '2024-01-03'),"
                        + " (2, NULL, 'd', 4, '2024-01-04'), (NULL, 5, 'e', NULL, '2024-01-05')");
    }

    private List<String> calls(String sql) {
        List<String> calls = new ArrayList<>();
        PlanSearch.anyNode(Rewritten.of(catalog.convert(sql)).plan(), node -> {
            if (node instanceof Aggregate aggregate) {
                aggregate
                        .getAggCallList()
                        .forEach(call -> calls.add((call.isDistinct() ? "DISTINCT " : "")
                                + call.getAggregation().getName()
                                + (call.type.isStruct() ? call.type.getFieldCount() : "")));
            }
            return false;
        });
        return calls;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", "GROUP BY site", "GROUP BY ROLLUP (site)", "WHERE tick > 9", "WHERE tick > 9 GROUP BY site"})
    void callsThatShareAFunctionAndKeyBecomeOne(String rest) {
        String sql =
                "SELECT max_by(tag, tick), COUNT(*), min_by(level * 2, tick), max_by(taken, tick), min_by(tag, tick),"
                        + " max_by(tag, level) FROM readings " + rest;
        assertRewrites(sql, rest.startsWith("WHERE") ? "Aggregate(Filter(readings))" : "Aggregate(readings)");
        assertThat(calls(sql)).containsExactly("MAX_BY2", "COUNT", "MIN_BY2", "MAX_BY");
    }

    @Test
    void filtersMustMatchAndDistinctIsDropped() {
        String sql =
                "SELECT max_by(DISTINCT tag, tick) FILTER (WHERE site = 1), max_by(level, tick) FILTER (WHERE site = 1),"
                        + " max_by(taken, tick) FROM readings";
        assertRewrites(sql, "Aggregate(readings)");
        assertThat(calls(sql)).containsExactly("MAX_BY2", "MAX_BY");
    }

    @Test
    void loneAndThreeArgumentCallsStay() {
        assertLeavesAlone("SELECT max_by(tag, tick), min_by(level, tick) FROM readings");
        assertLeavesAlone("SELECT max_by(tag, tick, 2), max_by(level, tick, 2), max_by(taken, tick) FROM readings");
    }

    @Test
    void functionsThatSkipNullValuesMergeOnlyWhereThereAreNone() {
        assertLeavesAlone("SELECT arg_max(tag, tick), arg_max(level, tick) FROM readings GROUP BY site");
        assertRewrites(
                "SELECT arg_max(tag, tick), arg_max(COALESCE(level, 0), tick) FROM readings WHERE tag IS NOT NULL GROUP BY site",
                "Aggregate(Filter(readings))");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "last_with_time(tag, tick), max_by(tick, tick) FILTER (WHERE tag IS NOT NULL)",
                "last_with_time(tick, tick), max_by(tag, tick)",
                "last_with_time(COALESCE(level, 0), tick), max_by(tag, tick)",
                "last_with_time(level, tick) FILTER (WHERE level < 9), max_by(tag, tick) FILTER (WHERE level < 9)"
            })
    void lastMergesWithMaxByWhereBothPickTheSameRow(String written) {
        String sql = "SELECT site, " + written + " FROM readings GROUP BY site";
        assertRewrites(sql, "Aggregate(readings)");
        assertThat(calls(sql)).containsExactly("MAX_BY2");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "last_with_time(tag, tick), max_by(level, tick)",
                "last_with_time(tag, tick), max_by(level, tick) FILTER (WHERE taken IS NOT NULL)",
                "last_with_time(tag, tick) FILTER (WHERE site = 1), max_by(level, tick) FILTER (WHERE site = 1)",
                "first_with_time(tick, tick), max_by(level, tick)"
            })
    void callsThatMayPickDifferentRowsStayApart(String written) {
        assertLeavesAlone("SELECT " + written + " FROM readings");
    }

    @Test
    void tiedKeysGiveTheValuesOfOneRow() {
        catalog.tableAs("ties", "SELECT range % 7 AS site, 1 AS tick, range AS up, -range AS down FROM range(5000)");
        String sql = "SELECT DISTINCT max_by(up, tick) + max_by(down, tick) FROM ties GROUP BY site";
        assertThat(calls(sql)).containsExactly("MAX_BY2");
        assertThat(catalog.query(sql).lines()).containsExactly("0");
    }

    @Test
    void theSqlHasEachMergedCallOnce() {
        RelNode plan = catalog.plan(
                        "SELECT site, max_by(tag, tick), max_by(level, tick) FROM readings GROUP BY site",
                        Session.defaults())
                .rel();
        try (DuckDbBackend backend = new DuckDbBackend()) {
            assertThat(backend.rewrite(plan).sql()).containsOnlyOnce("ARG_MAX_NULL");
        }
    }

    @Test
    void aTargetWithoutRowsKeepsItsCalls() {
        RelNode query = catalog.convert("SELECT max_by(tag, tick), max_by(level, tick) FROM readings");
        assertThat(Rewritten.of(query, session(), Rewritten.PLAIN).fired()).doesNotContain("MergeMaxByAndMinBy");
    }
}
