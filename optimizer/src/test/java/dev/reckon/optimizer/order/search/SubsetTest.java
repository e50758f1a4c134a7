package dev.reckon.optimizer.order.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckon.optimizer.estimate.RowEstimate;
import dev.reckon.optimizer.physical.Partitioning;
import dev.reckon.optimizer.physical.PhysicalProperties;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.util.ImmutableBitSet;

class SubsetTest {
    @Property(seed = "1", tries = 100)
    void keepsOnlyTheCheapestOfManyOrders(@ForAll @Size(max = 40) List<@IntRange(min = 1, max = 99) Integer> costs) {
        ImmutableBitSet none = ImmutableBitSet.of();
        Subset subset = new Subset(ImmutableBitSet.of(0), none, none, RowEstimate.formula(1), 1);
        for (int column = 0; column < costs.size(); column++) {
            PhysicalProperties sorted = new PhysicalProperties(
                    Partitioning.SINGLE, List.of(new RelFieldCollation(column)), none, List.of());
            subset.offerArranged(new Subplan.Leaf(subset, 0, 1, costs.get(column), sorted));
        }

        assertThat(subset.arranged())
                .extracting(plan -> (int) plan.cost())
                .containsExactlyInAnyOrderElementsOf(
                        costs.stream().sorted().limit(Subset.MOST_ARRANGED).toList());
    }
}
