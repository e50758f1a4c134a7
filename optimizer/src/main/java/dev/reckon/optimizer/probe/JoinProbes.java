package dev.reckon.optimizer.probe;

import dev.reckon.optimizer.estimate.Estimator;
import dev.reckon.optimizer.graph.JoinGraph;
import dev.reckon.optimizer.history.Signatures;
import dev.reckon.rules.expression.Columns;
import dev.reckon.rules.expression.Conjuncts;
import dev.reckon.rules.plan.Plans;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlLibraryOperators;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Probes for the inner joins between two scans of a graph. Both sides keep the rows whose key has a small hash, so a
 * key is in the sample with all of its matches or not at all.
 */
final class JoinProbes {
    /** With fewer keys than this in the sample, which ones they are would decide the count. */
    private static final double FEWEST_KEYS = 1000;
    /** The first prime above a million; and a multiplier near its golden section, which scatters runs of keys. */
    private static final long MODULUS = 1_000_003;

    private static final long MULTIPLIER = 618_031;

    private final JoinGraph graph;
    private final RexBuilder builder;

    JoinProbes(JoinGraph graph) {
        this.graph = graph;
        this.builder = graph.relations().getFirst().rel().getCluster().getRexBuilder();
    }

    /** The pairs of scans that an equality joins; in a class of equal columns, each with the few before it. */
    List<ImmutableBitSet> pairs() {
        Set<ImmutableBitSet> pairs = new LinkedHashSet<>();
        for (ImmutableBitSet equal : graph.equalColumns()) {
            int[] relations = graph.relationsOf(equal).toArray();
            for (int later = 1; later < relations.length; later++) {
                for (int earlier = Math.max(0, later - 3); earlier < later; earlier++) {
                    pairs.add(ImmutableBitSet.of(relations[earlier], relations[later]));
                }
            }
        }
        graph.predicates().stream()
                .filter(predicate -> predicate.relations().cardinality() == 2
                        && predicate.condition().isA(SqlKind.EQUALS))
                .forEach(predicate -> pairs.add(predicate.relations()));
        return pairs.stream()
                .filter(pair -> graph.innerPart(pair).equals(pair)
                        && readsOneScan(rel(pair.nth(0)))
                        && readsOneScan(rel(pair.nth(1))))
                .toList();
    }

    /** The join of a pair on a sample of its keys, large enough for the larger side to keep so many rows. */
    Optional<Probe> of(ImmutableBitSet pair, double wantedRows, Estimator estimator, Signatures signatures) {
        RelNode left = rel(pair.nth(0));
        RelNode right = rel(pair.nth(1));
        List<RexNode> conjuncts = conjuncts(pair);
        List<RexNode> leftKeys = new ArrayList<>();
        List<RexNode> rightKeys = new ArrayList<>();
        RexNode condition = Conjuncts.and(builder, conjuncts);
        RexNode unused = RelOptUtil.splitJoinCondition(
                new ArrayList<>(), left, right, condition, leftKeys, rightKeys, null, null);
        if (leftKeys.isEmpty()) {
            return Optional.empty();
        }
        ToDoubleFunction<Integer> values = key -> Math.min(
                estimator.groups(left, Columns.of(leftKeys.get(key))).rows(),
                estimator.groups(right, Columns.of(rightKeys.get(key))).rows());
        int key = Collections.max(
                IntStream.range(0, leftKeys.size()).boxed().toList(), Comparator.comparingDouble(values));
        double rows =
                Math.max(estimator.rows(left).rows(), estimator.rows(right).rows());
        double wanted = Math.max(wantedRows / rows, FEWEST_KEYS / values.applyAsDouble(key));
        long below = hashesAlike(leftKeys.get(key), rightKeys.get(key))
                ? (long) Math.ceil(Math.min(1, wanted) * MODULUS)
                : MODULUS;
        RelNode join = LogicalJoin.create(
                sample(left, leftKeys.get(key), below),
                sample(right, rightKeys.get(key), below),
                List.of(),
                condition,
                Set.of(),
                JoinRelType.INNER);
        return Optional.of(new Probe(signatures.rows(graph, pair), join, (double) below / MODULUS));
    }

    /** Everything that holds between a pair, over the fields of the first and then the second. */
    private List<RexNode> conjuncts(ImmutableBitSet pair) {
        List<Integer> columns =
                graph.columnsOf(pair.nth(0)).union(graph.columnsOf(pair.nth(1))).toList();
        List<RexNode> conjuncts = new ArrayList<>();
        for (ImmutableBitSet equal : graph.equalColumns()) {
            List<Integer> members = columns.stream().filter(equal::get).toList();
            for (int i = 1; i < members.size(); i++) {
                conjuncts.add(builder.makeCall(
                        SqlStdOperatorTable.EQUALS, reference(members.get(i - 1)), reference(members.get(i))));
            }
        }
        graph.predicates().stream()
                .filter(predicate -> pair.contains(predicate.relations()))
                .forEach(predicate -> conjuncts.add(predicate.condition()));
        return conjuncts.stream()
                .map(conjunct -> Columns.remap(conjunct, columns::indexOf))
                .toList();
    }

    /** Whole numbers are hashed by arithmetic and strings by MD5, which every engine has and computes alike. */
    private RelNode sample(RelNode rel, RexNode key, long below) {
        if (below >= MODULUS) {
            return rel;
        }
        RexNode kept;
        if (SqlTypeUtil.isIntType(key.getType())) {
            RexNode wide = builder.makeCast(
                    builder.getTypeFactory()
                            .createTypeWithNullability(
                                    number(0).getType(), key.getType().isNullable()),
                    key);
            RexNode residue = builder.makeCall(
                    SqlStdOperatorTable.ABS, builder.makeCall(SqlStdOperatorTable.MOD, wide, number(MODULUS)));
            RexNode scattered = builder.makeCall(SqlStdOperatorTable.MULTIPLY, residue, number(MULTIPLIER));
            kept = builder.makeCall(
                    SqlStdOperatorTable.LESS_THAN,
                    builder.makeCall(SqlStdOperatorTable.MOD, scattered, number(MODULUS)),
                    number(below));
        } else {
            String limit = HexFormat.of().toHexDigits((int) ((below << Integer.SIZE) / MODULUS));
            kept = builder.makeCall(
                    SqlStdOperatorTable.LESS_THAN,
                    builder.makeCall(SqlLibraryOperators.MD5, key),
                    builder.makeLiteral(limit));
        }
        return Plans.filter(rel, List.of(kept));
    }

    private static boolean hashesAlike(RexNode one, RexNode other) {
        return (SqlTypeUtil.isIntType(one.getType()) && SqlTypeUtil.isIntType(other.getType()))
                || (SqlTypeUtil.isCharacter(one.getType()) && SqlTypeUtil.isCharacter(other.getType()));
    }

    private static boolean readsOneScan(RelNode rel) {
        return rel instanceof TableScan
                || ((rel instanceof Filter || rel instanceof Project) && readsOneScan(rel.getInput(0)));
    }

    private RexNode number(long value) {
        return builder.makeExactLiteral(
                BigDecimal.valueOf(value), builder.getTypeFactory().createSqlType(SqlTypeName.BIGINT));
    }

    private RexNode reference(int column) {
        return new RexInputRef(column, graph.typeOf(column));
    }

    private RelNode rel(int relation) {
        return graph.relations().get(relation).rel();
    }
}
