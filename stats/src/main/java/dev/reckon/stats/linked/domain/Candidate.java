package dev.reckon.stats.linked.domain;

import dev.reckon.stats.ColumnEstimates;
import dev.reckon.stats.TableEstimates;
import dev.reckon.stats.TableName;
import dev.reckon.stats.value.Bounds;
import dev.reckon.stats.value.Kind;
import dev.reckon.stats.value.Value;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.datasketches.theta.ThetaSetOperation;
import org.apache.datasketches.theta.ThetaSketch;

/**
 * A column that could hold a key.
 *
 * @param stem its name as {@link KeyNames} compares it
 * @param names those by which other tables would refer to it
 */
record Candidate(
        TableName table, String column, String stem, List<String> names, double tableRows, ColumnEstimates estimates) {
    /** Distinct counts are estimates, so a unique column may seem to have a few values too few. */
    private static final double UNIQUE_SHARE = 0.93;

    /** With fewer values than this to compare, two sketches tell nothing of their overlap. */
    private static final int FEWEST_PROBES = 8;

    /** A table's columns that have a sketch and some values, in the order of their names. */
    static Stream<Candidate> of(TableName table, TableEstimates estimates) {
        int prefix = KeyNames.sharedPrefix(estimates.columns().keySet()).length();
        return estimates.columns().entrySet().stream()
                .filter(entry -> entry.getValue().keySketch().isPresent())
                .sorted(Map.Entry.comparingByKey())
                .map(entry -> {
                    String stem = KeyNames.stem(entry.getKey().substring(prefix));
                    List<String> names = KeyNames.namesFor(table.bare(), stem);
                    return new Candidate(table, entry.getKey(), stem, names, estimates.rows(), entry.getValue());
                })
                .filter(candidate -> candidate.distinct() > 0);
    }

    KeyColumns key() {
        return KeyColumns.of(table, column);
    }

    double distinct() {
        return estimates.distinct().orElse(0);
    }

    boolean looksLikeKey() {
        return KeyNames.looksLikeKey(stem);
    }

    boolean seemsUnique() {
        return distinct() >= UNIQUE_SHARE * tableRows;
    }

    /** Whether equal values of the two columns can exist. */
    boolean comparesWith(Candidate other) {
        return family() == other.family();
    }

    /** The share of this column's values that another has too, or empty if the sketches cannot tell. */
    Optional<Double> shareIn(Candidate other) {
        ThetaSketch own = estimates.keySketch().orElseThrow();
        ThetaSketch theirs = other.estimates.keySketch().orElseThrow();
        int shared = ThetaSetOperation.builder()
                .buildIntersection()
                .intersect(own, theirs)
                .getRetainedEntries();
        int probes = own.getCountLessThanThetaLong(Math.min(own.getThetaLong(), theirs.getThetaLong()));
        boolean telling = probes >= FEWEST_PROBES || !theirs.isEstimationMode();
        return telling ? Optional.of(shared / Math.max(1.0, probes)) : Optional.empty();
    }

    /** The share of another column's range of numbers that this one's spans; 1 for other values. */
    double spanOf(Candidate other) {
        return Math.min(1, span() / other.span());
    }

    private double span() {
        return estimates.bounds().orElse(null) instanceof Bounds(Value.OfLong(long min), Value.OfLong(long max))
                ? (double) max - (double) min + 1
                : 1;
    }

    private Kind family() {
        Kind kind = estimates.type().kind();
        return kind == Kind.DECIMAL || kind == Kind.WIDE_DECIMAL ? Kind.INTEGER : kind;
    }

    @Override
    public String toString() {
        return key().toString();
    }
}
