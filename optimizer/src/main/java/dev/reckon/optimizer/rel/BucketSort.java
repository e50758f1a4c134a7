package dev.reckon.optimizer.rel;

import java.util.List;
import java.util.OptionalLong;
import org.apache.calcite.plan.Convention;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.SingleRel;

/** Sorts each bucket by itself. It is no {@code Sort}, since that promises one order over all rows. */
public final class BucketSort extends SingleRel {
    private final List<RelFieldCollation> order;
    private final OptionalLong limit;

    /** Sorts each bucket of an input, and keeps its first rows if there is a limit. */
    public BucketSort(RelNode input, List<RelFieldCollation> order, OptionalLong limit) {
        super(input.getCluster(), input.getCluster().traitSetOf(Convention.NONE), input);
        this.order = List.copyOf(order);
        this.limit = limit;
    }

    /** The order of each bucket. */
    public List<RelFieldCollation> order() {
        return order;
    }

    /** How many rows of each bucket are kept. */
    public OptionalLong limit() {
        return limit;
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new BucketSort(sole(inputs), order, limit);
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer)
                .item("order", FieldText.order(input, order))
                .itemIf("limit", limit.orElse(0), limit.isPresent());
    }
}
