package dev.reckon.rules;

import com.google.common.collect.Lists;
import dev.reckon.rules.expression.Nulls;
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
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.jspecify.annotations.Nullable;

/**
 * Merges calls of the {@link ByKeyFunction} family that pick the same row into one call over a ROW. The key is then
 * compared once a row, and on tied keys all of the values come from the same row.
 *
 * <pre>
 * Aggregate(max_by(a, k), max_by(b, k), max_by(e, j))
 *   =>  Project(r.a, r.b, e, Aggregate(max_by(ROW(a, b), k) AS r, max_by(e, j) AS e))
 * </pre>
 */
public final class MergeMaxByAndMinBy extends NodeRule<LogicalAggregate> {
    /** What calls must share to be merged. */
    private record Contest(ByKeyFunction.Winner winner, int key, int filter, RelCollation order) {}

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
        Map<Contest, List<AggregateCall>> entrants = new LinkedHashMap<>();
        for (AggregateCall call : aggregate.getAggCallList()) {
            Contest contest = contestOf(call, aggregate.getInput());
            if (contest != null) {
                entrants.computeIfAbsent(contest, unused -> new ArrayList<>()).add(call);
            }
        }
        entrants.values().removeIf(calls -> calls.size() < 2);
        return entrants.isEmpty() ? aggregate : merge(aggregate, entrants);
    }

    private @Nullable Contest contestOf(AggregateCall call, RelNode input) {
        ByKeyFunction.Policy policy = ByKeyFunction.policyOf(call.getAggregation());
        if (policy == null || call.getArgList().size() != 2 || call.distinctKeys != null || call.ignoreNulls()) {
            return null;
        }
        int value = call.getArgList().get(0);
        int key = call.getArgList().get(1);
        // A ROW is never NULL, so a call that skips NULL values needs something else to keep them out.
        if (keepsNulls(call) || value == key || isNotNull.test(input, value)) {
            return new Contest(policy.winner(), key, call.filterArg, call.collation);
        }
        int filter = filterWithoutNulls(call, input);
        return filter < 0 ? null : new Contest(policy.winner(), key, filter, call.collation);
    }

    /** A column that is true of just those of the call's rows that have a value, or -1. */
    private static int filterWithoutNulls(AggregateCall call, RelNode input) {
        if (!(input instanceof Project project
                && project.getProjects().get(call.getArgList().get(0)) instanceof RexInputRef value)) {
            return -1;
        }
        List<RexNode> columns = project.getProjects();
        if (call.hasFilter()) {
            return Nulls.rejects(columns.get(call.filterArg), column -> column == value.getIndex())
                    ? call.filterArg
                    : -1;
        }
        return columns.indexOf(input.getCluster().getRexBuilder().makeCall(SqlStdOperatorTable.IS_NOT_NULL, value));
    }

    private static boolean keepsNulls(AggregateCall call) {
        ByKeyFunction.Policy policy = ByKeyFunction.policyOf(call.getAggregation());
        return policy != null && policy.nullValues() == ByKeyFunction.NullValues.KEPT;
    }

    private RelNode merge(LogicalAggregate aggregate, Map<Contest, List<AggregateCall>> entrants) {
        RexBuilder builder = aggregate.getCluster().getRexBuilder();
        RelNode input = aggregate.getInput();
        List<RexNode> rows = new ArrayList<>();
        for (List<AggregateCall> merged : entrants.values()) {
            rows.add(Plans.row(
                    input,
                    Lists.transform(
                            merged,
                            call -> Plans.column(input, call.getArgList().get(0)))));
        }
        RelNode extended = Plans.extend(input, rows);

        List<Contest> contests = List.copyOf(entrants.keySet());
        Map<Contest, RexNode> winners = new HashMap<>();
        List<AggregateCall> calls = new ArrayList<>();
        List<RexNode> outputs = Plans.columns(aggregate).subList(0, aggregate.getGroupCount());
        for (AggregateCall call : aggregate.getAggCallList()) {
            Contest contest = contestOf(call, input);
            List<AggregateCall> merged = entrants.get(contest);
            if (contest == null || merged == null) {
                outputs.add(add(call, calls, aggregate));
            } else {
                int row = Plans.width(input) + contests.indexOf(contest);
                RexNode winner = winners.computeIfAbsent(
                        contest, unused -> add(callOnRow(contest, merged, row, extended, aggregate), calls, aggregate));
                outputs.add(builder.makeFieldAccess(winner, merged.indexOf(call)));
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

    private static AggregateCall callOnRow(
            Contest contest, List<AggregateCall> merged, int row, RelNode input, Aggregate aggregate) {
        // Some engines take a ROW of NULLs for NULL, which must not be skipped then.
        AggregateCall model = merged.stream()
                .filter(MergeMaxByAndMinBy::keepsNulls)
                .findFirst()
                .orElse(merged.get(0));
        return AggregateCall.create(
                model.getAggregation(),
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
