package dev.reckon.optimizer.order.aggregate;

import dev.reckon.optimizer.graph.DirectedJoin;
import dev.reckon.optimizer.graph.JoinGraph;
import dev.reckon.optimizer.order.aggregate.Measure.Kind;
import dev.reckon.rules.expression.Effects;
import dev.reckon.rules.expression.Nulls;
import dev.reckon.rules.function.ByKeyFunction;
import dev.reckon.rules.function.DeclaredAggregate;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlLibraryOperators;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Takes aggregate calls apart into measures. */
final class Measures {
    private static final Set<SqlAggFunction> IDEMPOTENT = Set.of(
            SqlStdOperatorTable.MIN,
            SqlStdOperatorTable.MAX,
            SqlStdOperatorTable.BIT_AND,
            SqlStdOperatorTable.BIT_OR,
            SqlStdOperatorTable.EVERY,
            SqlStdOperatorTable.SOME,
            SqlLibraryOperators.BOOL_AND,
            SqlLibraryOperators.BOOL_OR);

    private final JoinGraph graph;
    private final List<RexNode> inputs;
    private final ImmutableBitSet paddable;

    /** For calls whose arguments are places in {@code inputs}, which are over the graph's columns. */
    Measures(JoinGraph graph, List<RexNode> inputs) {
        this.graph = graph;
        this.inputs = inputs;
        this.paddable = ImmutableBitSet.union(graph.directedJoins().stream()
                .filter(join -> join.type() == JoinRelType.LEFT)
                .map(DirectedJoin::right)
                .toList());
    }

    /** The measures of a call, or none if it must see every row as it is. */
    List<Measure> of(AggregateCall call) {
        SqlAggFunction function = call.getAggregation();
        if (!call.getCollation().getKeys().isEmpty() || call.distinctKeys != null || !call.rexList.isEmpty()) {
            return List.of();
        }
        if (IDEMPOTENT.contains(function)) {
            return List.of(measure(Kind.IDEMPOTENT, call));
        }
        if (ByKeyFunction.policyOf(function) != null && call.getArgList().size() == 2) {
            return List.of(measure(Kind.BY_KEY, call));
        }
        // A sketch stays above the joins, which would otherwise have to follow it into the in-process engine.
        if (call.isDistinct() || function.getKind() == SqlKind.GROUPING || DeclaredAggregate.ignoresRepeats(function)) {
            return List.of(measure(Kind.WHOLE, call));
        }
        if (function == SqlStdOperatorTable.COUNT) {
            return List.of(measure(Kind.COUNT, call));
        }
        if ((function == SqlStdOperatorTable.SUM || function == SqlStdOperatorTable.SUM0)
                && SqlTypeUtil.isNumeric(call.getType())) {
            return List.of(measure(Kind.SUM, call));
        }
        // Each engine rounds an exact average in its own way.
        if (function == SqlStdOperatorTable.AVG && SqlTypeUtil.isApproximateNumeric(call.getType())) {
            return List.of(measure(Kind.SUM, call), measure(Kind.COUNT, call));
        }
        return List.of();
    }

    private Measure measure(Kind kind, AggregateCall call) {
        List<RexNode> operands = call.getArgList().stream().map(inputs::get).toList();
        RexNode filter = call.hasFilter() ? inputs.get(call.filterArg) : null;
        Measure late = new Measure(kind, call, operands, filter, null);
        ImmutableBitSet relations = graph.relationsOf(late.columns());
        boolean early = kind != Kind.WHOLE
                && !relations.isEmpty()
                && !canFail(operands, filter)
                && (!relations.intersects(paddable) || ignoresPadding(operands));
        return early ? new Measure(kind, call, operands, filter, relations) : late;
    }

    /** Below a join, {@code sum(1 / x)} would meet zeros in rows that the join removes. */
    private static boolean canFail(List<RexNode> operands, @Nullable RexNode filter) {
        return operands.stream().anyMatch(Effects::canFail) || (filter != null && Effects.canFail(filter));
    }

    /** A padded row adds nothing to {@code sum(x)}, but it does add to {@code sum(coalesce(x, 1))}. */
    private static boolean ignoresPadding(List<RexNode> operands) {
        return !operands.isEmpty() && Nulls.isNull(operands.getLast(), _ -> true);
    }
}
