package dev.reckon.optimizer.estimate;

import com.google.common.base.Suppliers;
import dev.reckon.optimizer.graph.DirectedJoin;
import dev.reckon.optimizer.graph.JoinGraph;
import dev.reckon.optimizer.graph.JoinPredicate;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * The formulas for a join graph. The logarithm of a sub-join's rows is a sum, and so the same in every order: a term
 * for each relation, for each class of equal columns, and for each predicate and directed join that lies within it.
 * The terms are worked out once, as the search asks for thousands of sets.
 */
final class GraphEstimates implements JoinEstimates {
    private static final double LOG_LEAST_FACTOR = Math.log(1e-30);

    private final JoinGraph graph;
    private final GraphColumns columns;
    private final Supplier<GraphGroups> groups;
    private final double[] logRows;
    private final EqualityClass[] classes;
    /** By relation, a class's number and a member's number in turn. */
    private final int[][] memberships;
    /** By the last relation that they need. */
    private final List<List<Term>> terms = new ArrayList<>();

    private final Corrections compositeKeys;
    private final SharedSubsets sharedSubsets;
    private final int[] enteredClasses;

    /** A factor on the rows of every set that holds some relations. */
    private record Term(ImmutableBitSet relations, double logFactor) {}

    GraphEstimates(JoinGraph graph, Estimator estimator) {
        this.graph = graph;
        int count = graph.relations().size();
        columns = new GraphColumns(graph, estimator);
        logRows = new double[count];
        for (int relation = 0; relation < count; relation++) {
            logRows[relation] = Math.log(columns.relation(relation).rows());
            terms.add(new ArrayList<>(0));
        }
        classes = graph.equalColumns().stream()
                .map(members -> new EqualityClass(members, columns::unjoined))
                .toArray(EqualityClass[]::new);
        memberships = memberships();
        enteredClasses = new int[classes.length];
        compositeKeys = new Corrections(count, CompositeKeys.of(graph, columns, classes));
        sharedSubsets = new SharedSubsets(graph, columns);
        groups = Suppliers.memoize(() -> new GraphGroups(graph, columns, this));
        addTerms();
    }

    @Override
    public RowEstimate rows(ImmutableBitSet relations) {
        double log = logRows(relations);
        int first = relations.nextSetBit(0);
        return relations.nextSetBit(first + 1) < 0 && log == logRows[first]
                ? columns.relation(first).node().rows()
                : RowEstimate.formula(Math.exp(log));
    }

    @Override
    public RowEstimate groups(ImmutableBitSet relations, ImmutableBitSet grouped) {
        return groups.get().of(relations, grouped);
    }

    private double logRows(ImmutableBitSet set) {
        double log = compositeKeys.logFactor(set) + sharedSubsets.logFactor(set);
        int entered = 0;
        for (int relation = set.nextSetBit(0); relation >= 0; relation = set.nextSetBit(relation + 1)) {
            log += logRows[relation];
            int[] own = memberships[relation];
            for (int i = 0; i < own.length; i += 2) {
                if (classes[own[i]].enter(own[i + 1])) {
                    enteredClasses[entered++] = own[i];
                }
            }
            List<Term> ending = terms.get(relation);
            for (int i = 0; i < ending.size(); i++) {
                log += set.contains(ending.get(i).relations()) ? ending.get(i).logFactor() : 0;
            }
        }
        for (int i = 0; i < entered; i++) {
            log += classes[enteredClasses[i]].takeLogChance();
        }
        return log;
    }

    private int[][] memberships() {
        IntArrayList[] byRelation = new IntArrayList[logRows.length];
        Arrays.setAll(byRelation, _ -> new IntArrayList(4));
        for (int number = 0; number < classes.length; number++) {
            int[] members = classes[number].columns();
            for (int member = 0; member < members.length; member++) {
                byRelation[graph.relationOf(members[member])].addAll(IntList.of(number, member));
            }
        }
        return Arrays.stream(byRelation).map(IntArrayList::toIntArray).toArray(int[][]::new);
    }

    /** Each term needs those below it: a join the rows of its sides, and a predicate the padding of its columns. */
    private void addTerms() {
        Map<ImmutableBitSet, List<RexNode>> waiting = new LinkedHashMap<>();
        for (JoinPredicate predicate : graph.predicates()) {
            waiting.computeIfAbsent(predicate.relations(), _ -> new ArrayList<>())
                    .add(predicate.condition());
        }
        for (DirectedJoin join : graph.directedJoins()) {
            addPredicates(
                    waiting,
                    relations -> join.left().contains(relations) || join.right().contains(relations));
            addDirected(join);
        }
        addPredicates(waiting, _ -> true);
        graph.equalColumns().forEach(sharedSubsets::note);
    }

    private void addPredicates(Map<ImmutableBitSet, List<RexNode>> waiting, Predicate<ImmutableBitSet> due) {
        for (ImmutableBitSet relations : waiting.keySet().stream().filter(due).toList()) {
            List<RexNode> conjuncts = Objects.requireNonNull(waiting.remove(relations));
            Scope scope = columns.scopeOf(relations);
            double log = logOf(new Narrowing(scope, conjuncts).selectivity().trueFraction());
            for (RexNode conjunct : conjuncts) {
                log -= logOf(ImpliedFilters.counted(conjunct, graph, scope));
            }
            add(relations, Math.min(0, log));
        }
    }

    /** The right side's own terms are in the sum already, so its rows are divided out. */
    private void addDirected(DirectedJoin join) {
        ImmutableBitSet both = join.left().union(join.right());
        JoinSide left = sideOf(join.left());
        JoinSide right = sideOf(join.right());
        Scope scope = columns.scopeOf(both);
        Matching matching = new Matching(join.condition(), scope, left, right);
        add(both, logOf(matching.rowsPerLeftRow(join.type())) - logRows(join.right()));
        sharedSubsets.note(
                join,
                matching,
                scope,
                other -> logOf(new Matching(join.condition(), other, left, right).rowsPerLeftRow(join.type())));
        columns.note(join, matching);
    }

    private void add(ImmutableBitSet relations, double logFactor) {
        terms.get(relations.length() - 1).add(new Term(relations, logFactor));
    }

    private static double logOf(double factor) {
        return Math.max(LOG_LEAST_FACTOR, Math.log(factor));
    }

    private JoinSide sideOf(ImmutableBitSet relations) {
        return relations.cardinality() == 1 && terms.get(relations.nth(0)).isEmpty()
                ? columns.relation(relations.nth(0))
                : new SubJoin(relations);
    }

    private final class SubJoin implements JoinSide {
        private final ImmutableBitSet relations;

        SubJoin(ImmutableBitSet relations) {
            this.relations = relations;
        }

        @Override
        public double rows() {
            return Math.max(1, GraphEstimates.this.rows(relations).rows());
        }

        @Override
        public boolean holds(int column) {
            return relations.get(graph.relationOf(column));
        }

        @Override
        public double groups(ImmutableBitSet grouped) {
            return groups.get().of(relations, grouped).rows();
        }

        @Override
        public @Nullable Key keyWithin(ImmutableBitSet grouped) {
            return null;
        }
    }
}
