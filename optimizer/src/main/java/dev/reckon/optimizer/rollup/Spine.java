package dev.reckon.optimizer.rollup;

import dev.reckon.rules.expression.Columns;
import dev.reckon.rules.expression.Conjuncts;
import dev.reckon.rules.expression.Effects;
import dev.reckon.rules.plan.Plans;
import dev.reckon.rules.plan.SharedPlan;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalTableScan;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * The way from a scan up to an aggregate, through filters, projections and joins that never pad the scan's side. On such
 * a way, one row may stand for several equal ones.
 *
 * <p>Its expressions have the projections inlined. They number the scan's columns first, and then those that each join
 * adds, as if the scan were always on the left.
 */
final class Spine {
    /** A join with another input, or a filter above one. */
    private record Step(RexNode condition, @Nullable Attached join) {}

    private record Attached(Join original, JoinRelType type, RelNode other) {}

    /** A node, and which of its inputs the way goes through. */
    record Turn(RelNode node, int input) {}

    private final TableScan source;
    private final List<RexNode> sourceConditions = new ArrayList<>();
    private final List<Step> steps = new ArrayList<>();
    private List<RexNode> outputs;
    private int width;
    private int firstUnused;

    /**
     * Follows a way that {@link #waysDown} found.
     *
     * @throws Misfit if one of its expressions cannot be moved
     */
    Spine(List<Turn> way) {
        this.source = (TableScan) way.getFirst().node();
        this.outputs = Plans.columns(source);
        this.width = outputs.size();
        this.firstUnused = width;
        for (Turn turn : way) {
            switch (turn.node()) {
                case Project project -> outputs = inline(project.getProjects(), outputs);
                case Filter filter -> filter(inline(filter.getCondition(), outputs));
                case Join join -> join(join, turn.input());
                default -> {}
            }
        }
    }

    /** Each way from an aggregate's input down to a chosen scan, the scan first. */
    static List<List<Turn>> waysDown(RelNode input, Predicate<TableScan> chosen) {
        List<List<Turn>> ways = new ArrayList<>();
        descend(input, new ArrayDeque<>(), chosen, ways);
        return ways;
    }

    private static void descend(RelNode node, Deque<Turn> way, Predicate<TableScan> chosen, List<List<Turn>> ways) {
        if (node instanceof LogicalTableScan scan && chosen.test(scan)) {
            way.push(new Turn(scan, 0));
            ways.add(List.copyOf(way));
            way.pop();
        }
        for (int input = 0; input < node.getInputs().size(); input++) {
            if (keepsWeights(node, input)) {
                way.push(new Turn(node, input));
                descend(node.getInput(input), way, chosen, ways);
                way.pop();
            }
        }
    }

    private static boolean keepsWeights(RelNode node, int input) {
        if (node instanceof LogicalJoin join) {
            return switch (join.getJoinType()) {
                case INNER -> true;
                case LEFT, SEMI, ANTI, LEFT_MARK -> input == 0;
                case RIGHT -> input == 1;
                default -> false;
            };
        }
        return node instanceof Project || node instanceof Filter || node instanceof SharedPlan;
    }

    TableScan source() {
        return source;
    }

    /** The conjuncts that the source's rows meet before any join. */
    List<RexNode> sourceConditions() {
        return sourceConditions;
    }

    boolean hasJoins() {
        return !steps.isEmpty();
    }

    /** The aggregate's input row. */
    List<RexNode> outputs() {
        return outputs;
    }

    boolean isOfSource(RexInputRef column) {
        return column.getIndex() < Plans.width(source);
    }

    /** No expression here reads a column from this one on. */
    int firstUnused() {
        return firstUnused;
    }

    /** Rewrites the conditions of the joins, and of the filters above them. */
    void mapJoinConditions(UnaryOperator<RexNode> rewrite) {
        steps.replaceAll(step -> new Step(rewrite.apply(step.condition), step.join));
    }

    /** The joins and their filters over other rows in the source's place, and over rewritten other inputs. */
    RelNode joinedTo(RelNode rows, UnaryOperator<RexNode> renumber, UnaryOperator<RelNode> others) {
        RelNode top = rows;
        for (Step step : steps) {
            RexNode condition = renumber.apply(step.condition);
            top = step.join == null
                    ? Plans.filter(top, List.of(condition))
                    : Plans.rejoin(step.join.original, top, others.apply(step.join.other), step.join.type, condition);
        }
        return top;
    }

    private void filter(RexNode condition) {
        if (steps.isEmpty()) {
            sourceConditions.addAll(Conjuncts.of(condition));
        } else {
            steps.add(new Step(condition, null));
        }
    }

    private void join(Join join, int side) {
        RelNode other = join.getInput(1 - side);
        JoinRelType type = join.getJoinType() == JoinRelType.RIGHT ? JoinRelType.LEFT : join.getJoinType();
        RexNode condition = inline(join.getCondition(), beside(Plans.columns(other), side));
        steps.add(new Step(condition, new Attached(join, type, other)));
        firstUnused = Math.max(firstUnused, width + Plans.width(other) + 1);

        List<RexNode> all = Plans.columns(join);
        List<RexNode> added = side == 0 ? all.subList(outputs.size(), all.size()) : all.subList(0, Plans.width(other));
        outputs = beside(added, side);
        width += added.size();
    }

    /** The outputs so far on their side of a join, and new columns of these types on the other. */
    private List<RexNode> beside(List<RexNode> others, int side) {
        List<RexNode> row = new ArrayList<>();
        others.forEach(other -> row.add(new RexInputRef(width + row.size(), other.getType())));
        row.addAll(side == 0 ? 0 : row.size(), outputs);
        return row;
    }

    private static List<RexNode> inline(List<RexNode> expressions, List<RexNode> definitions) {
        return expressions.stream().map(each -> inline(each, definitions)).toList();
    }

    private static RexNode inline(RexNode expression, List<RexNode> definitions) {
        if (!Effects.isMovable(expression)) {
            throw new Misfit("a window, a subquery or a random value needs its single rows");
        }
        RexNode inlined = Columns.replace(expression, column -> definitions.get(column.getIndex()));
        if (!(expression instanceof RexInputRef) && !Columns.staysSmall(expression, inlined)) {
            throw new Misfit("the query's expressions are nested too deeply");
        }
        return inlined;
    }
}
