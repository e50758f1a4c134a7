package dev.reckon.rules.subquery;

import dev.reckon.rules.expression.Columns;
import dev.reckon.rules.expression.Effects;
import dev.reckon.rules.expression.JoinKeys;
import dev.reckon.rules.expression.Nulls;
import dev.reckon.rules.plan.Plans;
import dev.reckon.rules.subquery.Lifted.Matches;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * A lifted subquery whose plan holds its outputs and then its keys. All the rows that agree on the keys belong to the
 * same outer rows, and no outer row has rows with different keys. So whatever the subquery does once for each outer row,
 * it can do once for each key.
 *
 * @param match reads the keys and the outer row, and none of the outputs
 */
record Keyed(RelNode plan, int outputCount, List<RexNode> match, Matches matches) {
    /** Keys from the subquery's own equalities where it has nothing else, and otherwise {@link #byDomain}. */
    static Keyed of(Lifted lifted, Outer outer) {
        // Computed here, an output is computed even for rows that no outer row matches.
        if (lifted.isPadded()
                || lifted.outputs().stream().anyMatch(output -> outer.isReadBy(output) || Effects.canFail(output))) {
            return byDomain(lifted, outer);
        }
        List<RexNode> columns = new ArrayList<>(lifted.outputs());
        List<RexNode> match = new ArrayList<>();
        for (RexNode condition : lifted.match()) {
            if (Columns.of(condition).isEmpty()) {
                match.add(condition);
                continue;
            }
            RexNode key = keyOf(condition, outer);
            if (key == null) {
                return byDomain(lifted, outer);
            }
            RexCall equality = (RexCall) condition;
            List<RexNode> operands = new ArrayList<>(equality.operands);
            operands.set(operands.indexOf(key), new RexInputRef(columns.size(), key.getType()));
            columns.add(key);
            match.add(equality.clone(equality.type, operands));
        }
        return new Keyed(Plans.project(lifted.plan(), columns), lifted.outputs().size(), match, lifted.matches());
    }

    /** Runs the subquery for each distinct value of the outer columns that it reads, which become the keys. */
    static Keyed byDomain(Lifted lifted, Outer outer) {
        RelNode domain = outer.domain();
        int keyCount = Plans.width(domain);
        UnaryOperator<RexNode> overJoin =
                expression -> outer.overDomain(Columns.shift(expression, keyCount), domain, 0);
        List<RexNode> on = lifted.match().stream().map(overJoin).toList();
        RelNode joined =
                Plans.join(domain, lifted.plan(), lifted.isPadded() ? JoinRelType.LEFT : JoinRelType.INNER, on);
        joined = Plans.filter(joined, lifted.having().stream().map(overJoin).toList());

        List<RexNode> columns =
                new ArrayList<>(lifted.outputs().stream().map(overJoin).toList());
        List<RexNode> match = new ArrayList<>();
        for (int i = 0; i < keyCount; i++) {
            int key = i;
            RexNode column = Plans.column(domain, key);
            boolean present = !column.getType().isNullable()
                    || (!lifted.isPadded()
                            && on.stream().anyMatch(condition -> Nulls.rejects(condition, read -> read == key)));
            match.add(domain.getCluster()
                    .getRexBuilder()
                    .makeCall(
                            present ? SqlStdOperatorTable.EQUALS : SqlStdOperatorTable.IS_NOT_DISTINCT_FROM,
                            outer.references().get(key),
                            new RexInputRef(columns.size(), column.getType())));
            columns.add(column);
        }
        Matches matches = lifted.isPadded() ? Matches.AT_MOST_ONE : lifted.matches();
        return new Keyed(Plans.project(joined, columns), lifted.outputs().size(), match, matches);
    }

    /** The subquery's own side of an equality with the outer row; null for any other condition. */
    static @Nullable RexNode keyOf(RexNode condition, Outer outer) {
        if (!condition.isA(SqlKind.EQUALS) && !condition.isA(SqlKind.IS_NOT_DISTINCT_FROM)) {
            return null;
        }
        List<RexNode> operands = ((RexCall) condition).operands;
        int side = outer.isReadBy(operands.get(0)) ? 1 : 0;
        RexNode inner = operands.get(side);
        RexNode other = operands.get(1 - side);
        return !outer.isReadBy(inner)
                        && Columns.of(other).isEmpty()
                        && JoinKeys.compareExactly(inner.getType(), other.getType())
                ? inner
                : null;
    }

    ImmutableBitSet keys() {
        return ImmutableBitSet.range(outputCount, Plans.width(plan));
    }

    /** Whether each of these outputs is also a key. */
    boolean determines(ImmutableBitSet outputs) {
        return plan instanceof Project project
                && outputs.allMatch(output ->
                        project.getProjects().lastIndexOf(project.getProjects().get(output)) >= outputCount);
    }

    List<RexNode> keyColumns() {
        return Plans.columns(plan).subList(outputCount, Plans.width(plan));
    }

    List<RexNode> outputs() {
        return Plans.columns(plan).subList(0, outputCount);
    }

    /** The match, for a plan in which the keys start at another position. */
    List<RexNode> matchAt(int firstKey) {
        return match.stream()
                .map(condition -> Columns.shift(condition, firstKey - outputCount))
                .toList();
    }

    Lifted lifted() {
        return new Lifted(plan, match, outputs(), matches);
    }
}
