package dev.reckon.engine.backend.calcite.operator;

import com.google.common.base.Preconditions;
import com.google.common.base.Suppliers;
import com.google.common.collect.Sets;
import dev.reckon.engine.backend.calcite.scalar.Bindings;
import dev.reckon.engine.backend.calcite.scalar.Comparisons;
import dev.reckon.engine.backend.calcite.scalar.ScalarCompiler;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.optimizer.rel.Equality;
import dev.reckon.optimizer.rel.JoinDistribution;
import dev.reckon.optimizer.rel.JoinMethod;
import dev.reckon.optimizer.rel.MergeKey;
import dev.reckon.optimizer.rel.PhysicalJoin;
import dev.reckon.rules.expression.Conjuncts;
import dev.reckon.rules.plan.Plans;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * Runs a join by the method and in the buckets that the plan names. A join that was never optimized hashes its right
 * input. Calcite's own merge join has no full join, and neither it nor its hash join knows NULLs that match.
 */
public final class Joins {
    private final JoinMethod method;
    private final List<MergeKey> mergeKeys;
    private final List<HashTable.Key> hashKeys = new ArrayList<>();
    private final JoinShape shape;
    private final Exchanges exchanges;

    private Joins(Join join, ScalarCompiler scalars, Exchanges exchanges) {
        this.exchanges = exchanges;
        this.method = join instanceof PhysicalJoin physical ? physical.method() : JoinMethod.HASH;
        this.mergeKeys = join instanceof PhysicalJoin physical ? physical.mergeKeys() : List.of();
        int leftFields = Plans.width(join.getLeft());
        boolean marks = join.getJoinType() == JoinRelType.LEFT_MARK;
        List<RexNode> residual = new ArrayList<>();
        List<RexNode> neverTrueIfNull = new ArrayList<>();
        for (RexNode conjunct : Conjuncts.of(join.getCondition())) {
            Equality key = method == JoinMethod.NESTED_LOOP ? null : Equality.of(conjunct, leftFields);
            if (key == null || (method == JoinMethod.MERGE && !isMergedOn(key))) {
                residual.add(conjunct);
            } else if (marks && key.kind() == Equality.Kind.EQUAL) {
                // A NULL makes the comparison unknown, which a mark tells from false.
                hashKeys.add(hashKey(key, Equality.Kind.NOT_FALSE, scalars));
                residual.add(conjunct);
                neverTrueIfNull.add(key.left());
            } else {
                hashKeys.add(hashKey(key, key.kind(), scalars));
                if (key.kind() == Equality.Kind.NOT_FALSE) {
                    residual.add(conjunct);
                }
            }
        }
        this.shape = new JoinShape(
                join.getJoinType(),
                leftFields,
                Plans.width(join.getRight()),
                residual.isEmpty()
                        ? null
                        : scalars.compile(Conjuncts.and(join.getCluster().getRexBuilder(), residual)),
                scalars.compile(neverTrueIfNull));
    }

    /** A join of two compiled inputs. */
    public static Operator of(Join join, Operator left, Operator right, ScalarCompiler scalars, Exchanges exchanges) {
        if (join.getJoinType() == JoinRelType.ASOF || join.getJoinType() == JoinRelType.LEFT_ASOF) {
            throw new ReckonException("The calcite engine has no ASOF join");
        }
        Joins joins = new Joins(join, scalars, exchanges);
        return switch (join instanceof PhysicalJoin physical ? physical.distribution() : JoinDistribution.SINGLE) {
            case SINGLE -> joins.byBucket(exchanges.gather(left), exchanges.gather(right));
            case COLOCATED, REPARTITIONED -> joins.byBucket(left, right);
            case BROADCAST -> joins.broadcast(left, right);
        };
    }

    /** A join that runs its right input again for each left row. */
    public static Operator of(Correlate join, Operator left, Operator right, Exchanges exchanges) {
        JoinShape shape = new JoinShape(
                join.getJoinType(), Plans.width(join.getLeft()), Plans.width(join.getRight()), null, List.of());
        return exchanges
                .gather(left)
                .eachBucket((bucket, outer) -> RowCursor.enumerable(() -> {
                    Partners partners = row -> exchanges
                            .rows(right, outer.with(List.of(join.getCorrelationId()), row))
                            .toList();
                    return new JoinCursor(shape, new Input(bucket), partners, outer, exchanges.execution());
                }));
    }

