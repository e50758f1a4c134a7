package dev.reckon.engine.backend.sql;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import dev.reckon.optimizer.rel.Equality;
import dev.reckon.optimizer.rel.JoinMethod;
import dev.reckon.optimizer.rel.PhysicalJoin;
import dev.reckon.rules.expression.Columns;
import dev.reckon.rules.expression.Conjuncts;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AsofJoin;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Writes joins in the plan's own shape, with the input that builds on the right. */
final class Joins {
    private final Operators operators;
    private final Expressions expressions;
    private final Scopes scopes;
    private final Dialect dialect;

    Joins(Operators operators, Expressions expressions, Scopes scopes, Dialect dialect) {
        this.operators = operators;
        this.expressions = expressions;
        this.scopes = scopes;
        this.dialect = dialect;
    }

    Select write(Join join) {
        JoinRelType type = join.getJoinType();
        if (!type.projectsRight() && !hasKeywords(join)) {
            Select left = operators.open(join.getLeft());
            return test(left, type, join.getRight(), join.getCondition(), join.getVariablesSet());
        }
        if (method(join) == JoinMethod.LOOKUP && type.projectsRight()) {
            return lookup(join);
        }
        if (type == JoinRelType.FULL && dialect.needsKeyInFullJoin() && !hasKey(join)) {
            return fullJoinOnConstant(join);
        }
        Select left = operators.fromOnly(join.getLeft());
        Select right = rightInput(join);
        List<String> row = concat(left.columns(), right.columns());
        List<String> conjuncts = expressions.correlated(join.getVariablesSet(), row, () -> conditionOf(join, row));
        if (join instanceof AsofJoin asof) {
            conjuncts.add(expressions.write(asof.getMatchCondition(), row));
        }
        if (type == JoinRelType.INNER && conjuncts.isEmpty()) {
            return Select.join(left, "CROSS JOIN", right, "", row);
        }
        String on = conjuncts.isEmpty() ? "TRUE" : String.join(" AND ", conjuncts);
        if (type.projectsRight()) {
            return Select.join(left, keywords(type), right, on, row);
        }
        boolean swapped = method(join) == JoinMethod.HASH_BUILD_LEFT;
        String keywords = String.valueOf(dialect.semiJoin(type, swapped));
        return Select.join(swapped ? right : left, keywords, swapped ? left : right, on, left.columns());
    }

    /** Only bare columns count, as the engine may fold an expression to a constant. */
    private static boolean hasKey(Join join) {
        int leftWidth = join.getLeft().getRowType().getFieldCount();
        return Conjuncts.of(join.getCondition()).stream()
                .flatMap(conjunct -> keys(List.of(conjunct), Equality.Kind.EQUAL, leftWidth).stream())
                .anyMatch(key -> RexUtil.removeCast(key.left()) instanceof RexInputRef
                        && RexUtil.removeCast(key.right()) instanceof RexInputRef);
    }

    /** Each side gets a column that is the same in every row, to be the key. */
    private Select fullJoinOnConstant(Join join) {
        Select left = withConstant(join.getLeft());
        Select right = withConstant(join.getRight());
        List<String> row = concat(
                left.columns().subList(1, left.columns().size()),
                right.columns().subList(1, right.columns().size()));
        List<String> conjuncts = expressions.correlated(join.getVariablesSet(), row, () -> conditionOf(join, row));
        conjuncts.addFirst(left.columns().getFirst() + " = " + right.columns().getFirst());
        return Select.join(left, keywords(JoinRelType.FULL), right, String.join(" AND ", conjuncts), row);
    }

    /** The OFFSET keeps the engine from seeing that the key is a constant. */
    private Select withConstant(RelNode input) {
        Select select = operators.open(input);
        select.compute(concat(List.of("0"), select.columns()));
        select.limit("OFFSET 0");
        return scopes.around(
                select,
                input.getCluster()
                        .getTypeFactory()
                        .builder()
                        .add("constant", SqlTypeName.INTEGER)
                        .addAll(input.getRowType().getFieldList())
                        .build());
    }

    private Select rightInput(Join join) {
        String hint = join instanceof PhysicalJoin physical ? dialect.hint(physical) : null;
        if (hint == null) {
            return operators.fromOnly(join.getRight());
        }
        Select select = operators.write(join.getRight());
        select.hint(hint);
        return scopes.around(select, join.getRight().getRowType());
    }

    private List<String> conditionOf(Join join, List<String> row) {
        List<String> written = new ArrayList<>();
        for (RexNode conjunct : Conjuncts.of(join.getCondition())) {
            if (join instanceof PhysicalJoin && conjunct.isA(SqlKind.OR)) {
                written.add(dialect.plannedOr(expressions.write(conjunct, row)));
            } else {
                written.addAll(expressions.conjunctsOf(join, conjunct, row));
            }
        }
        return written;
    }

    /** The OFFSET keeps the engine from merging the subquery into a join of its own choice. */
    private Select lookup(Join join) {
        Select left = operators.fromOnly(join.getLeft());
        Select matches = operators.open(join.getRight());
        matches.where(expressions.conjuncts(join.getCondition(), concat(left.columns(), matches.columns())));
        matches.limit("OFFSET 0");
        return lateral(
                left, join.getJoinType(), scopes.around(matches, join.getRight().getRowType()));
    }

    private static Select lateral(Select left, JoinRelType type, Select right) {
        return Select.join(left, keywords(type) + " LATERAL", right, "TRUE", concat(left.columns(), right.columns()));
    }

