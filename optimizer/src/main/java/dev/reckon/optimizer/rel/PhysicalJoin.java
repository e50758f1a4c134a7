package dev.reckon.optimizer.rel;

import java.util.List;
import java.util.Set;
import org.apache.calcite.plan.Convention;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** A join whose place in the order, and whose method, are decided. */
public final class PhysicalJoin extends Join {
    /**
     * How a join runs.
     *
     * @param mergeKeys the keys that a merge join steps through; the rest of its condition is tested on each pair
     * @param whyNotMerge a sentence for a join of another method, if the engine could have merged
     */
    public record Strategy(
            JoinMethod method,
            JoinDistribution distribution,
            List<MergeKey> mergeKeys,
            @Nullable String whyNotMerge) {}

    private final Strategy strategy;

    /** Joins two inputs in one place, by a method other than merging. */
    public PhysicalJoin(RelNode left, RelNode right, RexNode condition, JoinRelType type, JoinMethod method) {
        this(left, right, condition, type, new Strategy(method, JoinDistribution.SINGLE, List.of(), null));
    }

    /** Joins two inputs that have the partitioning and the order that a strategy needs. */
    public PhysicalJoin(RelNode left, RelNode right, RexNode condition, JoinRelType type, Strategy strategy) {
        super(
                left.getCluster(),
                left.getCluster().traitSetOf(Convention.NONE),
                List.of(),
                left,
                right,
                condition,
                Set.of(),
                type);
        this.strategy = strategy;
    }

    /** How the join finds its matches. */
    public JoinMethod method() {
        return strategy.method();
    }

    /** Which rows of the inputs meet. */
    public JoinDistribution distribution() {
        return strategy.distribution();
    }

    /** The keys that a merge join steps through, and none for any other method. */
    public List<MergeKey> mergeKeys() {
        return strategy.mergeKeys();
    }

    /** Why this is no merge join, on an engine that has them. */
    public @Nullable String whyNotMerge() {
        return strategy.whyNotMerge();
    }

    @Override
    public Join copy(
            RelTraitSet traits,
            RexNode condition,
            RelNode left,
            RelNode right,
            JoinRelType type,
            boolean semiJoinDone) {
        return new PhysicalJoin(left, right, condition, type, strategy);
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        super.explainTerms(writer)
                .item("method", method())
                .itemIf("distribution", distribution(), distribution() != JoinDistribution.SINGLE);
        return mergeKeys().isEmpty()
                ? writer
                : writer.item(
                        "order",
                        FieldText.order(
                                left, mergeKeys().stream().map(MergeKey::left).toList()));
    }
}
