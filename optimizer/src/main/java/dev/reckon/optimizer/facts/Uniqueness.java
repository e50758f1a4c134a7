package dev.reckon.optimizer.facts;

import dev.reckon.optimizer.interpret.range.RowBounds;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * What limits the repeating of rows. All of it stays true when rows are removed. Its questions take the bounds of the
 * rows that are left, since a column that has become constant tells no rows apart.
 */
record Uniqueness(long maxRows, List<UniqueKey> keys, List<Dependency> dependencies) {
    /** Keys and dependencies multiply through joins; the oldest are forgotten past this number. */
    private static final int KEPT = 32;

    /** No two rows agree on these columns; if {@code nullsMayRepeat}, rows with a NULL in them aside. */
    record UniqueKey(ImmutableBitSet columns, boolean nullsMayRepeat) {
        /** This key with only the columns that tell the given rows apart, and as strict as they allow. */
        UniqueKey on(RowBounds row) {
            boolean stillRepeats = nullsMayRepeat
                    && columns.anyMatch(column -> row.column(column).hasNull());
            ImmutableBitSet.Builder varying = ImmutableBitSet.builder();
            for (int column : columns) {
                if (!row.column(column).isConstant()
                        || (stillRepeats && row.column(column).hasNull())) {
                    varying.set(column);
                }
            }
            return new UniqueKey(varying.build(), stillRepeats);
        }
    }

    /** Rows that agree on the first columns agree on the second, with NULL equal to NULL. */
    record Dependency(ImmutableBitSet from, ImmutableBitSet to) {}

    Uniqueness {
        keys = keys.subList(Math.max(0, keys.size() - KEPT), keys.size());
        dependencies = dependencies.subList(Math.max(0, dependencies.size() - KEPT), dependencies.size());
    }

    static Uniqueness ofAtMost(long rows) {
        return new Uniqueness(rows, List.of(), List.of());
    }

    Uniqueness limitedTo(long rows) {
        return new Uniqueness(Math.min(rows, maxRows), keys, dependencies);
    }

    /** With one more key: the first so many columns. */
    Uniqueness distinctOn(int width) {
        List<UniqueKey> more = new ArrayList<>(keys);
        more.add(new UniqueKey(ImmutableBitSet.range(width), false));
        return new Uniqueness(maxRows, more, dependencies);
    }

    boolean isUnique(ImmutableBitSet columns, RowBounds row) {
        if (maxRows <= 1 || keys.isEmpty()) {
            return maxRows <= 1;
        }
        ImmutableBitSet determined = closure(columns, row);
        return keys.stream()
                .map(key -> key.on(row))
                .anyMatch(key -> !key.nullsMayRepeat && determined.contains(key.columns));
    }

    /** The columns, and those that they determine. */
    ImmutableBitSet closure(ImmutableBitSet columns, RowBounds row) {
        ImmutableBitSet determined = columns;
        for (int before = -1; before < determined.cardinality(); ) {
            before = determined.cardinality();
            for (Dependency dependency : dependencies) {
                if (dependency
                        .from
                        .except(determined)
                        .allMatch(column -> row.column(column).isConstant())) {
                    determined = determined.union(dependency.to);
                }
            }
        }
        return determined;
    }

    /**
     * What is left when columns are picked.
     *
     * @param targets each column's new position, or -1
     */
    Uniqueness project(int[] targets, RowBounds row) {
        List<UniqueKey> keptKeys = new ArrayList<>();
        for (UniqueKey key : keys) {
            UniqueKey tight = key.on(row);
            ImmutableBitSet columns = tight.nullsMayRepeat ? tight.columns : withStandIns(tight.columns, targets);
            if (columns.allMatch(column -> targets[column] >= 0)) {
                keptKeys.add(new UniqueKey(moved(columns, targets), tight.nullsMayRepeat));
            }
        }
        List<Dependency> keptDependencies = new ArrayList<>();
        for (Dependency dependency : dependencies) {
            ImmutableBitSet from = moved(dependency.from, targets);
            ImmutableBitSet to = moved(closure(dependency.from, row), targets);
            if (from.cardinality() == dependency.from.cardinality() && !from.contains(to)) {
                keptDependencies.add(new Dependency(from, to));
            }
        }
        return new Uniqueness(maxRows, keptKeys, keptDependencies);
    }

    /** Replaces each dropped column by kept ones that determine it, if there are any. */
    private ImmutableBitSet withStandIns(ImmutableBitSet columns, int[] targets) {
        ImmutableBitSet result = columns;
        for (int column : columns) {
            for (Dependency dependency : dependencies) {
                if (targets[column] < 0
                        && dependency.to.get(column)
                        && dependency.from.allMatch(other -> targets[other] >= 0)) {
                    result = result.clear(column).union(dependency.from);
                    break;
                }
            }
        }
        return result;
    }

    private static ImmutableBitSet moved(ImmutableBitSet columns, int[] targets) {
        ImmutableBitSet.Builder moved = ImmutableBitSet.builder();
        for (int column : columns) {
            if (targets[column] >= 0) {
                moved.set(targets[column]);
            }
        }
        return moved.build();
    }
}
