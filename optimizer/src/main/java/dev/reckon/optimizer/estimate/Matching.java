package dev.reckon.optimizer.estimate;

import com.google.common.base.Suppliers;
import dev.reckon.optimizer.interpret.range.Casts;
import dev.reckon.rules.expression.Columns;
import dev.reckon.rules.expression.Conjuncts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** How the rows of a join's two sides meet: the share of pairs that match, and of each side's rows that find one. */
final class Matching {
    /** Distinct counts are a few percent off, so a formula cannot tell that every row is matched. */
    private static final double LEAST_UNMATCHED = 0.03;

    private final Scope scope;
    private final Operands left;
    private final Operands right;
    /** The chance that a pair agrees on all the keys. */
    private final Supplier<Double> equalKeys = Suppliers.memoize(this::chanceOfEqualKeys);
    /** The chance that such a pair meets the other conditions on both sides. */
    private final Supplier<Double> residual;

    private final List<RexNode> equalities = new ArrayList<>();
    private final Map<Integer, ColumnEstimate> inMatchedRows = new HashMap<>();

    /** A side with its operands of the equalities, and the conditions on it alone. */
    private record Operands(JoinSide side, List<RexNode> keys, List<RexNode> filters) {
        boolean gives(RexNode expression) {
            ImmutableBitSet read = Columns.of(expression);
            return !read.isEmpty() && read.toList().stream().allMatch(side::holds);
        }
    }

    Matching(RexNode condition, Scope scope, JoinSide leftSide, JoinSide rightSide) {
        this.scope = scope;
        left = new Operands(leftSide, new ArrayList<>(), new ArrayList<>());
        right = new Operands(rightSide, new ArrayList<>(), new ArrayList<>());
        List<RexNode> others = new ArrayList<>();
        for (RexNode conjunct : Conjuncts.of(condition)) {
            RexCall equality = asEquality(conjunct);
            if (equality != null && addKey(equality.getOperands())) {
                equalities.add(equality);
            } else {
                (left.gives(conjunct) ? left.filters() : right.gives(conjunct) ? right.filters() : others)
                        .add(conjunct);
            }
        }
        residual = Suppliers.memoize(() -> passing(others));
    }

    /** The share of a side's rows that an anti join keeps. */
    static double unmatched(double matched) {
        return Math.max(LEAST_UNMATCHED, 1 - matched);
    }

    /** The share of all pairs that match. */
    double pairs() {
        return equalKeys.get() * residual.get() * passing(left.filters()) * passing(right.filters());
    }

    double matchedLeft() {
        return matched(left, right);
    }

    double matchedRight() {
        return matched(right, left);
    }

    /** The rows of a join that keeps or drops left rows, for each left row. */
    double rowsPerLeftRow(JoinRelType type) {
        return switch (type) {
            case INNER, RIGHT -> pairs() * right.side().rows();
            case LEFT, FULL -> Math.max(1, pairs() * right.side().rows() + 1 - matchedLeft());
            case SEMI, ASOF -> matchedLeft();
            case ANTI -> unmatched(matchedLeft());
            case LEFT_MARK, LEFT_ASOF -> 1;
        };
    }

    /** The share of a left join's rows that are padded. */
    double paddedShare() {
        return unmatched(matchedLeft()) / Math.max(1, rowsPerLeftRow(JoinRelType.LEFT));
    }

    /** The mark of a mark join: NULL where a key is. */
    ColumnEstimate mark() {
        double nulls = ValueFormulas.anyNull(left.keys(), scope);
        return ValueFormulas.flag(
                new Selectivity(1 - unmatched(matchedLeft()), Math.min(nulls, unmatched(matchedLeft()))));
    }

    /** A column in the rows that are matched: a key has no NULLs, and only values that the other side has. */
    ColumnEstimate inMatchedRows(int column) {
        return inMatchedRows.computeIfAbsent(column, this::narrow);
    }

    private ColumnEstimate narrow(int column) {
        Operands own = left.side().holds(column) ? left : right;
        Operands other = left.side().holds(column) ? right : left;
        ColumnEstimate estimate = own.filters().isEmpty()
                ? scope.column(column)
                : new Narrowing(scope, own.filters()).result(column, 1, 1);
        for (int i = 0; i < own.keys().size(); i++) {
            if (own.keys().get(i) instanceof RexInputRef key && key.getIndex() == column) {
                ColumnEstimate partner = scope.value(other.keys().get(i));
                estimate = EqualValues.matched(estimate, partner);
            }
        }
        return estimate.inside(subsetsByReference(column, own));
    }

