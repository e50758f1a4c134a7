package dev.reckon.engine.rollup.offer;

import dev.reckon.optimizer.interpret.range.Literals;
import dev.reckon.optimizer.interpret.range.ValueTypes;
import dev.reckon.rules.plan.PlanSearch;
import dev.reckon.rules.plan.Plans;
import dev.reckon.stats.value.ValueType;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/**
 * Writes into a query the times that are known only when it runs: the clock's, and the parameters that could be times.
 * Which buckets a query reads depends on them, so the plan is then good for one run.
 */
public final class TimeBinding extends RexShuttle {
    private final RexBuilder rex;
    private final List<? extends @Nullable Object> parameters;
    private final LocalDateTime now;
    private final IdentityHashMap<RelNode, RelNode> done = new IdentityHashMap<>();

    private TimeBinding(RexBuilder rex, List<? extends @Nullable Object> parameters, Instant now) {
        this.rex = rex;
        this.parameters = parameters;
        this.now = LocalDateTime.ofInstant(now.truncatedTo(ChronoUnit.MICROS), ZoneOffset.UTC);
    }

    /** The query with those times as constants, or the very same one if it has none or no aggregate for a rollup to answer. */
    public static RelNode apply(RelNode query, List<? extends @Nullable Object> parameters, Instant now) {
        return PlanSearch.anyNode(query, Aggregate.class::isInstance)
                ? new TimeBinding(query.getCluster().getRexBuilder(), parameters, now).bind(query)
                : query;
    }

    private RelNode bind(RelNode node) {
        RelNode bound = done.get(node);
        if (bound == null) {
            bound = Plans.mapInputs(node, this::bind);
            bound = node instanceof Sort ? bound : bound.accept(this);
            done.put(node, bound);
        }
        return bound;
    }

    @Override
    public RexNode visitSubQuery(RexSubQuery subquery) {
        RexSubQuery visited = (RexSubQuery) super.visitSubQuery(subquery);
        RelNode plan = bind(subquery.rel);
        return plan == subquery.rel ? visited : visited.clone(plan);
    }

    @Override
    public RexNode visitCall(RexCall call) {
        return switch (call.op.getName()) {
            case "LOCALTIMESTAMP", "CURRENT_TIMESTAMP" -> constant(call, now);
            case "CURRENT_DATE" -> constant(call, now.toLocalDate());
            default -> super.visitCall(call);
        };
    }

    @Override
    public RexNode visitDynamicParam(RexDynamicParam mark) {
        boolean couldBeTime =
                SqlTypeUtil.isIntType(mark.getType()) || ValueTypes.isDated(ValueTypes.of(mark.getType()));
        Object value = couldBeTime && mark.getIndex() < parameters.size() ? parameters.get(mark.getIndex()) : null;
        return value == null ? mark : constant(mark, value);
    }

    /** A value in an expression's place and with its type, unless it is not exactly one of that type. */
    private RexNode constant(RexNode expression, Object value) {
        ValueType type = ValueTypes.of(expression.getType());
        return type.fromJava(value)
                .<RexNode>map(exact -> Literals.literal(rex, exact, expression.getType()))
                .map(literal -> literal.getType().equals(expression.getType())
                        ? literal
                        : rex.makeAbstractCast(expression.getType(), literal, false))
                .orElse(expression);
    }
}
