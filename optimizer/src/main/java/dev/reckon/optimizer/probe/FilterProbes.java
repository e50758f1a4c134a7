package dev.reckon.optimizer.probe;

import dev.reckon.optimizer.estimate.Estimator;
import dev.reckon.optimizer.history.Signatures;
import dev.reckon.optimizer.rel.PartitionScan;
import dev.reckon.rules.plan.Plans;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rex.RexNode;

/** Probes for the filters on scans. */
final class FilterProbes {
    /** Rows differ from partition to partition, so even large ones are not taken alone. */
    private static final int FEWEST_PARTITIONS = 8;

    private FilterProbes() {}

    /** The filter on evenly spaced partitions of those that survive, enough to hold so many rows. */
    static Probe of(
            Filter filter,
            TableScan scan,
            List<String> partitions,
            double wantedRows,
            Estimator estimator,
            Signatures signatures) {
        double rows = Math.max(1, estimator.rows(scan).rows());
        int chosen = (int) Math.max(FEWEST_PARTITIONS, Math.ceil(partitions.size() * Math.min(1, wantedRows / rows)));
        if (chosen >= partitions.size()) {
            return new Probe(signatures.rows(filter), filter, 1);
        }
        List<String> sample = IntStream.range(0, chosen)
                .mapToObj(i -> partitions.get((int) ((i + 0.5) * partitions.size() / chosen)))
                .toList();
        RexNode always = scan.getCluster().getRexBuilder().makeLiteral(true);
        RelNode part = new PartitionScan(scan, sample, partitions.size(), always);
        return new Probe(
                signatures.rows(filter), Plans.withInputs(filter, List.of(part)), (double) chosen / partitions.size());
    }
}