    /** The subsets that a column's partner on the other side keeps to, and it does not. */
    List<Subset> subsetsOfPartner(int column) {
        Operands own = left.side().holds(column) ? left : right;
        Operands other = left.side().holds(column) ? right : left;
        List<Subset> subsets = new ArrayList<>();
        for (int i = 0; i < own.keys().size(); i++) {
            if (own.keys().get(i) instanceof RexInputRef key && key.getIndex() == column) {
                subsets.addAll(scope.value(other.keys().get(i)).subsets());
            }
        }
        subsets.removeIf(subset -> scope.column(column).keepsTo(subset));
        return subsets;
    }

    /** What a table's key keeps to because the join cuts down other columns of the same rows. */
    private List<Subset> subsetsByReference(int column, Operands own) {
        List<Subset> subsets = new ArrayList<>();
        Origin key = scope.column(column).origin();
        if (key != null && key.isKey()) {
            for (int reference : plainColumns(own).clear(column)) {
                Origin beside = scope.column(reference).origin();
                if (beside != null && beside.scan() == key.scan()) {
                    subsetsOfPartner(reference).forEach(cause -> subsets.add(new Subset.Referring(key, cause)));
                }
            }
        }
        return subsets;
    }

    /** Whether no left row has two matches. */
    boolean rightIsUnique() {
        return right.side().keyWithin(plainColumns(right)) != null;
    }

    boolean leftIsUnique() {
        return left.side().keyWithin(plainColumns(left)) != null;
    }

    /**
     * A row's key equals each of the other side's different keys with the chance of a pair. It then has that key's
     * rows as tries at the other conditions.
     */
    private double matched(Operands own, Operands other) {
        double possible = other.keys().stream()
                .mapToDouble(key -> scope.value(key).groups())
                .reduce(1, Chance::product);
        double keys = Math.max(1, Math.min(possible, other.side().groups(Columns.of(other.keys()))));
        boolean guessed =
                other.keys().stream().anyMatch(key -> scope.value(key).values().isGuessed());
        double found =
                guessed ? Chance.ofAny(equalKeys.get(), other.side().rows()) : Math.min(1, equalKeys.get() * keys);
        double tries = Math.max(
                1,
                guessed ? equalKeys.get() * other.side().rows() : other.side().rows() / keys);
        return passing(own.filters()) * found * Chance.ofAny(residual.get() * passing(other.filters()), tries);
    }

    private double passing(List<RexNode> conjuncts) {
        return conjuncts.isEmpty()
                ? 1
                : new Narrowing(scope, conjuncts).selectivity().trueFraction();
    }

    /** NOT IN comes as an equality that IS NOT FALSE. It is estimated as if there were no NULLs to make it unknown. */
    private static @Nullable RexCall asEquality(RexNode conjunct) {
        return switch (conjunct.getKind()) {
            case EQUALS, IS_NOT_DISTINCT_FROM -> (RexCall) conjunct;
            case IS_NOT_FALSE, IS_TRUE ->
                asEquality(((RexCall) conjunct).getOperands().getFirst());
            default -> null;
        };
    }

    private boolean addKey(List<RexNode> operands) {
        List<RexNode> inOrder = left.gives(operands.getFirst()) ? operands : operands.reversed();
        boolean spansSides = left.gives(inOrder.getFirst()) && right.gives(inOrder.getLast());
        if (spansSides) {
            left.keys().add(inOrder.getFirst());
            right.keys().add(inOrder.getLast());
        }
        return spansSides;
    }

    private double chanceOfEqualKeys() {
        double log = equalities.stream()
                .mapToDouble(equality -> Math.log(scope.selectivity(equality).trueFraction()))
                .sum();
        return Math.min(1, Math.exp(equalities.size() < 2 ? log : log + logCompositeCorrection()));
    }

    private double logCompositeCorrection() {
        CompositeKey one = composite(left);
        CompositeKey other = composite(right);
        List<EqualValues.Pool> pools = new ArrayList<>();
        for (int i = 0; i < one.columns().size(); i++) {
            pools.add(new EqualValues(
                            List.of(one.columns().get(i), other.columns().get(i)))
                    .pool(0, 1));
        }
        return CompositeKey.logCorrection(one, other, pools);
    }

    private CompositeKey composite(Operands operands) {
        return new CompositeKey(
                operands.keys().stream().map(scope::value).toList(),
                operands.side().rows(),
                operands.side().keyWithin(plainColumns(operands)));
    }

    private static ImmutableBitSet plainColumns(Operands operands) {
        return Columns.of(operands.keys().stream()
                .map(Casts::stripLossless)
                .filter(RexInputRef.class::isInstance)
                .toList());
    }
}