    private static @Nullable JoinMethod method(Join join) {
        return join instanceof PhysicalJoin physical ? physical.method() : null;
    }

    Select write(Correlate correlate) {
        JoinRelType type = correlate.getJoinType();
        RelNode inner = correlate.getRight();
        Select left = operators.fromOnly(correlate.getLeft());
        return expressions.correlated(Set.of(correlate.getCorrelationId()), left.columns(), () -> {
            if (!type.projectsRight()) {
                return test(left, type, inner, correlate.getCondition(), Set.of());
            }
            return lateral(left, type, scopes.around(operators.write(inner), inner.getRowType()));
        });
    }

    /**
     * A condition that ignores an input is left to EXISTS, since DuckDB can then repeat the rows of a SEMI JOIN. So is a
     * join in a correlated subquery, where it refuses the keywords.
     */
    private boolean hasKeywords(Join join) {
        RexNode condition = join.getCondition();
        int leftWidth = join.getLeft().getRowType().getFieldCount();
        ImmutableBitSet read = Columns.of(condition);
        return join.getJoinType() != JoinRelType.LEFT_MARK
                && dialect.semiJoin(join.getJoinType(), false) != null
                && read.length() > leftWidth
                && read.nextSetBit(0) < leftWidth
                && !isNotIn(join.getJoinType(), condition, leftWidth)
                && !expressions.isInCorrelation()
                && !RexUtil.containsCorrelation(condition)
                && RexUtil.SubQueryFinder.find(condition) == null;
    }

    /** Whether a NULL matches anything in each key of an anti join. Engines hash that only when it says NOT IN. */
    private static boolean isNotIn(JoinRelType type, RexNode condition, int leftWidth) {
        return type == JoinRelType.ANTI
                && !keys(Conjuncts.of(condition), Equality.Kind.NOT_FALSE, leftWidth)
                        .isEmpty();
    }

    /** The conjuncts as equalities, or none unless all are of one kind. */
    private static List<Equality> keys(List<RexNode> conjuncts, Equality.Kind kind, int leftWidth) {
        List<Equality> keys = new ArrayList<>();
        for (RexNode conjunct : conjuncts) {
            Equality key = Equality.of(conjunct, leftWidth);
            if (key == null || key.kind() != kind) {
                return List.of();
            }
            keys.add(key);
        }
        return keys;
    }

    private static String keywords(JoinRelType type) {
        return switch (type) {
            case INNER -> "JOIN";
            case LEFT_ASOF -> "ASOF LEFT JOIN";
            default -> type + " JOIN";
        };
    }

    /** A semi, anti or mark join as a subquery. */
    private Select test(Select left, JoinRelType type, RelNode input, RexNode condition, Set<CorrelationId> variables) {
        Select right = operators.open(input);
        boolean readsOuterRow = expressions.isInCorrelation()
                && !RelOptUtil.getVariablesUsed(input).isEmpty();
        int leftWidth = left.columns().size();
        List<String> row = concat(left.columns(), right.columns());
        return expressions.correlated(variables, row, () -> {
            if (type == JoinRelType.LEFT_MARK) {
                left.compute(concat(left.columns(), List.of(mark(left, right, condition, readsOuterRow))));
            } else if (isNotIn(type, condition, leftWidth)) {
                List<Equality> keys = keys(Conjuncts.of(condition), Equality.Kind.NOT_FALSE, leftWidth);
                left.where(List.of("NOT " + in(left, right, keys, readsOuterRow)));
            } else {
                right.where(expressions.conjuncts(condition, row));
                left.where(List.of((type == JoinRelType.ANTI ? "NOT " : "") + exists(right)));
            }
            return left;
        });
    }

    /** The mark is the three-valued OR of the condition over the right rows, which is what IN computes. */
    private String mark(Select left, Select right, RexNode condition, boolean readsOuterRow) {
        List<String> row = concat(left.columns(), right.columns());
        List<RexNode> maybeUnknown = new ArrayList<>();
        boolean correlated = readsOuterRow;
        for (RexNode conjunct : Conjuncts.of(condition)) {
            if (conjunct.getType().isNullable()) {
                maybeUnknown.add(conjunct);
            } else {
                correlated = true;
                right.where(expressions.conjuncts(conjunct, row));
            }
        }
        if (maybeUnknown.isEmpty()) {
            return "(" + exists(right) + ")";
        }
        List<Equality> keys =
                keys(maybeUnknown, Equality.Kind.EQUAL, left.columns().size());
        if (keys.isEmpty()) {
            return in(
                    List.of("TRUE"),
                    right,
                    List.of(String.join(" AND ", expressions.writeAll(maybeUnknown, row))),
                    true);
        }
        return in(left, right, keys, correlated);
    }

    private String in(Select left, Select right, List<Equality> keys, boolean correlated) {
        return in(
                expressions.writeAll(Lists.transform(keys, Equality::left), left.columns()),
                right,
                expressions.writeAll(Lists.transform(keys, Equality::right), right.columns()),
                correlated);
    }

    private String in(List<String> operands, Select right, List<String> columns, boolean correlated) {
        right.compute(columns);
        return dialect.in(operands, "(" + Layout.onOneLine(right.named(List.of())) + ")", correlated);
    }

    private static String exists(Select right) {
        right.choose(List.of());
        return "EXISTS (" + Layout.onOneLine(right.named(List.of())) + ")";
    }

    private static List<String> concat(List<String> left, List<String> right) {
        return ImmutableList.<String>builderWithExpectedSize(left.size() + right.size())
                .addAll(left)
                .addAll(right)
                .build();
    }
}
