package dev.reckon.optimizer.order.search;

import dev.reckon.optimizer.graph.JoinGraph;
import dev.reckon.optimizer.target.Capability;
import dev.reckon.optimizer.target.UnitCosts;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.util.ImmutableBitSet;

/** What a target saves by handing the keys of a hash table to the scan that probes it. */
final class KeyFilters {
    /** The share of its cost that a row still has when the scan drops it: its key is read and tested. */
    private static final double DROPPED_ROW_SHARE = 0.3;

    private final double savedByRow;

    /** For each relation, the relations that each of its join keys leads to. */
    private final List<List<ImmutableBitSet>> partners = new ArrayList<>();

    KeyFilters(Region region, boolean inUse) {
        JoinGraph graph = region.graph();
        UnitCosts unit = region.planning().target().costs();
        this.savedByRow = inUse && region.planning().target().can(Capability.KEY_FILTER)
                ? (1 - DROPPED_ROW_SHARE) * (unit.scanRow() + unit.probeRow())
                : 0;
        graph.relations().forEach(_ -> partners.add(new ArrayList<>()));
        for (ImmutableBitSet equal : graph.equalColumns()) {
            ImmutableBitSet members = graph.relationsOf(equal);
            members.forEachInt(member -> partners.get(member).add(members));
        }
    }

    /** The saving of an inner join. It counts only right above the scan, so that no row is saved twice. */
    double saving(Subplan probe, Subplan build, double outputRows) {
        if (savedByRow == 0 || !(probe instanceof Subplan.Leaf leaf) || outputRows >= leaf.rows()) {
            return 0;
        }
        List<ImmutableBitSet> ofLeaf = partners.get(leaf.relation());
        int keys = 0;
        for (int i = 0; i < ofLeaf.size(); i++) {
            keys += ofLeaf.get(i).intersects(build.subset().relations()) ? 1 : 0;
        }
        return keys == 1 ? savedByRow * (leaf.rows() - outputRows) : 0;
    }
}
