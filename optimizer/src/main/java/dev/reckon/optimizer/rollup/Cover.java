package dev.reckon.optimizer.rollup;

import static java.util.stream.Collectors.joining;

import dev.reckon.optimizer.interpret.range.ValueSet;
import dev.reckon.optimizer.rollup.Rollup.Level;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.sql.type.SqlTypeUtil;

/**
 * Shares the times that a query reads among levels and the source. The smallest level takes all the buckets that it can,
 * the next takes what it can of the ragged ends, and the source has the rest.
 */
final class Cover {
    /** More make a condition that costs more than the rollup saves. */
    private static final int MAX_RANGES = 500;

    /** The times that one level answers. */
    record Piece(Level level, ValueSet times) {}

    private final Demand demand;
    private final Rollup rollup;
    private final RelDataType sourceType;
    private final List<Piece> pieces = new ArrayList<>();
    private final List<Level> fitting = new ArrayList<>();
    private ValueSet rest;

    /**
     * Shares the times out.
     *
     * @throws Misfit if no level can take any
     */
    Cover(Demand demand, Rollup rollup, RelDataType sourceType) {
        this.demand = demand;
        this.rollup = rollup;
        this.sourceType = sourceType;
        this.rest = demand.selected();
        List<Level> levels = rollup.levels().stream()
                .sorted(Comparator.comparingLong(Level::rows).thenComparing(Level::period, Comparator.reverseOrder()))
                .toList();
        for (Level level : levels) {
            if (demand.lackingIn(level).isEmpty() && demand.grain() % level.period() == 0) {
                fitting.add(level);
                take(level);
            }
        }
        if (pieces.isEmpty()) {
            throw new Misfit(fitting.isEmpty() ? whyNoneFits(levels) : whyTheSourceIsRead());
        }
        if (rest().rangeCount()
                        + pieces.stream()
                                .mapToInt(piece -> piece.times.rangeCount())
                                .sum()
                > MAX_RANGES) {
            throw new Misfit("the query's times fall into more than " + MAX_RANGES + " ranges");
        }
    }

    /** From the smallest level to the largest. */
    List<Piece> pieces() {
        return pieces;
    }

    /** The times that the source must answer. */
    ValueSet rest() {
        return TimeRanges.meeting(rest, demand.occupied());
    }

    /** Why the levels that fit leave some times to the source. */
    String whyTheSourceIsRead() {
        ValueSet times = rest.intersect(demand.occupied());
        if (times.isEmpty()) {
            return "it has no rows at the times that the query reads";
        }
        if (!ValueSet.union(fitting.stream().map(Level::current).toList()).containsAll(times)) {
            return "some rows that the query reads are not rolled up yet; refresh the rollup, or shorten its buffer time";
        }
        if (demand.isIrregularIn(times)) {
            return "whole numbers divide toward zero, so before 1970 a quotient changes inside a bucket; FLOOR(t / 60.0) does not";
        }
        long finest = fitting.stream().mapToLong(Level::period).min().orElseThrow();
        return "a bound on %s falls inside a bucket; bounds that are multiples of %s do not"
                .formatted(timeField().getName(), period(finest));
    }

    private void take(Level level) {
        ValueSet wanted = rest.intersect(demand.occupied());
        // A bucket may stick out of the query's times into those at which there are no rows.
        ValueSet allowed = rest.union(demand.occupied().complement())
                .intersect(level.current())
                .intersect(demand.evenAt(level.period()));
        ValueSet taken = TimeRanges.meeting(TimeRanges.wholeBuckets(allowed, level.period()), wanted);
        if (!taken.isEmpty()) {
            pieces.add(new Piece(level, taken));
            rest = rest.minus(taken);
        }
    }

    /** What the level that comes nearest would need. */
    private String whyNoneFits(List<Level> levels) {
        Level nearest = levels.stream()
                .min(Comparator.<Level>comparingInt(
                                level -> demand.lackingIn(level).size())
                        .thenComparing(Level::period))
                .orElse(null);
        if (nearest == null) {
            return "it has no level that adds up to the table";
        }
        List<Content> lacking = demand.lackingIn(nearest);
        if (!lacking.isEmpty()) {
            return "%s would also have to keep %s"
                    .formatted(
                            nearest.name(),
                            lacking.stream()
                                    .map(content -> content.describe(sourceType.getFieldNames()))
                                    .distinct()
                                    .collect(joining(" and ")));
        }
        String time = timeField().getName();
        return demand.grain() == 1 && !SqlTypeUtil.isDate(timeField().getType())
                ? "the query needs %s exactly; round it, as with date_trunc, or compare it with constants"
                        .formatted(time)
                : "the query needs a level whose period divides %s of %s, which that of %s, %s, does not"
                        .formatted(period(demand.grain()), time, nearest.name(), period(nearest.period()));
    }

    private String period(long length) {
        return TimeExpressions.period(length, timeField().getType());
    }

    private RelDataTypeField timeField() {
        return sourceType.getFieldList().get(rollup.timeColumn());
    }
}
