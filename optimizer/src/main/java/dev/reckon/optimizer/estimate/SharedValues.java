package dev.reckon.optimizer.estimate;

import dev.reckon.optimizer.interpret.range.ValueSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.datasketches.theta.ThetaSetOperation;
import org.apache.datasketches.theta.ThetaSketch;
import org.apache.datasketches.theta.ThetaUnion;

/** How many values columns have between them: by their sketches if they have them, and otherwise by their ranges. */
final class SharedValues {
    private SharedValues() {}

    /** The values that any of some columns draws on. */
    static double inAny(List<ColumnEstimate> columns) {
        List<ThetaSketch> sketches = sketches(columns);
        if (sketches.size() > 1) {
            ThetaUnion union = ThetaSetOperation.builder().buildUnion();
            sketches.forEach(union::union);
            return Math.max(1, union.getResult().getEstimate());
        }
        List<Spread> largestFirst = columns.stream()
                .map(ColumnEstimate::values)
                .sorted(Comparator.comparingDouble(Spread::domain).reversed())
                .toList();
        Spread largest = largestFirst.getFirst();
        double count = largest.domain();
        for (Spread other : largestFirst.subList(1, largestFirst.size())) {
            count += other.domain() - byRanges(largest, other);
        }
        return Math.clamp(count, 1, RowEstimate.MAX_ROWS);
    }

    /** The values that two columns both draw on. */
    static double inBoth(ColumnEstimate one, ColumnEstimate other) {
        List<ThetaSketch> sketches = sketches(List.of(one, other));
        return sketches.isEmpty()
                ? byRanges(one.values(), other.values())
                : ThetaSetOperation.builder()
                        .buildIntersection()
                        .intersect(sketches.getFirst(), sketches.getLast())
                        .getEstimate();
    }

    /** Where their ranges overlap, the column with fewer values holds only values of the other. */
    private static double byRanges(Spread one, Spread other) {
        ValueSet inOne = one.fromOther(other.range(), other.type());
        ValueSet inOther = other.fromOther(one.range(), one.type());
        return inOne == null || inOther == null
                ? Math.min(one.domain(), other.domain())
                : Math.min(one.within(inOne).domain(), other.within(inOther).domain());
    }

    /** One for each column, or none. */
    private static List<ThetaSketch> sketches(List<ColumnEstimate> columns) {
        List<ThetaSketch> sketches = new ArrayList<>();
        for (ColumnEstimate column : columns) {
            Origin origin = column.origin();
            if (origin == null || origin.sketch() == null) {
                return List.of();
            }
            sketches.add(origin.sketch());
        }
        return sketches;
    }
}
