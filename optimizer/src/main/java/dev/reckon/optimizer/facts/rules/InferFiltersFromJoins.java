package dev.reckon.optimizer.facts.rules;

import dev.reckon.optimizer.facts.Facts;
import dev.reckon.optimizer.facts.JoinFacts;
import dev.reckon.optimizer.interpret.range.Casts;
import dev.reckon.optimizer.interpret.range.ColumnComparison;
import dev.reckon.optimizer.interpret.range.NumberLine;
import dev.reckon.optimizer.interpret.range.RowBounds;
import dev.reckon.optimizer.interpret.range.ValueSet;
import dev.reckon.optimizer.interpret.range.ValueTypes;
import dev.reckon.rules.plan.PlanRule;
import dev.reckon.rules.plan.Plans;
import dev.reckon.rules.plan.Proofs;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/**
 * Carries what one side of a comparison can hold to the scan of the other side. It moves sets of values, never the
 * expressions that they came from: so nothing that can fail is copied, and a filter is known again however it is spelled.
 *
 * <pre>
 * Join(Filter(k IN (1, 2), a), b, a.k = b.k)  =>  Join(Filter(k IN (1, 2), a), Filter(k IN (1, 2), b), a.k = b.k)
 * </pre>
 */
final class InferFiltersFromJoins extends PlanRule {
    /** A pass goes up the plan and down again. Three reach far, and end {@code a < b AND b < a}, which never settles. */
    private static final int PASSES = 3;

    private final Facts facts;
    private final ScanFilters scans;
    /** Sub-plans may be shared, and should stay so. */
    private final IdentityHashMap<RelNode, RelNode> done = new IdentityHashMap<>();

    InferFiltersFromJoins(Facts facts, ScanFilters scans) {
        this.facts = facts;
        this.scans = scans;
    }

    @Override
    protected RelNode rewrite(RelNode plan) {
        RelNode result = plan;
        RelNode before = null;
        for (int pass = 0; pass < PASSES && result != before; pass++) {
            before = result;
            result = narrow(result, Map.of());
        }
        return result;
    }

    /** The node, perhaps without rows whose columns lie outside the wanted sets. None of those holds NULL. */
    private RelNode narrow(RelNode node, Map<Integer, ValueSet> wanted) {
        RelNode result = wanted.isEmpty() ? done.get(node) : null;
        if (result == null) {
            result = descend(node, wanted);
            if (wanted.isEmpty()) {
                done.put(node, result);
            }
        }
        return result;
    }

    private RelNode descend(RelNode node, Map<Integer, ValueSet> wanted) {
        return switch (node) {
            case TableScan scan -> scans.narrow(scan, wanted);
            case LogicalFilter filter when filter.getInput() instanceof TableScan -> scans.narrow(filter, wanted);
            case LogicalJoin join -> join(join, wanted);
            case RelNode _ when wanted.isEmpty() -> Plans.mapInputs(node, input -> narrow(input, wanted));
            default -> Plans.mapInputs(node, input -> narrow(input, below(node, input, wanted)));
        };
    }

    private static Map<Integer, ValueSet> below(RelNode node, RelNode input, Map<Integer, ValueSet> wanted) {
        Map<Integer, ValueSet> below = new HashMap<>();
        wanted.forEach((field, values) -> {
            RelDataType type = Plans.column(node, field).getType();
            if (source(node, input, field) instanceof RexInputRef source && Casts.isLossless(source.getType(), type)) {
                ValueSet converted = NumberLine.convert(values, ValueTypes.of(type), ValueTypes.of(source.getType()));
                below.merge(source.getIndex(), converted, ValueSet::intersect);
            }
        });
        return below;
    }

    /** What a field is made of, if dropping rows of the input by that drops only the same rows of the output. */
    private static @Nullable RexNode source(RelNode node, RelNode input, int field) {
        return switch (node) {
            case LogicalProject project
            when !project.containsOver() ->
                Casts.stripLossless(project.getProjects().get(field));
            case LogicalAggregate aggregate
            when aggregate.getGroupSets().size() == 1 && field < aggregate.getGroupCount() ->
                Plans.column(input, aggregate.getGroupSet().nth(field));
            case LogicalSort sort when sort.fetch == null && sort.offset == null -> Plans.column(input, field);
            case LogicalFilter _, SetOp _ -> Plans.column(input, field);
            default -> null;
        };
    }

    private RelNode join(LogicalJoin join, Map<Integer, ValueSet> wanted) {
        JoinRelType type = join.getJoinType();
        int leftWidth = Plans.width(join.getLeft());
        Map<Integer, ValueSet> all = new HashMap<>(wanted);
        // Dropping a row of a padded input would add padded rows; and a mark is not a column of the right input.
        all.keySet()
                .removeIf(field -> field < leftWidth
                        ? type.generatesNullsOnLeft()
                        : type != JoinRelType.INNER && type != JoinRelType.RIGHT);
        addMatches(join, all);
        return Plans.withInputs(
                join, List.of(narrowSide(join.getLeft(), 0, all), narrowSide(join.getRight(), leftWidth, all)));
    }

    /** Of an input whose rows count only if they match, wants only the values that can. */
    private void addMatches(LogicalJoin join, Map<Integer, ValueSet> wanted) {
        JoinRelType type = join.getJoinType();
        boolean filtersLeft = type.canPushLeftFromWithin();
        boolean filtersRight = Proofs.ignoresUnmatchedRight(type);
        RowBounds matched = type == JoinRelType.INNER
                ? facts.of(join).row()
                : JoinFacts.matching(join, facts).matched();
        if (matched == null) {
            return;
        }
        IntFunction<ValueSet> useful =
                field -> matched.column(field).intersect(wanted.getOrDefault(field, ValueSet.ALL));
        for (ColumnComparison comparison : facts.bounds().comparisons(join.getCondition())) {
            if (comparison.kind() == SqlKind.IS_NOT_DISTINCT_FROM || !comparison.spans(Plans.width(join.getLeft()))) {
                continue;
            }
            int left = comparison.left().getIndex();
            int right = comparison.right().getIndex();
            if (filtersLeft) {
                wanted.put(left, useful.apply(left).intersect(comparison.leftMatching(useful.apply(right))));
            }
            if (filtersRight) {
                wanted.put(right, useful.apply(right).intersect(comparison.rightMatching(useful.apply(left))));
            }
        }
    }

    private RelNode narrowSide(RelNode input, int offset, Map<Integer, ValueSet> wanted) {
        Map<Integer, ValueSet> own = new HashMap<>();
        RowBounds row = facts.of(input).row();
        wanted.forEach((field, values) -> {
            int column = field - offset;
            if (column >= 0
                    && column < row.width()
                    && !values.containsAll(row.column(column).withNull(false))) {
                own.put(column, values);
            }
        });
        return narrow(input, own);
    }
}
