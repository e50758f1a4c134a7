package dev.reckon.optimizer.order.search;

import dev.reckon.optimizer.graph.DirectedJoin;
import dev.reckon.optimizer.graph.JoinGraph;
import dev.reckon.optimizer.target.Target;
import java.util.List;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Says whether two sets of relations may be joined without changing the result, and by which join. The identities
 * behind it are in {@code docs/join-order.md}.
 */
final class ConflictDetector {
    private final Hypergraph hypergraph;
    private final List<DirectedJoin> joins;
    private final List<Link> links;

    ConflictDetector(JoinGraph graph, Hypergraph hypergraph, Target target) {
        this.hypergraph = hypergraph;
        this.joins = graph.directedJoins();
        this.links =
                joins.stream().map(join -> KeyEdges.linkOf(graph, join, target)).toList();
    }

    /** The join of two disjoint sets that each have a valid plan, or null if there is none. */
    @Nullable
    Link link(Subset first, Subset second) {
        Link link = null;
        boolean onlyLeftJoin = false;
        for (int i = 0; i < joins.size(); i++) {
            DirectedJoin join = joins.get(i);
            boolean rightInFirst = join.right().intersects(first.relations());
            boolean rightInSecond = join.right().intersects(second.relations());
            // If both hold part of its right, they are still putting that together.
            if (rightInFirst == rightInSecond) {
                continue;
            }
            ImmutableBitSet holder = rightInFirst ? first.relations() : second.relations();
            ImmutableBitSet other = rightInFirst ? second.relations() : first.relations();
            if (join.isWithin(holder)) {
                continue;
            }
            if (holder.contains(join.right()) && other.contains(join.left())) {
                if (link != null) {
                    return null;
                }
                link = rightInFirst ? links.get(i).flip() : links.get(i);
            } else if (join.type() == JoinRelType.LEFT && !other.intersects(join.left())) {
                onlyLeftJoin = true;
            } else {
                return null;
            }
        }
        if (onlyLeftJoin && (link == null || link.type() != JoinRelType.LEFT)) {
            return null;
        }
        if (link != null) {
            return link;
        }
        return hypergraph.isKeyed(first, second) ? Link.INNER_KEYED : Link.INNER_UNKEYED;
    }
}
