package dev.reckon.optimizer.rel;

import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rex.RexNode;

/** A scan that must read some of its table's partitions and no others: the plan above it may rely on that. */
public final class PartitionScan extends TableScan {
    private final Selection selection;
    private final RexNode prunedBy;

    /** Narrows a scan to some of its table's {@code total} partitions. */
    public PartitionScan(TableScan scan, List<String> partitions, int total, RexNode prunedBy) {
        super(scan.getCluster(), scan.getTraitSet(), scan.getHints(), scan.getTable());
        this.rowType = scan.getRowType();
        this.selection = new Selection(List.copyOf(partitions), total, partitions.hashCode());
        this.prunedBy = prunedBy;
    }

    /** The {@link dev.reckon.stats.Partition#id ids} of the partitions to read: at least one, in the table's order. */
    public List<String> partitions() {
        return selection.ids();
    }

    /** The number of partitions that the table has. */
    public int total() {
        return selection.total();
    }

    /**
     * A condition that no row of a skipped partition meets. An estimate made from the whole table should apply it, as
     * the filter above may have been dropped for being true of every row that is left.
     */
    public RexNode prunedBy() {
        return prunedBy;
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return this;
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer).item("partitions", selection);
    }

    /** Hashed once, since digests ask often and there may be 100,000 ids. */
    private record Selection(List<String> ids, int total, int hash) {
        @Override
        public boolean equals(Object other) {
            return other instanceof Selection that && hash == that.hash && ids.equals(that.ids);
        }

        @Override
        public int hashCode() {
            return hash;
        }

        @Override
        public String toString() {
            return ids.size() + "/" + total;
        }
    }
}
