package dev.reckon.optimizer.history;

import dev.reckon.optimizer.graph.DirectedJoin;
import dev.reckon.optimizer.graph.JoinGraph;
import dev.reckon.optimizer.graph.JoinPredicate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * The signature of one sub-join of a graph, and those of its columns. It is a sum over relations and conditions, so
 * it is the same in every join order, and in every query that holds the same sub-join.
 */
final class GraphSignatures {
    private final JoinGraph graph;
    private final Signatures plans;
    private final ImmutableBitSet set;
    /** Each relation with the equalities that it is in, which tells apart two copies of one table. */
    private final Map<Integer, Signature> roles = new HashMap<>();

    private final Map<Integer, Signature> equalColumns = new HashMap<>();
    private Signature equalities = Signature.NOTHING;

    GraphSignatures(JoinGraph graph, ImmutableBitSet set, Signatures plans) {
        this.graph = graph;
        this.plans = plans;
        this.set = set;
        List<List<Integer>> classes = classesWithin();
        for (List<Integer> members : classes) {
            Signature all = sum(members, this::field);
            members.forEach(column ->
                    roles.merge(graph.relationOf(column), field(column).then(all), Signature::and));
        }
        for (List<Integer> members : classes) {
            Signature all = sum(members, this::ownColumn).as("equal");
            members.forEach(column -> equalColumns.put(column, all));
            equalities = equalities.and(all);
        }
    }

    Signature rows() {
        Signature all = relations(set).and(equalities);
        ExpressionSignatures expressions = new ExpressionSignatures(this::column);
        for (JoinPredicate predicate : graph.predicates()) {
            if (set.contains(predicate.relations())) {
                all = all.and(expressions.ofConjuncts(predicate.condition()));
            }
        }
        for (DirectedJoin join : graph.directedJoins()) {
            if (join.isWithin(set)) {
                all = all.and(relations(join.right())
                        .then(expressions.ofConjuncts(join.condition()))
                        .as(join.type().name()));
            }
        }
        return all;
    }

    Signature of(RexNode expression) {
        return new ExpressionSignatures(this::column).of(expression);
    }

    /** Columns that are equal share one signature, as a plan may read either. */
    Signature column(int column) {
        Signature equal = equalColumns.get(column);
        return equal == null ? ownColumn(column) : equal;
    }

    private List<List<Integer>> classesWithin() {
        List<List<Integer>> classes = new ArrayList<>();
        for (ImmutableBitSet equal : graph.equalColumns()) {
            List<Integer> members = equal.toList().stream()
                    .filter(column -> set.get(graph.relationOf(column)))
                    .toList();
            if (members.size() > 1) {
                classes.add(members);
            }
        }
        return classes;
    }

    private static Signature sum(List<Integer> members, IntFunction<Signature> signature) {
        return members.stream().map(signature::apply).reduce(Signature.NOTHING, Signature::and);
    }

    private Signature relations(ImmutableBitSet relations) {
        return sum(relations.toList(), this::role);
    }

    private Signature role(int relation) {
        return plans.rows(graph.relations().get(relation).rel()).then(roles.getOrDefault(relation, Signature.NOTHING));
    }

    private Signature ownColumn(int column) {
        return role(graph.relationOf(column)).then(field(column));
    }

    private Signature field(int column) {
        JoinGraph.Column source = graph.columns().get(column);
        RelNode relation = graph.relations().get(source.relation()).rel();
        return plans.rows(relation)
                .then(
                        source.field() == JoinGraph.Column.MARK
                                ? Signature.of("mark")
                                : plans.column(relation, source.field()));
    }
}
