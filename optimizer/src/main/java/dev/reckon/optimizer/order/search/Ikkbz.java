package dev.reckon.optimizer.order.search;

import com.google.common.collect.ImmutableList;
import dev.reckon.optimizer.graph.JoinGraph;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * The best left-deep order along the most selective spanning tree, by the algorithm of Ibaraki and Kameda, and of
 * Krishnamurthy, Boral and Zaniolo.
 */
final class Ikkbz {
    private static final double LARGEST = 1e150;

    /** Inputs that stay together, with the factor by which they grow each row that enters, and its cost. */
    private record Run(List<Subset> inputs, double growth, double cost) {
        double rank() {
            return (growth - 1) / cost;
        }

        Run then(Run next) {
            return new Run(
                    ImmutableList.<Subset>builder()
                            .addAll(inputs)
                            .addAll(next.inputs)
                            .build(),
                    Math.min(LARGEST, growth * next.growth),
                    Math.min(LARGEST, cost + growth * next.cost));
        }
    }

    /** An edge of the tree, seen from one end. The runs beyond it are the same for every root on this side. */
    private static final class Branch {
        final int to;
        final double selectivity;

        @Nullable
        List<Run> runs;

        Branch(int to, double selectivity) {
            this.to = to;
            this.selectivity = selectivity;
        }
    }

    private final List<Subset> inputs;
    private final List<List<Branch>> tree = new ArrayList<>();

    private Ikkbz(List<Subset> inputs) {
        this.inputs = inputs;
        inputs.forEach(_ -> tree.add(new ArrayList<>()));
    }

    /**
     * The inputs in order, or null if the edges do not connect them.
     *
     * @param edges the most selective first
     */
    static @Nullable List<Subset> order(JoinGraph graph, List<WeightedEdge> edges, List<Subset> inputs) {
        Ikkbz search = new Ikkbz(inputs);
        if (!search.span(edges, graph.relations().size())) {
            return null;
        }
        ImmutableBitSet mayLead = graph.innerPart(
                ImmutableBitSet.union(inputs.stream().map(Subset::relations).toList()));
        List<Run> best = null;
        double leastCost = Double.POSITIVE_INFINITY;
        for (int root = 0; root < inputs.size(); root++) {
            if (inputs.get(root).relations().intersects(mayLead)) {
                List<Run> runs = search.runsBelow(root, -1);
                runs.addFirst(
                        new Run(List.of(inputs.get(root)), inputs.get(root).rows(), 0));
                double cost = cost(runs);
                if (cost < leastCost) {
                    best = runs;
                    leastCost = cost;
                }
            }
        }
        return best == null
                ? null
                : best.stream().flatMap(run -> run.inputs().stream()).toList();
    }

    /** Kruskal's algorithm. */
    private boolean span(List<WeightedEdge> edges, int relations) {
        int[] inputOf = new int[relations];
        Arrays.fill(inputOf, -1);
        int[] part = new int[inputs.size()];
        for (int input = 0; input < part.length; input++) {
            part[input] = input;
            for (int relation : inputs.get(input).relations()) {
                inputOf[relation] = input;
            }
        }
        int parts = part.length;
        for (WeightedEdge edge : edges) {
            int left = inputOf[edge.edge().left().nextSetBit(0)];
            int right = inputOf[edge.edge().right().nextSetBit(0)];
            if (left >= 0 && right >= 0 && part[left] != part[right]) {
                tree.get(left).add(new Branch(right, edge.selectivity()));
                tree.get(right).add(new Branch(left, edge.selectivity()));
                int absorbed = part[right];
                int absorbing = part[left];
                Arrays.setAll(part, input -> part[input] == absorbed ? absorbing : part[input]);
                parts--;
            }
        }
        return parts == 1;
    }

    /** What lies beyond an input, seen from its parent, by ascending rank. */
    private List<Run> runsBelow(int input, int parent) {
        List<Run> runs = new ArrayList<>();
        for (Branch branch : tree.get(input)) {
            if (branch.to != parent) {
                if (branch.runs == null) {
                    branch.runs = runsFrom(branch, input);
                }
                runs.addAll(branch.runs);
            }
        }
        runs.sort(Comparator.comparingDouble(Run::rank));
        return runs;
    }

    /** An input must precede those beyond it, so it takes in the ones that would rather come first. */
    private List<Run> runsFrom(Branch branch, int parent) {
        List<Run> runs = runsBelow(branch.to, parent);
        double growth = Math.max(1 / LARGEST, inputs.get(branch.to).rows() * branch.selectivity);
        Run head = new Run(List.of(inputs.get(branch.to)), growth, growth);
        while (!runs.isEmpty() && head.rank() > runs.getFirst().rank()) {
            head = head.then(runs.removeFirst());
        }
        runs.addFirst(head);
        return runs;
    }

    private static double cost(List<Run> runs) {
        double rows = 1;
        double cost = 0;
        for (Run run : runs) {
            cost += rows * run.cost();
            rows = Math.min(LARGEST, rows * run.growth());
        }
        return cost;
    }
}
