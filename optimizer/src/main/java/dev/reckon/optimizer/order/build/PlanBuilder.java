package dev.reckon.optimizer.order.build;

import static java.util.Objects.requireNonNull;

import dev.reckon.optimizer.estimate.RowEstimate;
import dev.reckon.optimizer.graph.ColumnUses;
import dev.reckon.optimizer.graph.DirectedJoin;
import dev.reckon.optimizer.graph.JoinGraph;
import dev.reckon.optimizer.graph.JoinPredicate;
import dev.reckon.optimizer.order.aggregate.SplitAggregate;
import dev.reckon.optimizer.order.search.Region;
import dev.reckon.optimizer.order.search.Subplan;
import dev.reckon.optimizer.rel.JoinMethod;
import dev.reckon.optimizer.rel.PhysicalJoin;
import dev.reckon.rules.expression.Columns;
import dev.reckon.rules.expression.Conjuncts;
import dev.reckon.rules.plan.Plans;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Builds one region's winning plan, with each condition at the first node that has its columns. */
public final class PlanBuilder {
    private final Region region;
    private final JoinGraph graph;
    private final RexBuilder rex;
    private final List<JoinPredicate> waiting;
    private final @Nullable AggregateStages stages;

    /** A builder for one plan. */
    public PlanBuilder(Region region) {
        this.region = region;
        this.graph = region.graph();
        this.rex = graph.relations().getFirst().rel().getCluster().getRexBuilder();
        this.waiting = new ArrayList<>(graph.predicates());
        this.stages = region.aggregate() == null
                ? null
                : new AggregateStages(region.aggregate(), graph.columns().size());
    }

    /** The joins, under a projection that gives the graph's outputs in this row type. */
    public RelNode joins(Subplan plan, RelDataType rowType) {
        Frame frame = build(plan);
        List<RexNode> outputs = frame.readAll(graph.outputs());
        return outputs.equals(Plans.columns(frame.rel()))
                        && rowType.equals(frame.rel().getRowType())
                ? frame.rel()
                : Plans.projectAs(frame.rel(), outputs, rowType);
    }

    /** The joins with their early aggregates, under what remains of the region's aggregate. */
    public RelNode aggregated(Subplan plan) {
        RelNode projected = requireNonNull(stages).finish(build(plan));
        SplitAggregate split = requireNonNull(region.aggregate());
        List<RexNode> keys = split.groupKeys();
        // The groups are those of the joins as written, which are known better than those of the rows that are left.
        if (Aggregate.isSimple(split.original())
                && !keys.isEmpty()
                && keys.stream().allMatch(RexInputRef.class::isInstance)) {
            region.estimator().pin(projected.getInput(0), region.estimates().groups(graph.all(), Columns.of(keys)));
        }
        return projected;
    }

    private Frame build(Subplan plan) {
        Frame frame = switch (plan) {
            case Subplan.Leaf leaf -> leaf(leaf.relation());
            case Subplan.Join join -> join(join);
            case Subplan.Group group -> group(group);
        };
        if (frame.rel() != relationOf(plan)) {
            pin(frame.rel(), plan);
        }
        return frame;
    }

    private @Nullable RelNode relationOf(Subplan plan) {
        return plan instanceof Subplan.Leaf leaf
                ? graph.relations().get(leaf.relation()).rel()
                : null;
    }

    private void pin(RelNode rel, Subplan plan) {
        RowEstimate whole = plan.subset().estimate();
        // A count of groups is an estimate, even of rows whose own number is a fact.
        boolean guessed = plan.rows() < whole.rows() && whole.source() == RowEstimate.Source.FACT;
        region.estimator()
                .pin(rel, new RowEstimate(plan.rows(), guessed ? RowEstimate.Source.FORMULA : whole.source()));
    }

    private Frame leaf(int relation) {
        Frame frame = new Frame(
                graph.relations().get(relation).rel(),
                IntList.of(graph.columnsOf(relation).toArray()));
        List<RexNode> conjuncts = takePredicates(ImmutableBitSet.of(relation));
        // From here on, any column of a set of equal ones can stand for all.
        Int2IntMap first = representatives(frame);
        for (int column : frame.columns()) {
            int representative = first.getOrDefault(region.uses().equalSetOf(column), column);
            if (representative != column) {
                conjuncts.add(equal(representative, column));
            }
        }
        return filter(frame, conjuncts);
    }

