package dev.reckon.optimizer.order.search;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Improves a plan by dynamic programming over the stretches of one linear order, which takes cubic time and still
 * finds bushy plans. After Neumann and Radke, "Adaptive Optimization of Very Large Join Queries".
 */
final class LinearizedSearch {
    private final Memo memo;
    private final List<WeightedEdge> edges;
    private final int inputsAtOnce;

    /**
     * A subtree under repair.
     *
     * @param inputs the finished parts that it joins
     */
    private record Subtree(Subset subset, List<Subset> inputs) {}

    LinearizedSearch(Memo memo, List<WeightedEdge> edges, int inputsAtOnce) {
        this.memo = memo;
        this.edges = edges;
        this.inputsAtOnce = inputsAtOnce;
    }

    /**
     * A plan that is no worse. From the bottom up, each subtree that has grown to enough inputs is planned anew, and
     * from then on counts as one.
     *
     * @param inputs the parts of the plan that stay as they are
     */
    Subset repair(Subset whole, List<Subset> inputs) {
        return replan(visit(whole.cheapest(), inputs)).subset();
    }

    private Subtree visit(Subplan plan, List<Subset> fixed) {
        if (!(plan instanceof Subplan.Join join) || fixed.contains(plan.subset())) {
            return new Subtree(plan.subset(), List.of(plan.subset()));
        }
        Subtree left = visit(join.left(), fixed);
        Subtree right = visit(join.right(), fixed);
        List<Subset> inputs = new ArrayList<>(left.inputs());
        inputs.addAll(right.inputs());
        Subtree joined = new Subtree(memo.joinValid(left.subset(), right.subset()), inputs);
        return inputs.size() < inputsAtOnce ? joined : replan(joined);
    }

    private Subtree replan(Subtree subtree) {
        Subset best = subtree.subset();
        List<Subset> order =
                subtree.inputs().size() < 3 ? null : Ikkbz.order(memo.region().graph(), edges, subtree.inputs());
        Subset found = order == null ? null : solve(order);
        if (found != null && found.cheapest().cost() < best.cheapest().cost()) {
            best = found;
        }
        return new Subtree(best, List.of(best));
    }

    private @Nullable Subset solve(List<Subset> order) {
        int size = order.size();
        @Nullable Subset[][] stretches = new Subset[size][size];
        for (int last = 0; last < size; last++) {
            stretches[last][last] = order.get(last);
            for (int first = last - 1; first >= 0; first--) {
                for (int split = first; split < last; split++) {
                    Subset before = stretches[first][split];
                    Subset after = before == null ? null : stretches[split + 1][last];
                    if (before != null && after != null && memo.hypergraph().connects(before, after)) {
                        stretches[first][last] = memo.join(before, after, stretches[first][last]);
                    }
                }
            }
        }
        return stretches[0][size - 1];
    }
}
