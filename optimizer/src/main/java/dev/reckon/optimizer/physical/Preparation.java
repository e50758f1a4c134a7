package dev.reckon.optimizer.physical;

import dev.reckon.optimizer.rel.Movement;
import java.util.List;
import org.apache.calcite.rel.RelFieldCollation;
import org.jspecify.annotations.Nullable;

/**
 * What an input lacks for its operator.
 *
 * @param movement the exchange that it needs, if any
 * @param sort the order to sort each bucket in after that, or none
 * @param cost the cost of both
 * @param heldBytes the most that they hold at once on one worker
 * @param result the input's properties after both
 */
public record Preparation(
        @Nullable Movement movement,
        List<RelFieldCollation> sort,
        double cost,
        double heldBytes,
        PhysicalProperties result) {

    static Preparation none(Side side) {
        return new Preparation(null, List.of(), 0, 0, side.properties());
    }
}