    private Frame join(Subplan.Join plan) {
        DirectedJoin directed = plan.link().directed();
        JoinRelType type = plan.link().type();
        boolean swapped = plan.buildsLeft() && type.projectsRight();
        Frame left = input(swapped ? plan.right() : plan.left());
        Frame right = input(swapped ? plan.left() : plan.right());

        List<RexNode> filters = takePredicates(plan.subset().relations());
        List<RexNode> conjuncts = directed == null ? equalities(left, right) : List.of(directed.condition());
        if (directed == null) {
            conjuncts.addAll(filters);
            filters.clear();
        }
        RexNode condition = Frame.read(Conjuncts.and(rex, conjuncts), List.of(left, right));
        RelNode join = new PhysicalJoin(left.rel(), right.rel(), condition, swapped ? type.swap() : type, method(plan));

        IntList added = type.projectsRight() ? right.columns() : IntList.of();
        if (directed != null && type == JoinRelType.LEFT_MARK) {
            added = IntList.of(directed.mark());
        }
        return filter(new Frame(join, left.columnsThen(added)), filters);
    }

    private static JoinMethod method(Subplan.Join plan) {
        if (!plan.link().keyed()) {
            return JoinMethod.NESTED_LOOP;
        }
        return plan.buildsLeft() && !plan.link().type().projectsRight() ? JoinMethod.HASH_BUILD_LEFT : JoinMethod.HASH;
    }

    private Frame group(Subplan.Group plan) {
        ImmutableBitSet relations = plan.subset().relations();
        Frame input = build(plan.input());
        ImmutableBitSet keys =
                neededAbove(relations, input, requireNonNull(region.aggregate()).keysOf(relations));
        return requireNonNull(stages).group(input, keys, relations);
    }

    /** A sub-plan without the columns that nothing above it reads. */
    private Frame input(Subplan plan) {
        Frame frame = build(plan);
        if (!(plan instanceof Subplan.Join)) {
            return frame;
        }
        ImmutableBitSet needed = neededAbove(plan.subset().relations(), frame, region.outputColumns());
        IntList kept = new IntArrayList();
        List<RexNode> fields = new ArrayList<>();

        for (int field = 0; field < frame.columns().size(); field++) {
            int column = frame.columns().getInt(field);
            if (column >= graph.columns().size() || needed.get(column)) {
                kept.add(column);
                fields.add(RexInputRef.of(field, frame.rel().getRowType()));
            }
        }
        if (kept.isEmpty() || kept.size() == frame.columns().size()) {
            return frame;
        }
        RelNode narrowed = Plans.project(frame.rel(), fields);
        pin(narrowed, plan);
        return new Frame(narrowed, kept);
    }

    private ImmutableBitSet neededAbove(ImmutableBitSet relations, Frame frame, ImmutableBitSet wanted) {
        return region.uses()
                .neededAbove(relations, frame.columnsBelow(graph.columns().size()), wanted);
    }

    /** One equality for each set of equal columns that both sides have. */
    private List<RexNode> equalities(Frame left, Frame right) {
        Int2IntMap ofLeft = representatives(left);
        List<RexNode> equalities = new ArrayList<>();
        for (int column : right.columnsBelow(graph.columns().size())) {
            int set = region.uses().equalSetOf(column);
            if (ofLeft.containsKey(set)) {
                equalities.add(equal(ofLeft.remove(set), column));
            }
        }
        return equalities;
    }

    /** A frame's first column in each set of equal ones. */
    private Int2IntMap representatives(Frame frame) {
        Int2IntMap first = new Int2IntOpenHashMap();
        for (int column : frame.columns()) {
            if (column < graph.columns().size() && region.uses().equalSetOf(column) != ColumnUses.NONE) {
                first.putIfAbsent(region.uses().equalSetOf(column), column);
            }
        }
        return first;
    }

    private RexNode equal(int a, int b) {
        return rex.makeCall(
                SqlStdOperatorTable.EQUALS, new RexInputRef(a, graph.typeOf(a)), new RexInputRef(b, graph.typeOf(b)));
    }

    private List<RexNode> takePredicates(ImmutableBitSet relations) {
        List<RexNode> conditions = new ArrayList<>();
        waiting.removeIf(
                predicate -> relations.contains(predicate.relations()) && conditions.add(predicate.condition()));
        return conditions;
    }

    private static Frame filter(Frame frame, List<RexNode> conjuncts) {
        return new Frame(Plans.filter(frame.rel(), frame.readAll(conjuncts)), frame.columns());
    }
}
