package dev.reckon.optimizer.order.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.reckon.engine.backend.duckdb.DuckDbBackend;
import dev.reckon.optimizer.estimate.Estimator;
import dev.reckon.optimizer.graph.JoinGraph;
import dev.reckon.optimizer.order.JoinHints;
import dev.reckon.optimizer.order.JoinOrdering;
import dev.reckon.optimizer.order.search.SearchSettings.Strategy;
import dev.reckon.optimizer.planning.Planning;
import dev.reckon.optimizer.session.Session;
import dev.reckon.optimizer.target.Target;
import dev.reckon.testing.TestCatalog;
import dev.reckon.tests.fuzz.ArbitraryEstimates;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.lifecycle.AfterContainer;
import net.jqwik.api.statistics.Statistics;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;

/** Random trees of every join type, planned under arbitrary estimates. */
class JoinSearchTest {
    private static final TestCatalog CATALOG = RandomJoins.catalog();

    @AfterContainer
    static void close() {
        CATALOG.close();
    }

    @Property(seed = "1", tries = 250, shrinking = ShrinkingMode.OFF)
    void anyOrderGivesTheRowsOfTheQueryAsWritten(
            @ForAll long seed, @ForAll @IntRange(min = 2, max = 8) int tables, @ForAll Strategy strategy) {
        assertSameRows(new RandomJoins(CATALOG, seed).tree(tables), strategy, seed);
    }

    @Property(seed = "2", tries = 250, shrinking = ShrinkingMode.OFF)
    void earlyAggregatesGiveTheRowsOfTheQueryAsWritten(
            @ForAll long seed, @ForAll @IntRange(min = 2, max = 6) int tables, @ForAll Strategy strategy) {
        RandomJoins joins = new RandomJoins(CATALOG, seed);
        RelNode plan =
                assertSameRows(RandomAggregates.over(joins.tree(tables), joins, new Random(seed)), strategy, seed);

        long aggregates = RelOptUtil.toString(plan)
                .lines()
                .filter(line -> line.contains("Aggregate"))
                .count();
        Statistics.collect(Math.min(aggregates - 1, 2));
        Statistics.coverage(early -> early.check(2L).percentage(share -> share > 10));
    }

    @Property(seed = "3", tries = 1000, shrinking = ShrinkingMode.OFF)
    void theExactSearchCostsWhatAnExhaustiveOneDoes(@ForAll long seed, @ForAll @IntRange(min = 2, max = 8) int tables) {
        Planning planning = new Planning(Session.defaults(), Target.named("plain"));
        JoinGraph graph = JoinGraph.of(new RandomJoins(CATALOG, seed).tree(tables));
        Region region = Region.of(planning, estimator(planning, seed), graph, null);

        JoinSearch.Result exact = new JoinSearch(region, List.of()).run(Strategy.AUTOMATIC);

        assertThat(exact.method()).contains("exact");
        assertThat(exact.plan().cost()).isCloseTo(exhaustiveCost(region), withinPercentage(1e-9));
        double linearized = new JoinSearch(region, List.of())
                .run(Strategy.LINEARIZED)
                .plan()
                .cost();
        assertThat(linearized)
                .isLessThanOrEqualTo(new JoinSearch(region, List.of())
                        .run(Strategy.GREEDY)
                        .plan()
                        .cost());
    }

    /** Tries every split of every set. */
    private static double exhaustiveCost(Region region) {
        Hypergraph hypergraph = new Hypergraph(region.graph());
        CrossProducts.addTo(hypergraph, region);
        Memo memo = new Memo(region, hypergraph, false, false);
        List<Subset> leaves = memo.leaves();
        Subset[] best = new Subset[1 << leaves.size()];
        for (int set = 1; set < best.length; set++) {
            if (Integer.bitCount(set) == 1) {
                best[set] = leaves.get(Integer.numberOfTrailingZeros(set));
            }
            for (int part = (set - 1) & set; part > 0; part = (part - 1) & set) {
                if (best[part] != null
                        && best[set ^ part] != null
                        && hypergraph.connects(best[part], best[set ^ part])) {
                    best[set] = memo.join(best[part], best[set ^ part], best[set]);
                }
            }
        }
        return best[best.length - 1].cheapest().cost();
    }

    private static RelNode assertSameRows(RelNode query, Strategy strategy, long seed) {
        Planning planning =
                new Planning(Session.defaults().with(SearchSettings.STRATEGY, strategy), DuckDbBackend.TARGET);

        RelNode plan = JoinOrdering.run(query, JoinHints.of(query), planning, estimator(planning, seed));

        assertThat(plan.getRowType().getFullTypeString())
                .isEqualTo(query.getRowType().getFullTypeString());
        assertThat(CATALOG.run(plan).differenceFrom(CATALOG.run(query)))
                .as(() -> RelOptUtil.toString(query) + "became\n" + RelOptUtil.toString(plan))
                .isEmpty();
        return plan;
    }

    private static Estimator estimator(Planning planning, long seed) {
        return new Estimator(planning, List.of(new ArbitraryEstimates(seed)));
    }
}
