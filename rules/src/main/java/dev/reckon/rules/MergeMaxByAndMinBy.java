package dev.reckon.rules;

import com.google.common.collect.Lists;
import dev.reckon.rules.function.ByKeyFunction;
import dev.reckon.rules.plan.NodeRule;
import dev.reckon.rules.plan.Plans;
import dev.reckon.rules.plan.Proofs;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import org.apache.calcite.rel.RelCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlAggFunction;
import org.jspecify.annotations.Nullable;

/**
 * Merges calls of one {@link ByKeyFunction} that share their key, filter and ordering into one call over a ROW. The key
 * is then compared once a row, and on tied keys all of the values come from the same row.
 *
 * <pre>
 * Aggregate(max_by(a, k), max_by(b, k), max_by(e, j))
 *   =>  Project(r.a, r.b, e, Aggregate(max_by(ROW(a, b), k) AS r, max_by(e, j) AS e))
 * </pre>
 */
public final class MergeMaxByAndMinBy extends NodeRule<LogicalAggregate> {
    /** What calls must share to be merged. */
    private record Contest(SqlAggFunction function, int key, int filter, RelCollation order) {}

    private final BiPredicate<RelNode, Integer> isNotNull;

    /** A rule that knows a column is never NULL from its type, or from a condition on it. */
    public MergeMaxByAndMinBy() {
        this(Proofs::isNotNull);
    }

    /** A rule with another way to prove that a node's column is never NULL. */
    public MergeMaxByAndMinBy(BiPredicate<RelNode, Integer> isNotNull) {
        super(LogicalAggregate.class);
        this.isNotNull = isNotNull;
    }

    @Override
    protected RelNode rewrite(LogicalAggregate aggregate) {
        Map<Contest, List<Integer>> values = new LinkedHashMap<>();
        for (AggregateCall call : aggregate.getAggCallList()) {
            Contest contest = contestOf(call, aggregate.getInput());
            if (contest != null) {
                values.computeIfAbsent(contest, unused -> new ArrayList<>())
                        .add(call.getArgList().get(0));
            }
        }
        values.values().removeIf(columns -> columns.size() < 2);
        return values.isEmpty() ? aggregate : merge(aggregate, values);
    }

    private @Nullable Contest contestOf(AggregateCall call, RelNode input) {
        ByKeyFunction.Policy policy = ByKeyFunction.policyOf(call.getAggregation());
        if (policy == null || call.getArgList().size() != 2 || call.distinctKeys != null || call.ignoreNulls()) {
            return null;
        }
        // A ROW is never NULL, so a function that skips NULL values would stop skipping them.
        if (policy.nullValues() == ByKeyFunction.NullValues.SKIPPED
                && !isNotNull.test(input, call.getArgList().get(0))) {
            return null;
        }
        return new Contest(call.getAggregation(), call.getArgList().get(1), call.filterArg, call.collation);
    }

    private RelNode merge(LogicalAggregate aggregate, Map<Contest, List<Integer>> values) {
        RexBuilder builder = aggregate.getCluster().getRexBuilder();
        RelNode input = aggregate.getInput();
        List<RexNode> rows = new ArrayList<>();
        for (List<Integer> columns : values.values()) {
            rows.add(Plans.row(input, Lists.transform(columns, column -> Plans.column(input, column))));
        }
        RelNode extended = Plans.extend(input, rows);

        List<Contest> contests = List.copyOf(values.keySet());
        Map<Contest, RexNode> winners = new HashMap<>();
        List<AggregateCall> calls = new ArrayList<>();
        List<RexNode> outputs = Plans.columns(aggregate).subList(0, aggregate.getGroupCount());
        for (AggregateCall call : aggregate.getAggCallList()) {
            Contest contest = contestOf(call, input);
            List<Integer> merged = values.get(contest);
            if (contest == null || merged == null) {
                outputs.add(add(call, calls, aggregate));
            } else {
                int row = Plans.width(input) + contests.indexOf(contest);
                RexNode winner = winners.computeIfAbsent(
                        contest, unused -> add(callOnRow(contest, row, extended, aggregate), calls, aggregate));
                outputs.add(builder.makeFieldAccess(
                        winner, merged.indexOf(call.getArgList().get(0))));
            }
        }
        RelNode result = aggregate.copy(
                aggregate.getTraitSet(), extended, aggregate.getGroupSet(), aggregate.getGroupSets(), calls);
        return Plans.projectAs(result, outputs, aggregate.getRowType());
    }

    /** Appends a call, and gives its output column. */
    private static RexNode add(AggregateCall call, List<AggregateCall> calls, Aggregate aggregate) {
        calls.add(call);
        return new RexInputRef(aggregate.getGroupCount() + calls.size() - 1, call.type);
    }

    private static AggregateCall callOnRow(Contest contest, int row, RelNode input, Aggregate aggregate) {
        return AggregateCall.create(
                contest.function,
                false,
                false,
                false,
                List.of(),
                List.of(row, contest.key),
                contest.filter,
                null,
                contest.order,
                aggregate.hasEmptyGroup(),
                input,
                null,
                null);
    }
}
