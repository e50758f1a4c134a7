package dev.reckon.optimizer.facts;

import com.google.common.math.LongMath;
import dev.reckon.optimizer.facts.Uniqueness.Dependency;
import dev.reckon.optimizer.facts.Uniqueness.UniqueKey;
import dev.reckon.optimizer.interpret.range.ColumnComparison;
import dev.reckon.optimizer.interpret.range.RowBounds;
import dev.reckon.optimizer.interpret.range.ValueSet;
import dev.reckon.rules.plan.Plans;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** The facts of a join of any type. */
public final class JoinFacts {
    private final JoinRelType type;
    private final Side left;
    private final Side right;
    private final List<ColumnComparison> comparisons;
    /** The bounds of the pairs that match, or null if none can. */
    private final @Nullable RowBounds matched;

    /**
     * One input.
     *
     * @param preserved whether its rows come out without a match
     * @param padded whether its columns may be filled with NULLs
     */
    private record Side(NodeFacts facts, int offset, boolean preserved, boolean padded) {
        int width() {
            return facts.row().width();
        }
    }

    private JoinFacts(
            JoinRelType type,
            NodeFacts left,
            NodeFacts right,
            List<ColumnComparison> comparisons,
            @Nullable RowBounds matched) {
        boolean keepsLeft = type != JoinRelType.INNER && type != JoinRelType.RIGHT && type != JoinRelType.SEMI;
        boolean keepsRight = type.generatesNullsOnLeft();
        this.type = type;
        this.left = new Side(left, 0, keepsLeft, keepsRight && !right.isEmpty());
        this.right = new Side(right, left.row().width(), keepsRight, keepsLeft && !left.isEmpty());
        this.comparisons = comparisons;
        this.matched = matched;
    }

    /** What is proven of the pairs of rows that a join's condition accepts. */
    public static JoinFacts matching(Join join, Facts facts) {
        NodeFacts left = facts.of(join.getLeft());
        NodeFacts right = facts.of(join.getRight());
        return new JoinFacts(
                join.getJoinType(),
                left,
                right,
                facts.bounds().comparisons(join.getCondition()),
                left.isEmpty() || right.isEmpty()
                        ? null
                        : facts.bounds().where(join.getCondition(), facts.pairs(join)));
    }

    /** The bounds of the pairs that match, or null if none can. */
    public @Nullable RowBounds matched() {
        return matched;
    }

    /** Whether no row of the right input matches two of the left. */
    public boolean isLeftUnique() {
        return isUnique(left);
    }

    /** Whether no row of the left input matches two of the right. */
    public boolean isRightUnique() {
        return isUnique(right);
    }

    static NodeFacts of(Join join, Facts facts) {
        JoinFacts joined = matching(join, facts);
        if (join.getJoinType() != JoinRelType.LEFT_MARK) {
            return joined.derive(Plans.width(join), joined::uniqueness);
        }
        NodeFacts left = joined.left.facts;
        RowBounds mark = new RowBounds(
                1,
                _ -> facts.bounds().of(join.getCondition(), facts.pairs(join)).union(ValueSet.FALSE));
        return left.isEmpty()
                ? NodeFacts.empty(Plans.width(join))
                : new NodeFacts(left.row().beside(mark), left.minRows(), left::uniqueness);
    }

    /** The right input is run anew for each row of the left, so its keys hold only within one run. */
    static NodeFacts of(Correlate correlate, Facts facts) {
        NodeFacts left = facts.of(correlate.getLeft());
        NodeFacts right = facts.of(correlate.getRight());
        JoinRelType type = correlate.getJoinType();
        if (type == JoinRelType.LEFT_MARK) {
            return facts.byType(correlate);
        }
        RowBounds pairs = left.isEmpty() || right.isEmpty() ? null : left.row().beside(right.row());
        return new JoinFacts(type, left, right, List.of(), pairs)
                .derive(
                        Plans.width(correlate),
                        () -> !type.projectsRight() || right.maxRows() <= 1
                                ? left.uniqueness()
                                : Uniqueness.ofAtMost(LongMath.saturatedMultiply(left.maxRows(), right.maxRows())));
    }

    private NodeFacts derive(int width, Supplier<Uniqueness> uniqueness) {
        if (matched == null && !keepsRowsOf(left) && !keepsRowsOf(right)) {
            return NodeFacts.empty(width);
        }
        long minRows = type == JoinRelType.ANTI
                ? 0
                : Math.max(left.preserved ? left.facts.minRows() : 0, right.preserved ? right.facts.minRows() : 0);
        RowBounds row = new RowBounds(width, field -> {
            Side side = field < left.width() ? left : right;
            ValueSet values = surviving(side, field - side.offset);
            return side.padded ? values.withNull(true) : values;
        });
        return new NodeFacts(row, minRows, uniqueness);
    }

    private static boolean keepsRowsOf(Side side) {
        return side.preserved && !side.facts.isEmpty();
    }

