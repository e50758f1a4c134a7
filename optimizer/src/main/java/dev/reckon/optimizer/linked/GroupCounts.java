package dev.reckon.optimizer.linked;

import dev.reckon.optimizer.estimate.JoinEstimates;
import dev.reckon.optimizer.graph.JoinGraph;
import dev.reckon.stats.vector.ColumnVector;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Counts the groups of a sub-join. Samples tell how many combinations each relation's columns have among its rows that
 * survive the join; how those of different relations combine is left to the formulas.
 */
final class GroupCounts {
    private final LinkGraph links;
    private final JoinGraph graph;
    private final TreeRows trees;
    private final JoinEstimates formulas;
    private final Map<ImmutableBitSet, Optional<Combinations>> combinations = new HashMap<>();

    GroupCounts(LinkGraph links, TreeRows trees, JoinEstimates formulas) {
        this.links = links;
        this.graph = links.graph();
        this.trees = trees;
        this.formulas = formulas;
    }

    /** The groups of a set that is made of some trees, and has so many rows. */
    double of(LongList parts, ImmutableBitSet relations, ImmutableBitSet columns, double rows) {
        double byFormula = formulas.groups(relations, columns).rows();
        double product = 1;
        double formulaProduct = 1;
        double largest = 1;
        double largestGuess = 1;
        for (int relation : graph.relationsOf(columns)) {
            ImmutableBitSet own = columnsOf(relation, columns);
            double guess = formulas.groups(relations, own).rows();
            double groups = guess;
            for (long tree : parts) {
                if ((trees.innerPart(tree) & 1L << relation) != 0 && links.isSampled(relation)) {
                    boolean wholeSet = tree == LinkGraph.bits(relations);
                    groups = ofOneRelation(relation, own, tree, wholeSet ? guess : guessIn(tree, own));
                    groups *= wholeSet ? 1 : guess / guessIn(tree, own);
                }
            }
            product *= groups;
            formulaProduct *= guess;
            largest = Math.max(largest, groups);
            largestGuess = Math.max(largestGuess, guess);
        }
        if (graph.relationsOf(columns).cardinality() == 1) {
            return largest;
        }
        // Where the formulas found nearly every row a group of its own, that holds of the rows as estimated here too.
        double filled = byFormula / formulas.rows(relations).rows();
        double scale = Math.pow(product / formulaProduct, 1 - filled) * Math.pow(rows / byFormula * filled, filled);
        // A key among the columns can show the formulas that their guess for another relation alone was too high.
        double least = Math.min(largest, product) * Math.min(1, byFormula / largestGuess);
        return Math.clamp(byFormula * scale, least, Math.max(largest, product));
    }

    private double guessIn(long tree, ImmutableBitSet columns) {
        return formulas.groups(LinkGraph.set(tree), columns).rows();
    }

    private ImmutableBitSet columnsOf(int relation, ImmutableBitSet columns) {
        ImmutableBitSet.Builder own = ImmutableBitSet.builder();
        columns.forEachInt(column -> {
            if (graph.relationOf(column) == relation) {
                own.set(column);
            }
        });
        return own.build();
    }

    private double ofOneRelation(int relation, ImmutableBitSet columns, long tree, double guess) {
        Optional<Combinations> found = combinations.computeIfAbsent(columns, _ -> combine(relation, columns));
        if (found.isEmpty() || !trees.isWithinBudget(tree)) {
            return guess;
        }
        Survivors survivors =
                new Survivors(trees.passing(relation), trees.fanOut(relation, tree), trees.rows(1L << relation));
        LinkRef key = null;
        for (LinkRef link : links.links(relation)) {
            if (columns.contains(ImmutableBitSet.of(link.columns()))
                    && (key == null || link.link().domainKeys > key.link().domainKeys)) {
                key = link;
            }
        }
        if (key != null && !found.get().areFew()) {
            return survivors.groupsByKey(
                    key.link(), found.get(), key.columns().size() == columns.cardinality(), mostKeys(key, tree));
        }
        double atLeast = 1;
        for (int column : columns) {
            atLeast = Math.max(atLeast, guessIn(tree, ImmutableBitSet.of(column)));
        }
        return survivors.groups(found.get(), Math.min(atLeast, guess), guess);
    }

    /** No more keys survive than any sub-join that they must match has rows. */
    private double mostKeys(LinkRef link, long tree) {
        Forest forest = trees.forest(tree);
        double most = Double.POSITIVE_INFINITY;
        for (int keyClass = 0; keyClass < forest.classes(); keyClass++) {
            long joined = forest.joinedOn(keyClass);
            if ((joined & link.bit()) != 0
                    && links.keyClasses()
                                    .get(keyClass)
                                    .memberOf(link.relation())
                                    .id()
                            == link.id()) {
                for (long others = joined & ~link.bit(); others != 0; others &= others - 1) {
                    most = Math.min(most, trees.rows(forest.reach(Long.numberOfTrailingZeros(others), keyClass)));
                }
            }
        }
        for (Pendant pendant : links.pendants()) {
            if (pendant.type() == JoinRelType.SEMI && pendant.from().id() == link.id() && pendant.isWithin(tree)) {
                most = Math.min(most, trees.rows(pendant.right()));
            }
        }
        return most;
    }

    private Optional<Combinations> combine(int relation, ImmutableBitSet columns) {
        List<ColumnVector> fields = new ArrayList<>();
        for (int column : columns) {
            int field = graph.columns().get(column).field();
            ColumnVector values = field == JoinGraph.Column.MARK
                    ? null
                    : links.relation(relation).field(field);
            if (values == null) {
                return Optional.empty();
            }
            fields.add(values);
        }
        return Optional.of(new Combinations(fields, trees.passing(relation).rows));
    }
}