    private boolean isMergedOn(Equality key) {
        return key.left() instanceof RexInputRef left
                && key.right() instanceof RexInputRef right
                && mergeKeys.stream()
                        .anyMatch(merged -> merged.left().getFieldIndex() == left.getIndex()
                                && merged.right() == right.getIndex()
                                && key.kind()
                                        == (merged.nullsMatch() ? Equality.Kind.NOT_DISTINCT : Equality.Kind.EQUAL));
    }

    private static HashTable.Key hashKey(Equality key, Equality.Kind kind, ScalarCompiler scalars) {
        return new HashTable.Key(
                Comparisons.keyAgainst(
                        scalars.compile(key.left()),
                        key.left().getType(),
                        key.right().getType()),
                Comparisons.keyAgainst(
                        scalars.compile(key.right()),
                        key.right().getType(),
                        key.left().getType()),
                kind);
    }

    private Operator byBucket(Operator left, Operator right) {
        return outer -> {
            List<Enumerable<Object[]>> first = left.buckets(outer);
            List<Enumerable<Object[]>> second = copies(right).buckets(outer);
            Preconditions.checkState(first.size() == second.size(), "the buckets of a join do not line up");
            return IntStream.range(0, first.size())
                    .mapToObj(bucket -> join(first.get(bucket), second.get(bucket), outer))
                    .toList();
        };
    }

    /** Right rows that have matched are remembered by identity, and an input may return one array twice. */
    private Operator copies(Operator right) {
        return shape.type().generatesNullsOnLeft()
                ? right.eachBucket((bucket, _) -> bucket.select(row -> row.clone()))
                : right;
    }

    private Operator broadcast(Operator left, Operator right) {
        return outer -> {
            Supplier<HashTable> shared = table(exchanges.rows(right, outer), outer);
            return left.buckets(outer).stream()
                    .map(bucket -> run(bucket, () -> new HashPartners(shared), outer))
                    .toList();
        };
    }

    private Enumerable<Object[]> join(Enumerable<Object[]> left, Enumerable<Object[]> right, Bindings outer) {
        return switch (method) {
            case MERGE -> run(left, () -> new MergePartners(new Input(right), mergeKeys), outer);
            case HASH, NESTED_LOOP -> run(left, () -> new HashPartners(table(right, outer)), outer);
            case HASH_BUILD_LEFT -> RowCursor.deferred(() -> buildingLeft(left.toList(), right, outer));
            case LOOKUP -> throw new ReckonException("The calcite engine has no lookup join");
        };
    }

    private Supplier<HashTable> table(Enumerable<Object[]> rows, Bindings outer) {
        return Suppliers.memoize(() -> new HashTable(rows.toList(), hashKeys, outer));
    }

    private Enumerable<Object[]> run(Enumerable<Object[]> left, Supplier<Partners> right, Bindings outer) {
        return RowCursor.enumerable(
                () -> new JoinCursor(shape, new Input(left), right.get(), outer, exchanges.execution()));
    }

    /** A semi or anti join that holds its left rows, and notes which of them the right rows find. */
    private List<Object[]> buildingLeft(List<Object[]> left, Enumerable<Object[]> right, Bindings outer) {
        HashTable table = new HashTable(
                left, hashKeys.stream().map(HashTable.Key::reversed).toList(), outer);
        Set<Object[]> found = Sets.newIdentityHashSet();
        try (Input probes = new Input(right)) {
            for (Object[] probe = probes.next(); probe != null; probe = probes.next()) {
                exchanges.execution().check();
                for (Object[] row : table.matching(probe)) {
                    if (!found.contains(row)
                            && (shape.residual() == null || shape.residual().holds(shape.pair(row, probe), outer))) {
                        found.add(row);
                    }
                }
            }
        }
        return left.stream()
                .filter(row -> found.contains(row) == (shape.type() == JoinRelType.SEMI))
                .toList();
    }

    /** Looks partners up in a table, which is built when the first left row needs it. */
    private static final class HashPartners implements Partners {
        private final Supplier<HashTable> table;
        private @Nullable Iterator<Object[]> remaining;

        HashPartners(Supplier<HashTable> table) {
            this.table = table;
        }

        @Override
        public List<Object[]> of(Object[] left) {
            return table.get().matching(left);
        }

        @Override
        public boolean isEmpty() {
            return table.get().rows().isEmpty();
        }

        @Override
        public Object @Nullable [] retire(Object @Nullable [] left) {
            if (left == null && remaining == null) {
                remaining = table.get().rows().iterator();
            }
            return remaining != null && remaining.hasNext() ? remaining.next() : null;
        }
    }
}
