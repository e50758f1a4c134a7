package dev.reckon.optimizer.order.search;

import dev.reckon.optimizer.graph.ColumnUses;
import dev.reckon.optimizer.graph.DirectedJoin;
import dev.reckon.optimizer.graph.JoinGraph;
import dev.reckon.optimizer.physical.JoinKey;
import dev.reckon.optimizer.physical.JoinOption;
import dev.reckon.optimizer.physical.JoinOptions;
import dev.reckon.optimizer.physical.PhysicalProperties;
import dev.reckon.optimizer.physical.Side;
import dev.reckon.optimizer.rel.Equality;
import dev.reckon.rules.expression.Conjuncts;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Weighs joins where partitioning, order or lookup keys can change their cost. */
final class ArrangedJoins {
    private final JoinGraph graph;
    private final ColumnUses uses;
    private final JoinOptions options;
    private final List<PhysicalProperties> leaves = new ArrayList<>();

    private ArrangedJoins(Region region) {
        this.graph = region.graph();
        this.uses = region.uses();
        this.options = new JoinOptions(region.planning());
        for (JoinGraph.Relation relation : graph.relations()) {
            leaves.add(options.propertiesOf(relation.rel(), field -> canonical(relation.firstColumn() + field)));
        }
    }

    /** Null where every join would be a plain hash or nested-loop join in one place. */
    static @Nullable ArrangedJoins ifTheyMatter(Region region) {
        if (!JoinOptions.appliesTo(region.planning().target())) {
            return null;
        }
        ArrangedJoins joins = new ArrangedJoins(region);
        return joins.options.matter(joins.leaves) ? joins : null;
    }

    PhysicalProperties propertiesOf(int relation) {
        return leaves.get(relation);
    }

    /** A plan for each way to run a join with its sides as they are, or swapped. None if it equates no columns. */
    List<Subplan> plans(Subset union, Subplan left, Subplan right, Link link, boolean swapped, double rows) {
        Subplan first = swapped ? right : left;
        Subplan second = swapped ? left : right;
        List<JoinKey> keys = keys(first.subset().relations(), second.subset().relations(), link.directed());
        JoinRelType type = swapped ? link.type().swap() : link.type();
        List<Subplan> plans = new ArrayList<>();
        if (!keys.isEmpty()) {
            for (JoinOption option : options.of(side(first), side(second), keys, type, rows)) {
                double cost = option.totalCost(first.cost(), second.cost());
                plans.add(new Subplan.Join(union, left, right, link, swapped, rows, cost, option.output()));
            }
        }
        return plans;
    }

    private static Side side(Subplan plan) {
        return new Side(plan.rows(), plan.subset().width(), plan.properties());
    }

    private List<JoinKey> keys(ImmutableBitSet first, ImmutableBitSet second, @Nullable DirectedJoin directed) {
        List<JoinKey> keys = new ArrayList<>();
        if (directed == null) {
            for (ImmutableBitSet equal : graph.equalColumns()) {
                if (holdsAny(first, equal) && holdsAny(second, equal)) {
                    int column = equal.nextSetBit(0);
                    keys.add(new JoinKey(column, column, graph.typeOf(column), Equality.Kind.EQUAL));
                }
            }
            return keys;
        }
        for (RexNode conjunct : Conjuncts.of(directed.condition())) {
            if (conjunct.isA(SqlKind.EQUALS)
                    && ((RexCall) conjunct).getOperands().get(0) instanceof RexInputRef a
                    && ((RexCall) conjunct).getOperands().get(1) instanceof RexInputRef b) {
                boolean aIsFirst = first.get(graph.relationOf(a.getIndex()));
                if (aIsFirst != first.get(graph.relationOf(b.getIndex()))) {
                    keys.add(new JoinKey(
                            canonical((aIsFirst ? a : b).getIndex()),
                            canonical((aIsFirst ? b : a).getIndex()),
                            a.getType(),
                            Equality.Kind.EQUAL));
                }
            }
        }
        return keys;
    }

    private boolean holdsAny(ImmutableBitSet relations, ImmutableBitSet columns) {
        return columns.anyMatch(column -> relations.get(graph.relationOf(column)));
    }

    /** Equal columns share one number, so that an order on one counts for all. */
    private int canonical(int column) {
        int set = uses.equalSetOf(column);
        return set == ColumnUses.NONE ? column : graph.equalColumns().get(set).nextSetBit(0);
    }
}
