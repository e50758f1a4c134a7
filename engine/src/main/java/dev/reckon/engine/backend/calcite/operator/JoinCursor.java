package dev.reckon.engine.backend.calcite.operator;

import com.google.common.collect.Sets;
import dev.reckon.engine.backend.calcite.scalar.Bindings;
import dev.reckon.engine.error.ReckonException;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.core.JoinRelType;
import org.jspecify.annotations.Nullable;

/** The rows of a join of any type, in the order of its left input, whichever method finds the partners. */
final class JoinCursor extends RowCursor {
    private final JoinShape shape;
    private final JoinRelType type;
    private final Input left;
    private final Partners right;
    private final Bindings outer;
    private final Execution execution;

    /** The right rows that have matched and are not yet retired, if the join returns those that never do. */
    private final @Nullable Set<Object[]> matched;

    private Object @Nullable [] row;
    private @Nullable List<Object[]> partners;
    private int next;
    private boolean rowMatched;

    JoinCursor(JoinShape shape, Input left, Partners right, Bindings outer, Execution execution) {
        this.shape = shape;
        this.type = shape.type();
        this.left = left;
        this.right = right;
        this.outer = outer;
        this.execution = execution;
        this.matched = type.generatesNullsOnLeft() ? Sets.newIdentityHashSet() : null;
    }

    @Override
    Object @Nullable [] fetch() {
        while (true) {
            if (row == null) {
                execution.check();
                row = nextLeft();
                partners = null;
                next = 0;
                rowMatched = false;
            }
            if (partners == null) {
                Object[] unmatched = nextUnmatched();
                if (unmatched != null || row == null) {
                    return unmatched;
                }
                partners = right.of(row);
            }
            Object[] result = row == null ? null : type.projectsRight() ? pair(row, partners) : decide(row, partners);
            if (result != null) {
                return result;
            }
        }
    }

    /** An empty left input spares the right one its errors. The same holds the other way, as a plan may swap the two. */
    private Object @Nullable [] nextLeft() {
        try {
            return left.next();
        } catch (ReckonException e) {
            if (type == JoinRelType.INNER && right.isEmpty()) {
                left.close();
                return null;
            }
            throw e;
        }
    }

    private Object @Nullable [] nextUnmatched() {
        if (matched != null) {
            for (Object[] retired = right.retire(row); retired != null; retired = right.retire(row)) {
                if (!matched.remove(retired)) {
                    return shape.withoutLeft(retired);
                }
            }
        }
        return null;
    }

    /** The left row with its next match, or padded if it turns out to have none. */
    private Object @Nullable [] pair(Object[] leftRow, List<Object[]> candidates) {
        while (next < candidates.size()) {
            Object[] partner = candidates.get(next++);
            Object[] joined = shape.pair(leftRow, partner);
            if (shape.residual() == null || shape.residual().holds(joined, outer)) {
                rowMatched = true;
                if (matched != null) {
                    matched.add(partner);
                }
                return joined;
            }
        }
        row = null;
        return !rowMatched && type.generatesNullsOnRight() ? shape.withoutRight(leftRow) : null;
    }

    /** What a semi, anti or mark join returns for the left row. */
    private Object @Nullable [] decide(Object[] leftRow, List<Object[]> candidates) {
        row = null;
        Boolean found = shape.anyMatch(leftRow, candidates, outer);
        if (type != JoinRelType.LEFT_MARK) {
            return Boolean.TRUE.equals(found) == (type == JoinRelType.SEMI) ? leftRow : null;
        }
        Object[] marked = Arrays.copyOf(leftRow, leftRow.length + 1);
        marked[leftRow.length] = found;
        return marked;
    }

    @Override
    public void close() {
        try (right) {
            left.close();
        }
    }
}