    /** What a column holds in the rows of its input that come out. */
    private ValueSet surviving(Side side, int field) {
        return side.preserved ? side.facts.column(field) : matching(side, field);
    }

    private ValueSet matching(Side side, int field) {
        return matched == null ? ValueSet.NONE : matched.column(side.offset + field);
    }

    private boolean isUnique(Side side) {
        Uniqueness uniqueness = side.facts.uniqueness();
        if (uniqueness.keys().isEmpty()) {
            return uniqueness.maxRows() <= 1;
        }
        ImmutableBitSet.Builder equated = ImmutableBitSet.builder();
        for (ColumnComparison comparison : comparisons) {
            if (comparison.isEquality() && comparison.spans(left.width())) {
                equated.set((side.offset == 0 ? comparison.left() : comparison.right()).getIndex() - side.offset);
            }
        }
        return uniqueness.isUnique(equated.build(), new RowBounds(side.width(), field -> matching(side, field)));
    }

    private Uniqueness uniqueness() {
        if (!type.projectsRight()) {
            return left.facts.uniqueness();
        }
        boolean leftUnique = isLeftUnique();
        boolean rightUnique = isRightUnique();
        List<UniqueKey> leftKeys = keys(left);
        List<UniqueKey> rightKeys = keys(right);
        List<UniqueKey> keys = new ArrayList<>();
        if (rightUnique) {
            addKeys(leftKeys, left.padded, keys);
        }
        if (leftUnique) {
            addKeys(rightKeys, right.padded, keys);
        }
        if (keys.isEmpty() && !leftKeys.isEmpty() && !rightKeys.isEmpty()) {
            UniqueKey one = leftKeys.getFirst();
            UniqueKey other = rightKeys.getFirst();
            UniqueKey both =
                    new UniqueKey(one.columns().union(other.columns()), one.nullsMayRepeat() || other.nullsMayRepeat());
            addKeys(List.of(both), type == JoinRelType.FULL, keys);
        }
        List<Dependency> dependencies = new ArrayList<>();
        addDependencies(left, leftKeys, dependencies);
        addDependencies(right, rightKeys, dependencies);
        // Equal columns are only worth knowing of as links from one key to the next.
        if (type == JoinRelType.INNER && !dependencies.isEmpty()) {
            comparisons.stream().filter(ColumnComparison::isEquality).forEach(equality -> {
                ImmutableBitSet one = ImmutableBitSet.of(equality.left().getIndex());
                ImmutableBitSet other = ImmutableBitSet.of(equality.right().getIndex());
                dependencies.add(new Dependency(one, other));
                dependencies.add(new Dependency(other, one));
            });
        }
        return new Uniqueness(maxRows(leftUnique, rightUnique), keys, dependencies);
    }

    /** The keys of an input's surviving rows, in the join's numbering. */
    private List<UniqueKey> keys(Side side) {
        List<UniqueKey> keys = new ArrayList<>();
        for (UniqueKey key : side.facts.uniqueness().keys()) {
            UniqueKey tight = key.on(new RowBounds(side.width(), field -> surviving(side, field)));
            keys.add(new UniqueKey(tight.columns().shift(side.offset), tight.nullsMayRepeat()));
        }
        return keys;
    }

    private static void addKeys(List<UniqueKey> keys, boolean padded, List<UniqueKey> into) {
        for (UniqueKey key : keys) {
            if (!padded || !key.columns().isEmpty()) {
                into.add(padded ? new UniqueKey(key.columns(), true) : key);
            }
        }
    }

    /** Padded rows agree with each other; they break a dependency only if real rows can look like them. */
    private void addDependencies(Side side, List<UniqueKey> keys, List<Dependency> into) {
        List<Dependency> own = new ArrayList<>();
        for (Dependency dependency : side.facts.uniqueness().dependencies()) {
            own.add(new Dependency(
                    dependency.from().shift(side.offset), dependency.to().shift(side.offset)));
        }
        for (UniqueKey key : keys) {
            if (!key.nullsMayRepeat()) {
                own.add(new Dependency(key.columns(), ImmutableBitSet.range(side.offset, side.offset + side.width())));
            }
        }
        for (Dependency dependency : own) {
            if (!side.padded
                    || dependency
                            .from()
                            .anyMatch(column ->
                                    !surviving(side, column - side.offset).hasNull())) {
                into.add(dependency);
            }
        }
    }

    private long maxRows(boolean leftUnique, boolean rightUnique) {
        long leftRows = left.facts.maxRows();
        long rightRows = right.facts.maxRows();
        long pairs = Math.min(
                LongMath.saturatedMultiply(leftRows, rightRows),
                Math.min(rightUnique ? leftRows : NodeFacts.UNBOUNDED, leftUnique ? rightRows : NodeFacts.UNBOUNDED));
        if (type == JoinRelType.LEFT && rightUnique) {
            return leftRows;
        }
        return LongMath.saturatedAdd(
                pairs, LongMath.saturatedAdd(left.preserved ? leftRows : 0, right.preserved ? rightRows : 0));
    }
}
