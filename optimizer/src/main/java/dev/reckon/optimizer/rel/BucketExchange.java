package dev.reckon.optimizer.rel;

import java.util.List;
import org.apache.calcite.plan.Convention;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.SingleRel;

/**
 * Moves rows between buckets. A plan for one worker has no plain gather or broadcast, as nothing moves there: an
 * operator that does not work bucket by bucket just reads all buckets of its input.
 */
public final class BucketExchange extends SingleRel {
    private final Movement movement;

    /** Moves an input's rows. */
    public BucketExchange(RelNode input, Movement movement) {
        super(input.getCluster(), input.getCluster().traitSetOf(Convention.NONE), input);
        this.movement = movement;
    }

    /** Where the rows go. */
    public Movement movement() {
        return movement;
    }

    @Override
    public String getRelTypeName() {
        return "Exchange";
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new BucketExchange(sole(inputs), movement);
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        super.explainTerms(writer);
        return switch (movement) {
            case Movement.Broadcast _ -> writer.item("kind", "broadcast");
            case Movement.Repartition(var keys, var bucketing) ->
                writer.item("kind", "repartition")
                        .item("keys", FieldText.names(input, keys))
                        .item("into", bucketing.toString());
            case Movement.Combine(int buckets, var order) ->
                writer.item("kind", order.isEmpty() ? "gather" : "ordered merge")
                        .itemIf("order", FieldText.order(input, order), !order.isEmpty())
                        .itemIf("into", buckets + " buckets", buckets > 1);
        };
    }
}
