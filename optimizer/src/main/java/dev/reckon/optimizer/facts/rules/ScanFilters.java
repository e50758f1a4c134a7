package dev.reckon.optimizer.facts.rules;

import com.google.common.collect.BoundType;
import com.google.common.collect.Range;
import dev.reckon.optimizer.facts.Facts;
import dev.reckon.optimizer.fetch.Fetcher;
import dev.reckon.optimizer.interpret.range.RowBounds;
import dev.reckon.optimizer.interpret.range.ValueSet;
import dev.reckon.optimizer.interpret.range.ValueTypes;
import dev.reckon.rules.expression.Conjuncts;
import dev.reckon.rules.plan.Plans;
import dev.reckon.stats.ColumnEstimates;
import dev.reckon.stats.Distribution;
import dev.reckon.stats.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;

/** Puts inferred sets of values to work at a scan: they always prune, and become filters where that pays. */
record ScanFilters(Facts facts, Fetcher fetcher) {
    /** The join would drop the same rows, so a filter that keeps more of them than this only adds work. */
    private static final double MOST_KEPT = 0.5;

    /** A scan, or the filter right above one, perhaps without rows whose columns lie outside the wanted sets. */
    RelNode narrow(RelNode leaf, Map<Integer, ValueSet> wanted) {
        if (wanted.isEmpty()) {
            return leaf;
        }
        TableScan scan = (TableScan) (leaf instanceof Filter filter ? filter.getInput() : leaf);
        RexBuilder builder = scan.getCluster().getRexBuilder();
        RowBounds row = facts.of(leaf).row();
        boolean partitioned = fetcher.isPartitioned(scan);
        List<RexNode> pruning = new ArrayList<>();
        List<RexNode> filters = new ArrayList<>();
        new TreeMap<>(wanted).forEach((field, values) -> {
            boolean pays = pays(scan, field, row.column(field), values);
            if (pays || partitioned) {
                for (RexNode condition : Conditions.around(builder, Plans.column(scan, field), values)) {
                    if (narrows(condition, field, row)) {
                        pruning.add(condition);
                        if (pays) {
                            filters.add(condition);
                        }
                    }
                }
            }
        });
        RelNode pruned =
                partitioned && !pruning.isEmpty() ? fetcher.prune(scan, Conjuncts.and(builder, pruning)) : scan;
        if (!(leaf instanceof Filter filter)) {
            return Plans.filter(pruned, filters);
        }
        filters.addAll(0, Conjuncts.of(filter.getCondition()));
        return Plans.refilter(filter, pruned, filters);
    }

    private boolean narrows(RexNode condition, int field, RowBounds row) {
        RowBounds narrowed = facts.bounds().where(condition, row);
        return narrowed == null
                || !narrowed.column(field).containsAll(row.column(field).withNull(false));
    }

    private boolean pays(TableScan scan, int field, ValueSet held, ValueSet wanted) {
        RelDataTypeField column = scan.getRowType().getFieldList().get(field);
        Distribution distribution = fetcher.of(scan)
                .estimates()
                .column(column.getName())
                .flatMap(ColumnEstimates::distribution)
                .filter(known -> known.type().equals(ValueTypes.of(column.getType())))
                .orElse(null);
        if (distribution == null) {
            return wanted.low() != null || wanted.high() != null;
        }
        return fraction(distribution, held.intersect(wanted)) <= MOST_KEPT * fraction(distribution, held);
    }

    private static double fraction(Distribution distribution, ValueSet values) {
        double fraction = 0;
        for (Range<Value> range : values.ranges()) {
            fraction += range.hasUpperBound()
                    ? distribution.fractionBelow(range.upperEndpoint(), range.upperBoundType() == BoundType.CLOSED)
                    : 1;
            fraction -= range.hasLowerBound()
                    ? distribution.fractionBelow(range.lowerEndpoint(), range.lowerBoundType() == BoundType.OPEN)
                    : 0;
        }
        return fraction;
    }
}
