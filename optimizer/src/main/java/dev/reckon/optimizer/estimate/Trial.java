package dev.reckon.optimizer.estimate;

import dev.reckon.optimizer.estimate.DistributionBuilder.Weighted;
import dev.reckon.rules.expression.Columns;
import dev.reckon.stats.Distribution;
import dev.reckon.stats.value.Kind;
import dev.reckon.stats.value.Value;
import dev.reckon.stats.value.ValueType;
import dev.reckon.stats.vector.ColumnVector;
import dev.reckon.stats.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * An expression tried on made-up rows whose columns follow their distributions, independently. It gives the shape of
 * any function that the interpreter knows, monotonic or not.
 */
final class Trial {
    /** A prime, so that stepping through the quantiles by any stride visits each once. */
    private static final int ROWS = 251;
    /** Near the golden section of the rows, which pairs the quantiles of two columns most evenly. */
    private static final int STRIDE = 155;

    private final ValueType type;
    private final List<Weighted> results;
    /** Whether every value of the column was tried. */
    private final boolean exhaustive;

    private Trial(ValueType type, List<Weighted> results, boolean exhaustive) {
        this.type = type;
        this.results = results;
        this.exhaustive = exhaustive;
    }

    /** Null if a column has no distribution, or no row gave a value. */
    static @Nullable Trial of(RexNode expression, Scope scope) {
        Map<Integer, Distribution> columns = new TreeMap<>();
        for (int column : Columns.of(expression)) {
            Spread values = scope.column(column).values();
            Distribution known = values.isGuessed() ? null : values.distribution();
            if (known == null) {
                return null;
            }
            columns.put(column, known);
        }
        Distribution only = columns.size() == 1 ? columns.values().iterator().next() : null;
        boolean exhaustive = only != null && only.fractionInGaps() == 0;
        int rows = only != null && exhaustive ? only.size() : ROWS;
        Map<Integer, ColumnVector> vectors = new HashMap<>();
        int stride = 1;
        for (Map.Entry<Integer, Distribution> column : columns.entrySet()) {
            vectors.put(column.getKey(), exhaustive ? points(column.getValue()) : quantiles(column.getValue(), stride));
            stride = stride * STRIDE % ROWS;
        }
        ColumnVector outcome = scope.vocabulary()
                .interpreter()
                .evaluate(expression, rows, vectors::get)
                .vector();
        List<Weighted> results = new ArrayList<>();
        for (int row = 0; row < rows && outcome.type().kind() != Kind.OPAQUE; row++) {
            Value value = outcome.value(row);
            if (value != null) {
                results.add(new Weighted(value, only != null && exhaustive ? only.fractionAt(row) : 1));
            }
        }
        return results.stream().anyMatch(result -> result.weight() > 0)
                ? new Trial(outcome.type(), results, exhaustive)
                : null;
    }

    /** The share of a condition's outcomes that are true. A guess counts as one more row, unless none is left out. */
    double trueShare(double guess) {
        double doubt = exhaustive ? 0 : 1;
        double trues = doubt * guess;
        double all = doubt;
        for (Weighted result : results) {
            trues += result.value().equals(Value.of(1L)) ? result.weight() : 0;
            all += result.weight();
        }
        return trues / all;
    }

    /** The different results, at most a limit. The more of them were seen just once, the more were not seen. */
    double distinct(double limit) {
        Map<Value, Long> counts =
                results.stream().collect(Collectors.groupingBy(Weighted::value, Collectors.counting()));
        double once = Collections.frequency(counts.values(), 1L);
        double twice = Collections.frequency(counts.values(), 2L);
        if (!exhaustive && once > 0.9 * results.size()) {
            return limit;
        }
        // Chao's estimator.
        return Math.min(limit, counts.size() + (exhaustive ? 0 : once * (once - 1) / (2 * (twice + 1))));
    }

    @Nullable
    Distribution distribution(double limit) {
        return DistributionBuilder.fromSample(type, results, distinct(limit));
    }

    private static ColumnVector points(Distribution values) {
        VectorBuilder vector = new VectorBuilder(values.type());
        for (int i = 0; i < values.size(); i++) {
            vector.add(values.point(i));
        }
        return vector.build();
    }

    private static ColumnVector quantiles(Distribution values, int stride) {
        Value[] quantiles = Distributions.quantiles(values, ROWS);
        VectorBuilder vector = new VectorBuilder(values.type());
        for (int row = 0; row < ROWS; row++) {
            vector.add(quantiles[row * stride % ROWS]);
        }
        return vector.build();
    }
}
