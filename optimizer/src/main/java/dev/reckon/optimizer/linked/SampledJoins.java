package dev.reckon.optimizer.linked;

import dev.reckon.optimizer.estimate.Estimator;
import dev.reckon.optimizer.estimate.JoinEstimates;
import dev.reckon.optimizer.estimate.RowEstimate;
import dev.reckon.optimizer.interpret.Interpreter;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import org.apache.calcite.util.ImmutableBitSet;

/** Estimates the sub-joins of a graph: each tree that samples can follow by them, and all between by the formulas. */
final class SampledJoins implements JoinEstimates {
    private final LinkGraph links;
    private final JoinEstimates formulas;
    private final TreeRows trees;
    private final LooseConditions looseConditions;
    private final GroupCounts groupCounts;
    private final Long2ObjectMap<RowEstimate> rows = new Long2ObjectOpenHashMap<>();

    SampledJoins(LinkGraph links, JoinEstimates formulas, Estimator estimator, Interpreter interpreter) {
        this.links = links;
        this.formulas = formulas;
        trees = new TreeRows(links, formulas);
        looseConditions = new LooseConditions(links, trees, formulas, estimator, interpreter);
        groupCounts = new GroupCounts(links, trees, formulas);
    }

    @Override
    public RowEstimate rows(ImmutableBitSet relations) {
        if (relations.cardinality() == 1) {
            return formulas.rows(relations);
        }
        long set = LinkGraph.bits(relations);
        RowEstimate known = rows.get(set);
        if (known == null) {
            known = estimate(relations, set);
            rows.put(set, known);
        }
        return known;
    }

    private RowEstimate estimate(ImmutableBitSet relations, long set) {
        LongList parts = treesOf(relations, set);
        if (parts.getLong(0) == set) {
            return new RowEstimate(trees.rows(set) * looseConditions.selectivity(set), RowEstimate.Source.SAMPLE);
        }
        RowEstimate byFormula = formulas.rows(relations);
        if (byFormula.source() == RowEstimate.Source.FACT || parts.longStream().allMatch(SampledJoins::isSingle)) {
            return byFormula;
        }
        double estimate = byFormula.rows();
        for (long tree : parts) {
            ImmutableBitSet part = LinkGraph.set(tree);
            estimate *=
                    isSingle(tree) ? 1 : rows(part).rows() / formulas.rows(part).rows();
        }
        return new RowEstimate(estimate, RowEstimate.Source.SAMPLE);
    }

    /** The trees whose rows multiply the set's; those on the right of a directed join are left to the formulas. */
    private LongList treesOf(ImmutableBitSet relations, long set) {
        LongList parts = new LongArrayList(2);
        Forest forest = trees.forest(set);
        for (long left = LinkGraph.bits(links.graph().innerPart(relations)); left != 0; ) {
            long tree = forest.reach(Long.numberOfTrailingZeros(left), Forest.NO_CLASS);
            parts.add(tree);
            left &= ~tree;
        }
        return parts;
    }

    private static boolean isSingle(long set) {
        return Long.bitCount(set) == 1;
    }

    @Override
    public RowEstimate groups(ImmutableBitSet relations, ImmutableBitSet columns) {
        RowEstimate byFormula = formulas.groups(relations, columns);
        if (byFormula.source() == RowEstimate.Source.FACT || columns.isEmpty()) {
            return byFormula;
        }
        RowEstimate all = rows(relations);
        double groups = groupCounts.of(treesOf(relations, LinkGraph.bits(relations)), relations, columns, all.rows());
        return (groups == byFormula.rows() ? byFormula : new RowEstimate(groups, RowEstimate.Source.SAMPLE))
                .atMost(all);
    }
}
