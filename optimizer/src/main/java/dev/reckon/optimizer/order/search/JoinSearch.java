package dev.reckon.optimizer.order.search;

import dev.reckon.optimizer.graph.JoinGraph;
import dev.reckon.optimizer.order.search.SearchSettings.Strategy;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Plans one region with the best search that its size allows. */
public final class JoinSearch {
    /** The most relations for the linearized search to take at once, and how many it takes in a larger region. */
    private static final int LINEARIZED_LIMIT = 100;

    private static final int REPAIRED_AT_ONCE = 24;

    /** Weighing early aggregates makes each pair this much dearer. */
    private static final int AGGREGATE_FACTOR = 10;

    private final Region region;
    private final Hypergraph hypergraph;
    private final List<Integer> leading;

    /**
     * A region's plan.
     *
     * @param method how it was found, in words that follow "ordered"
     */
    public record Result(Subplan plan, String method) {}

    /**
     * A search in which some relations may have to be joined first.
     *
     * @param leading those relations, in order
     */
    public JoinSearch(Region region, List<Integer> leading) {
        this.region = region;
        this.hypergraph = new Hypergraph(region.graph());
        this.leading = leading;
        CrossProducts.addTo(hypergraph, region);
    }

    /** The cheapest plan that a strategy finds. */
    public Result run(Strategy strategy) {
        if (strategy == Strategy.NONE) {
            return new Result(asWritten(true), "as written");
        }
        Result result = strategy == Strategy.AUTOMATIC ? exact() : null;
        result = result == null ? heuristic(strategy) : result;
        return result == null
                ? new Result(asWritten(false), "as written, as the search found no other valid order")
                : result;
    }

    private @Nullable Result exact() {
        long budget = region.planning().get(SearchSettings.EXACT_BUDGET);
        Memo memo = memo(false);
        List<Subset> inputs = inputs(memo);
        DpHyp search = DpHyp.within(budget, hypergraph, inputs);
        if (search == null) {
            return null;
        }
        boolean together = region.aggregate() != null && (long) search.pairCount() * AGGREGATE_FACTOR <= budget;
        if (together) {
            memo = memo(true);
            inputs = inputs(memo);
        }
        Subset whole = search.solve(memo, inputs);
        return whole == null
                ? null
                : new Result(
                        together ? memo.best(whole) : withAggregates(whole.cheapest()),
                        String.format(Locale.ROOT, "by exact search over %,d sub-plans", search.pairCount()));
    }

    private @Nullable Result heuristic(Strategy strategy) {
        Memo memo = memo(false);
        List<Subset> inputs = inputs(memo);
        List<WeightedEdge> edges = WeightedEdge.of(hypergraph, region.estimates(), memo.leaves());
        Subset whole = GreedySearch.solve(memo, edges, inputs);
        if (whole == null) {
            return null;
        }
        if (strategy == Strategy.GREEDY) {
            return new Result(withAggregates(whole.cheapest()), "greedily");
        }
        boolean atOnce = inputs.size() <= LINEARIZED_LIMIT;
        whole = new LinearizedSearch(memo, edges, atOnce ? LINEARIZED_LIMIT : REPAIRED_AT_ONCE).repair(whole, inputs);
        return new Result(
                withAggregates(whole.cheapest()), atOnce ? "by linearized search" : "greedily, with local repair");
    }

    /** The relations, with the leading ones already joined as far as that is valid. */
    private List<Subset> inputs(Memo memo) {
        List<Subset> leaves = memo.leaves();
        if (leading.size() < 2) {
            return leaves;
        }
        List<Subset> inputs = new ArrayList<>(leaves);
        Subset head = leaves.get(leading.getFirst());
        inputs.remove(head);
        for (int relation : leading.subList(1, leading.size())) {
            Subset longer = memo.join(head, leaves.get(relation), null);
            if (longer == null) {
                region.planning()
                        .note("The LEADING hint was followed only in part: its order would change the result.");
                break;
            }
            inputs.remove(leaves.get(relation));
            head = longer;
        }
        inputs.addFirst(head);
        return inputs;
    }

    /** Places early aggregates in an order that was chosen without them. */
    private Subplan withAggregates(Subplan plan) {
        if (region.aggregate() == null) {
            return plan;
        }
        Memo memo = memo(true);
        return memo.best(replay(plan, memo, memo.leaves()));
    }

    private static Subset replay(Subplan plan, Memo memo, List<Subset> leaves) {
        return plan instanceof Subplan.Join join
                ? memo.joinValid(replay(join.left(), memo, leaves), replay(join.right(), memo, leaves))
                : leaves.get(((Subplan.Leaf) plan).relation());
    }

    private Subplan asWritten(boolean keepsSides) {
        Memo memo = new Memo(region, hypergraph, region.aggregate() != null, keepsSides);
        List<Subset> startingAt = memo.leaves();
        for (JoinGraph.WrittenJoin join : region.graph().written()) {
            startingAt.set(join.from(), memo.joinValid(startingAt.get(join.from()), startingAt.get(join.middle())));
        }
        return memo.best(startingAt.getFirst());
    }

    private Memo memo(boolean aggregates) {
        return new Memo(region, hypergraph, aggregates, false);
    }
}
