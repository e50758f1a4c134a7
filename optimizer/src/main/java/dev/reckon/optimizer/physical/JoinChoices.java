package dev.reckon.optimizer.physical;

import dev.reckon.optimizer.rel.Equality;
import dev.reckon.optimizer.rel.JoinMethod;
import dev.reckon.optimizer.rel.MergeKey;
import dev.reckon.optimizer.rel.PhysicalJoin;
import dev.reckon.rules.expression.Conjuncts;
import dev.reckon.rules.plan.Plans;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;

/**
 * The physical plans of a join: each of its options over each pair of its inputs' plans. Columns are numbered as in the
 * join's condition, the left input's first.
 */
record JoinChoices(JoinOptions options, Assembly assembly) {
    Choices of(PhysicalJoin join, Choices left, Choices right) {
        int leftFields = left.equal().size();
        Map<JoinKey, JoinKey> keys = keys(join, left.equal().append(right.equal()));
        List<JoinKey> namedKeys = List.copyOf(keys.keySet());
        EqualColumns equal = equalAfter(join, left.equal(), right.equal(), namedKeys);
        double leftWidth = assembly.width(left.node());
        double rightWidth = assembly.width(right.node());
        List<Candidate> candidates = new ArrayList<>();
        for (Candidate first : left.candidates()) {
            Side leftSide = new Side(assembly.rows(left.node()), leftWidth, first.properties());
            for (Candidate second : right.candidates()) {
                Side rightSide = new Side(
                        assembly.rows(right.node()),
                        rightWidth,
                        second.properties().map(i -> i + leftFields));
                Inputs inputs = new Inputs(first, second, leftSide, rightSide);
                for (JoinOption option :
                        options.of(leftSide, rightSide, namedKeys, join.getJoinType(), assembly.rows(join))) {
                    candidates.add(new Candidate(
                            option.output().map(equal::nameOf),
                            option.totalCost(first.cost(), second.cost()),
                            () -> build(join, inputs, option, keys)));
                }
            }
        }
        return new Choices(join, equal, candidates);
    }

    private record Inputs(Candidate left, Candidate right, Side leftSide, Side rightSide) {}

    /** Each key as properties name its columns, and as the condition does. */
    private static Map<JoinKey, JoinKey> keys(PhysicalJoin join, EqualColumns equal) {
        int leftFields = Plans.width(join.getLeft());
        Map<JoinKey, JoinKey> keys = new LinkedHashMap<>();
        for (RexNode conjunct : Conjuncts.of(join.getCondition())) {
            Equality key = Equality.of(conjunct, leftFields);
            if (key == null) {
                continue;
            }
            if (key.left() instanceof RexInputRef left
                    && key.right() instanceof RexInputRef right
                    && EqualColumns.interchangeable(left.getType(), right.getType())) {
                var type = left.getType().getPrecision() >= right.getType().getPrecision()
                        ? left.getType()
                        : right.getType();
                JoinKey written = new JoinKey(left.getIndex(), leftFields + right.getIndex(), type, key.kind());
                keys.putIfAbsent(
                        new JoinKey(equal.nameOf(written.left()), equal.nameOf(written.right()), type, key.kind()),
                        written);
            } else {
                JoinKey hashOnly = JoinKey.forHashTable(key.left().getType());
                keys.put(hashOnly, hashOnly);
            }
        }
        return keys;
    }

    private static EqualColumns equalAfter(
            PhysicalJoin join, EqualColumns left, EqualColumns right, List<JoinKey> keys) {
        if (!join.getJoinType().projectsRight()) {
            return left.append(EqualColumns.none(Plans.width(join) - left.size()));
        }
        // Padding keeps a side's equal columns alike: all become NULL.
        EqualColumns equal = left.append(right);
        for (JoinKey key : keys) {
            if (join.getJoinType() == JoinRelType.INNER && key.isExact()) {
                equal = equal.equate(key.left(), key.right());
            }
        }
        return equal;
    }

    private RelNode build(PhysicalJoin join, Inputs inputs, JoinOption option, Map<JoinKey, JoinKey> keys) {
        int leftFields = Plans.width(join.getLeft());
        List<MergeKey> mergeKeys = new ArrayList<>();
        for (JoinOption.OrderedKey step : option.mergeOrder()) {
            JoinKey key = keys.getOrDefault(step.key(), step.key());
            mergeKeys.add(
                    new MergeKey(step.order().withFieldIndex(key.left()), key.right() - leftFields, key.nullsMatch()));
        }
        String whyNotMerge = option.method() == JoinMethod.MERGE || !options.canMerge()
                ? null
                : new MergeObstacles(
                                join,
                                inputs.leftSide().properties(),
                                inputs.rightSide().properties(),
                                keys.keySet().stream().filter(JoinKey::isExact).toList())
                        .describe(options.mergeJoin());
        return assembly.like(
                join,
                new PhysicalJoin(
                        assembly.prepare(inputs.left().build(), option.left(), IntUnaryOperator.identity()),
                        assembly.prepare(inputs.right().build(), option.right(), column -> column - leftFields),
                        join.getCondition(),
                        join.getJoinType(),
                        new PhysicalJoin.Strategy(option.method(), option.distribution(), mergeKeys, whyNotMerge)));
    }
}
