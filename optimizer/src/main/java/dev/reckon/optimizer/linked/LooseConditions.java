package dev.reckon.optimizer.linked;

import dev.reckon.optimizer.estimate.Estimator;
import dev.reckon.optimizer.estimate.JoinEstimates;
import dev.reckon.optimizer.graph.JoinGraph;
import dev.reckon.optimizer.graph.JoinPredicate;
import dev.reckon.optimizer.interpret.Interpreter;
import dev.reckon.optimizer.interpret.Truth;
import dev.reckon.optimizer.linked.Forest.Equality;
import dev.reckon.stats.vector.ColumnVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/**
 * The conditions within a tree that its keys do not cover: equalities that close a cycle or extend a key, and all other
 * comparisons. Those between two relations that meet at a key are tried on pairs of their sampled rows.
 */
final class LooseConditions {
    private final LinkGraph links;
    private final JoinGraph graph;
    private final TreeRows trees;
    private final JoinEstimates formulas;
    private final Estimator estimator;
    private final Interpreter interpreter;
    private final Map<Bundle, Double> selectivities = new HashMap<>();

    /** All the loose conditions on exactly some relations, which meet at a key class or at none. */
    private record Bundle(long relations, int keyClass, List<Equality> equalities, List<Integer> predicates) {}

    LooseConditions(
            LinkGraph links, TreeRows trees, JoinEstimates formulas, Estimator estimator, Interpreter interpreter) {
        this.links = links;
        this.graph = links.graph();
        this.trees = trees;
        this.formulas = formulas;
        this.estimator = estimator;
        this.interpreter = interpreter;
    }

    /** The share of a tree's rows that meet them. Those on one relation are already in its rows. */
    double selectivity(long tree) {
        Forest forest = trees.forest(tree);
        Map<Long, Bundle> bundles = new LinkedHashMap<>();
        for (Equality equality : forest.looseEqualities()) {
            long relations = 1L << graph.relationOf(equality.first()) | 1L << graph.relationOf(equality.second());
            bundle(bundles, relations, forest).equalities().add(equality);
        }
        for (int position = 0; position < graph.predicates().size(); position++) {
            long relations = LinkGraph.bits(graph.predicates().get(position).relations());
            if ((relations & ~tree) == 0 && Long.bitCount(relations) > 1) {
                bundle(bundles, relations, forest).predicates().add(position);
            }
        }
        double selectivity = 1;
        for (Bundle bundle : bundles.values()) {
            selectivity *= selectivities.computeIfAbsent(bundle, this::estimate);
        }
        return selectivity;
    }

    private static Bundle bundle(Map<Long, Bundle> bundles, long relations, Forest forest) {
        return bundles.computeIfAbsent(relations, _ -> {
            int keyClass = Long.bitCount(relations) == 2 ? forest.classJoining(relations) : Forest.NO_CLASS;
            return new Bundle(relations, keyClass, new ArrayList<>(), new ArrayList<>());
        });
    }

    private double estimate(Bundle bundle) {
        double guess = 1;
        for (Equality equality : bundle.equalities) {
            guess *= selectivity(equality);
        }
        for (int position : bundle.predicates) {
            guess *= estimator
                    .selectivity(graph, predicate(position).condition())
                    .trueFraction();
        }
        if (bundle.keyClass == Forest.NO_CLASS) {
            return guess;
        }
        if (!bundle.equalities.isEmpty()) {
            // The columns of a longer key are seldom independent, which the formulas allow for.
            double pair = formulas.rows(LinkGraph.set(bundle.relations)).rows();
            guess = Math.max(guess, Math.min(1, pair / trees.rows(bundle.relations)));
        }
        return measure(bundle, guess);
    }

    private double selectivity(Equality equality) {
        double distinct = 1;
        double notNull = 1;
        for (int column : List.of(equality.first(), equality.second())) {
            JoinGraph.Column source = graph.columns().get(column);
            var estimate =
                    estimator.column(graph.relations().get(source.relation()).rel(), source.field());
            distinct = Math.max(distinct, estimate.distinct());
            notNull *= 1 - estimate.nullFraction();
        }
        return notNull / distinct;
    }

    private double measure(Bundle bundle, double guess) {
        KeyClass key = links.keyClasses().get(bundle.keyClass);
        int first = Long.numberOfTrailingZeros(bundle.relations);
        int second = Long.SIZE - 1 - Long.numberOfLeadingZeros(bundle.relations);
        RowPairs pairs =
                new RowPairs(key.memberOf(first).link(), key.memberOf(second).link());
        if (pairs.size() == 0) {
            return guess;
        }
        IntFunction<@Nullable ColumnVector> columns = column -> {
            JoinGraph.Column source = graph.columns().get(column);
            ColumnVector field = links.relation(source.relation()).field(source.field());
            return field == null ? null : field.select(source.relation() == first ? pairs.firsts() : pairs.seconds());
        };
        List<long[]> met = new ArrayList<>();
        for (Equality equality : bundle.equalities) {
            ColumnVector a = columns.apply(equality.first());
            ColumnVector b = columns.apply(equality.second());
            if (a == null || b == null) {
                return guess;
            }
            met.add(RowSets.whereEqual(a, b));
        }
        for (int position : bundle.predicates) {
            Truth truth = interpreter.test(predicate(position).condition(), pairs.size(), columns);
            if (SampledRelation.mostlyFails(truth.failures(), pairs.size())) {
                return guess;
            }
            met.add(truth.trues());
        }
        long[] chosen = RowSets.inAll(met, pairs.size());
        long[] passing = pairs.within(
                links.relation(first).passing(), links.relation(second).passing());
        if (hasDisjunction(bundle) && Arrays.equals(chosen, RowSets.inAll(List.of(chosen, passing), pairs.size()))) {
            // The filters may have been inferred from the condition, and then the pairs that fail them say nothing.
            return pairs.share(chosen, passing, guess);
        }
        // Filters may leave few pairs, so what all the pairs show is the guess for those.
        return pairs.share(chosen, passing, pairs.share(chosen, RowSets.inAll(List.of(), pairs.size()), guess));
    }

    private boolean hasDisjunction(Bundle bundle) {
        return bundle.predicates.stream()
                .anyMatch(position -> predicate(position).condition().isA(SqlKind.OR));
    }

    private JoinPredicate predicate(int position) {
        return graph.predicates().get(position);
    }
}
