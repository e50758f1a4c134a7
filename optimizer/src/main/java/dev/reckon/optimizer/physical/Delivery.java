package dev.reckon.optimizer.physical;

import dev.reckon.optimizer.physical.Partitioning.Scattered;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.util.ImmutableBitSet;

/** How a plan delivers its rows if no exchange or sort is added to it: what is known before any choice is made. */
record Delivery(PhysicalProperties properties, EqualColumns equal) {
    static Delivery of(RelNode node, Cluster cluster) {
        if (Passage.isRowByRow(node)) {
            Delivery input = of(node.getInput(0), cluster);
            Passage passage = Passage.through(node, input.equal);
            return new Delivery(passage.apply(input.properties), passage.equal());
        }
        if (node instanceof Aggregate aggregate && Aggregate.isSimple(aggregate) && cluster.hasExchanges()) {
            Delivery input = of(aggregate.getInput(), cluster);
            Grouping grouping = new Grouping(aggregate, input.equal);
            if (grouping.fits(input.properties)) {
                return new Delivery(
                        grouping.output(input.properties), grouping.passage().equal());
            }
        }
        EqualColumns equal = EqualColumns.none(node.getRowType().getFieldCount());
        return new Delivery(node instanceof TableScan scan ? ofScan(scan, cluster) : unknown(cluster), equal);
    }

    private static PhysicalProperties ofScan(TableScan scan, Cluster cluster) {
        TableLayout layout = scan.getTable().unwrap(TableLayout.class);
        if (layout == null) {
            return unknown(cluster);
        }
        PhysicalProperties declared = layout.propertiesOf(scan);
        boolean nothingToKeep =
                declared.partitioning() instanceof Scattered && declared.order().isEmpty();
        if (declared.isSingle() ? !cluster.shuffles() : (cluster.hasExchanges() && !nothingToKeep)) {
            return declared;
        }
        return new PhysicalProperties(
                unknown(cluster).partitioning(), List.of(), ImmutableBitSet.of(), declared.lookupKeys());
    }

    private static PhysicalProperties unknown(Cluster cluster) {
        return PhysicalProperties.unordered(
                cluster.isDistributed() ? new Scattered(cluster.workers()) : Partitioning.SINGLE);
    }
}
