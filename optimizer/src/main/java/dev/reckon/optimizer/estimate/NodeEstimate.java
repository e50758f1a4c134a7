package dev.reckon.optimizer.estimate;

import com.google.common.primitives.Doubles;
import dev.reckon.optimizer.graph.JoinGraph;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * What is expected of one operator: its formula's answers, refined by the layers, made consistent with each other,
 * and kept. This is the one place that normalizes them.
 */
final class NodeEstimate {
    private final RelNode rel;
    private final Estimator estimator;
    private final Map<ImmutableBitSet, RowEstimate> groups = new HashMap<>();
    private @Nullable Formula formula;
    private @Nullable RowEstimate rows;
    private @Nullable ColumnEstimate @Nullable [] columns;
    private @Nullable List<Key> keys;
    private @Nullable Scope scope;

    NodeEstimate(RelNode rel, Estimator estimator) {
        this.rel = rel;
        this.estimator = estimator;
    }

    int fieldCount() {
        return rel.getRowType().getFieldCount();
    }

    void pin(RowEstimate estimate) {
        rows = estimate;
        columns = null;
        scope = null;
        groups.clear();
    }

    RowEstimate rows() {
        if (rows == null) {
            RowEstimate estimate = formula().rows();
            if (!JoinGraph.isRegion(rel)) {
                for (EstimateLayer layer : estimator.layers()) {
                    estimate = layer.rows(rel, estimate, estimator);
                }
            }
            rows = estimate;
        }
        return rows;
    }

    /** The rows as a number that is safe to divide by. */
    double count() {
        return Math.max(1, rows().rows());
    }

    ColumnEstimate column(int field) {
        if (columns == null) {
            columns = new ColumnEstimate[fieldCount()];
        }
        ColumnEstimate column = columns[field];
        if (column == null) {
            column = normalize(
                    formula().column(field, count()),
                    rel.getRowType().getFieldList().get(field).getType());
            columns[field] = column;
        }
        return column;
    }

    private ColumnEstimate normalize(ColumnEstimate column, RelDataType type) {
        ColumnEstimate typed = type.isNullable() ? column : column.withNullFraction(0);
        double values = count() * (1 - typed.nullFraction());
        return typed.withDistinct(Doubles.min(typed.distinct(), values, ColumnEstimate.capacity(type)));
    }

    RowEstimate groups(ImmutableBitSet fields) {
        RowEstimate estimate = groups.get(fields);
        if (estimate == null) {
            estimate = fields.isEmpty() ? RowEstimate.formula(1) : estimateGroups(fields);
            groups.put(fields, estimate);
        }
        return estimate;
    }

    private RowEstimate estimateGroups(ImmutableBitSet fields) {
        if (keyWithin(fields) != null) {
            return rows().times(1);
        }
        RowEstimate estimate = formula().groups(fields, rows().times(1));
        // What was measured below outranks the columns' figures, which only formulas have touched.
        if (estimate.source() == RowEstimate.Source.FORMULA || estimate.rows() >= rows().rows()) {
            estimate = estimate.atMost(RowEstimate.formula(combinations(fields)));
        }
        if (!JoinGraph.isRegion(rel)) {
            for (EstimateLayer layer : estimator.layers()) {
                estimate = layer.groups(rel, fields, estimate, estimator);
            }
        }
        return estimate.atMost(rows());
    }

    /** Those that turn up when the fields are independent; but each value of each field does turn up. */
    private double combinations(ImmutableBitSet fields) {
        double possible = 1;
        double largest = 1;
        for (int field : fields) {
            possible = Chance.product(possible, column(field).groups());
            largest = Math.max(largest, column(field).groups());
        }
        return Math.max(largest, Chance.valuesDrawn(possible, count()));
    }

    List<Key> keys() {
        if (keys == null) {
            keys = formula().keys();
        }
        return keys;
    }

    @Nullable
    Key keyWithin(ImmutableBitSet fields) {
        for (Key key : keys()) {
            if (fields.contains(key.fields())) {
                return key;
            }
        }
        return null;
    }

    Scope scope() {
        if (scope == null) {
            scope = estimator.vocabulary().over(this::column);
        }
        return scope;
    }

    private Formula formula() {
        if (formula == null) {
            formula = estimator.formulaOf(rel);
        }
        return formula;
    }
}
