package dev.reckon.optimizer.facts;

import com.google.common.math.LongMath;
import dev.reckon.optimizer.fetch.ProvenValues;
import dev.reckon.optimizer.fetch.QueryStatistics;
import dev.reckon.optimizer.interpret.range.Casts;
import dev.reckon.optimizer.interpret.range.ExpressionBounds;
import dev.reckon.optimizer.interpret.range.FunctionBounds;
import dev.reckon.optimizer.interpret.range.RowBounds;
import dev.reckon.optimizer.interpret.range.ValueSet;
import dev.reckon.optimizer.rel.BucketExchange;
import dev.reckon.optimizer.rel.BucketSort;
import dev.reckon.optimizer.target.Semantics;
import dev.reckon.rules.plan.Plans;
import dev.reckon.rules.plan.Proofs;
import dev.reckon.rules.plan.SharedPlan;
import dev.reckon.stats.TableFacts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AsofJoin;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.Exchange;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rel.core.Window;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * The facts of one query's operators, each derived from those of its inputs when first asked for, and kept by node.
 * They come from the query's own conditions, from types and keys that Calcite trusts, and from exact statistics; never
 * from an estimate. Used by one thread.
 */
public final class Facts {
    private final QueryStatistics statistics;
    private final ExpressionBounds bounds;
    private final IdentityHashMap<RelNode, NodeFacts> known = new IdentityHashMap<>();

    public Facts(QueryStatistics statistics, Semantics semantics, FunctionBounds functions) {
        this.statistics = statistics;
        this.bounds = new ExpressionBounds(semantics, functions);
    }

    /** What is proven of an operator's rows. Of a kind of operator that is not known here, only what its types say. */
    public NodeFacts of(RelNode node) {
        NodeFacts facts = known.get(node);
        if (facts == null) {
            facts = derive(node);
            known.put(node, facts);
        }
        return facts;
    }

    /** Proves things of expressions over an operator's {@link NodeFacts#row row}. */
    public ExpressionBounds bounds() {
        return bounds;
    }

    /** The bounds of the pairs of rows on which a join's condition is tested. */
    public RowBounds pairs(Join join) {
        return of(join.getLeft()).row().beside(of(join.getRight()).row());
    }

    /** A column's facts in words, such as {@code not null, unique, in [1, 25]}; empty if there are none. */
    public String describe(RelNode node, int field) {
        return FactText.of(of(node), field, type(node, field));
    }

    private NodeFacts derive(RelNode node) {
        return switch (node) {
            case TableScan scan -> scan(scan);
            case Filter filter -> filter(filter);
            case Project project -> project(project);
            case Join join when !(join instanceof AsofJoin) -> JoinFacts.of(join, this);
            case Correlate correlate -> JoinFacts.of(correlate, this);
            case Aggregate aggregate -> new AggregateFacts(aggregate, of(aggregate.getInput()), bounds).derive();
            case SetOp setOp -> SetFacts.of(setOp, this);
            case Sort sort -> sort(sort);
            case Values values -> values(values);
            case Window window -> window(window);
            case SharedPlan _, Exchange _, BucketExchange _, BucketSort _ -> of(node.getInput(0));
            default -> byType(node);
        };
    }

    private NodeFacts scan(TableScan scan) {
        TableFacts table = statistics.of(scan).facts();
        if (table.rows().orElse(1) == 0) {
            return NodeFacts.empty(Plans.width(scan));
        }
        return new NodeFacts(
                ProvenValues.of(table, scan.getRowType(), bounds), table.rows().orElse(0), () -> {
                    List<Uniqueness.UniqueKey> keys = new ArrayList<>();
                    for (List<String> key : table.keys().unique()) {
                        List<Integer> fields = key.stream()
                                .map(scan.getRowType().getFieldNames()::indexOf)
                                .toList();
                        if (!fields.contains(-1)) {
                            keys.add(new Uniqueness.UniqueKey(ImmutableBitSet.of(fields), true));
                        }
                    }
                    return new Uniqueness(table.rows().orElse(NodeFacts.UNBOUNDED), keys, List.of());
                });
    }

    private NodeFacts filter(Filter filter) {
        NodeFacts input = of(filter.getInput());
        RowBounds row = input.isEmpty() ? null : bounds.where(filter.getCondition(), input.row());
        if (row == null) {
            return NodeFacts.empty(Plans.width(filter));
        }
        return new NodeFacts(row, 0, () -> {
            Uniqueness uniqueness = input.uniqueness();
            return uniqueness.isUnique(ImmutableBitSet.of(), row) ? uniqueness.limitedTo(1) : uniqueness;
        });
    }

    private NodeFacts project(Project project) {
        NodeFacts input = of(project.getInput());
        List<RexNode> expressions = project.getProjects();
        if (input.isEmpty()) {
            return NodeFacts.empty(expressions.size());
        }
        RowBounds row = new RowBounds(expressions.size(), field -> bounds.of(expressions.get(field), input.row()));
        return new NodeFacts(row, input.minRows(), () -> {
            int[] targets = new int[input.row().width()];
            Arrays.fill(targets, -1);
            for (int field = expressions.size() - 1; field >= 0; field--) {
                if (Casts.stripLossless(expressions.get(field)) instanceof RexInputRef source) {
                    targets[source.getIndex()] = field;
                }
            }
            return input.uniqueness().project(targets, input.row());
        });
    }

    private NodeFacts sort(Sort sort) {
        NodeFacts input = of(sort.getInput());
        long limit = sort.fetch instanceof RexLiteral ? Proofs.rowCount(sort.fetch) : NodeFacts.UNBOUNDED;
        long skipped = sort.offset instanceof RexLiteral ? Proofs.rowCount(sort.offset) : 0;
        if (input.isEmpty() || limit == 0) {
            return NodeFacts.empty(Plans.width(sort));
        }
        boolean allKnown = (sort.fetch == null || sort.fetch instanceof RexLiteral)
                && (sort.offset == null || sort.offset instanceof RexLiteral);
        long minRows = allKnown ? Math.clamp(LongMath.saturatedSubtract(input.minRows(), skipped), 0, limit) : 0;
        return new NodeFacts(input.row(), minRows, () -> input.uniqueness().limitedTo(limit));
    }

    private NodeFacts values(Values values) {
        int rows = values.getTuples().size();
        if (rows == 0) {
            return NodeFacts.empty(Plans.width(values));
        }
        RowBounds row = new RowBounds(Plans.width(values), field -> {
            List<ValueSet> literals = new ArrayList<>(rows);
            for (List<RexLiteral> tuple : values.getTuples()) {
                RexLiteral literal = tuple.get(field);
                literals.add(Casts.coerce(literal.getType(), type(values, field), bounds.of(literal)));
            }
            return bounds.ofType(type(values, field), ValueSet.union(literals));
        });
        return new NodeFacts(row, rows, () -> Uniqueness.ofAtMost(rows));
    }

    private NodeFacts window(Window window) {
        NodeFacts input = of(window.getInput());
        if (input.isEmpty()) {
            return NodeFacts.empty(Plans.width(window));
        }
        RowBounds typed = byType(window).row();
        RowBounds row = new RowBounds(
                typed.width(), field -> field < input.row().width() ? input.column(field) : typed.column(field));
        return new NodeFacts(row, input.minRows(), input::uniqueness);
    }

    NodeFacts byType(RelNode node) {
        RowBounds row = new RowBounds(Plans.width(node), field -> bounds.ofType(type(node, field), ValueSet.ALL));
        return new NodeFacts(row, 0, () -> Uniqueness.ofAtMost(NodeFacts.UNBOUNDED));
    }

    static RelDataType type(RelNode node, int field) {
        return node.getRowType().getFieldList().get(field).getType();
    }
}
