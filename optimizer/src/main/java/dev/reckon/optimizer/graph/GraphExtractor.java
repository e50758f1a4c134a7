package dev.reckon.optimizer.graph;

import dev.reckon.optimizer.graph.JoinGraph.Column;
import dev.reckon.optimizer.graph.JoinGraph.Relation;
import dev.reckon.optimizer.graph.JoinGraph.WrittenJoin;
import dev.reckon.optimizer.target.Semantics;
import dev.reckon.rules.expression.Columns;
import dev.reckon.rules.expression.Conjuncts;
import dev.reckon.rules.expression.Nulls;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.ImmutableBitSet;

/** Walks one region from the top, and takes it apart into a {@link JoinGraph}. */
final class GraphExtractor {
    private final Semantics semantics;
    private final List<Relation> relations = new ArrayList<>();
    private final List<Column> columns = new ArrayList<>();
    private final EqualColumns equalColumns = new EqualColumns();
    private final List<JoinPredicate> predicates = new ArrayList<>();
    private final List<DirectedJoin> directedJoins = new ArrayList<>();
    private final List<WrittenJoin> written = new ArrayList<>();

    /**
     * A node of the region, taken apart.
     *
     * @param fields the node's row, over the graph's columns
     */
    private record Part(Subtree tree, List<RexNode> fields) {}

    GraphExtractor(Semantics semantics) {
        this.semantics = semantics;
    }

    JoinGraph extract(RelNode top) {
        List<RexNode> outputs = visit(top, false).fields();
        return new JoinGraph(relations, columns, equalColumns.sets(), predicates, directedJoins, outputs, written);
    }

    private Part visit(RelNode rel, boolean padded) {
        return RegionBounds.isInside(rel, padded) ? visitInside(rel, padded) : addRelation(rel);
    }

    private Part visitInside(RelNode rel, boolean padded) {
        if (rel instanceof Join join) {
            return visitJoin(join, padded);
        }
        Part input = visitInside(rel.getInput(0), padded);
        if (rel instanceof Filter filter) {
            return new Part(addConjuncts(filter.getCondition(), input), input.fields());
        }
        List<RexNode> fields = new ArrayList<>();
        for (RexNode expression : ((Project) rel).getProjects()) {
            fields.add(Columns.replace(expression, column -> input.fields().get(column.getIndex())));
        }
        return new Part(input.tree(), fields);
    }

    private Part addRelation(RelNode rel) {
        int relation = relations.size();
        relations.add(new Relation(rel, columns.size()));
        List<RexNode> fields = new ArrayList<>();
        for (RelDataTypeField field : rel.getRowType().getFieldList()) {
            fields.add(new RexInputRef(columns.size(), field.getType()));
            columns.add(new Column(relation, field.getIndex()));
        }
        return new Part(Subtree.of(relation), fields);
    }

    private Part visitJoin(Join join, boolean padded) {
        JoinRelType type = join.getJoinType();
        int from = relations.size();
        Part left = visit(join.getLeft(), padded || type.generatesNullsOnLeft());
        int middle = relations.size();
        Part right = visit(join.getRight(), padded || type.generatesNullsOnRight());
        written.add(new WrittenJoin(from, middle, relations.size()));

        List<RexNode> both = new ArrayList<>(left.fields());
        both.addAll(right.fields());
        if (type == JoinRelType.INNER) {
            return new Part(
                    addConjuncts(join.getCondition(), new Part(left.tree().with(right.tree()), both)), both);
        }
        RexNode condition = Columns.replace(join.getCondition(), column -> both.get(column.getIndex()));
        return switch (type) {
            case LEFT -> new Part(addDirected(type, left.tree(), right.tree(), condition, -1), both);
            case RIGHT -> new Part(addDirected(JoinRelType.LEFT, right.tree(), left.tree(), condition, -1), both);
            case LEFT_MARK -> {
                RexInputRef mark = new RexInputRef(
                        columns.size(),
                        join.getRowType().getFieldList().getLast().getType());
                columns.add(new Column(middle, Column.MARK));
                List<RexNode> marked = new ArrayList<>(left.fields());
                marked.add(mark);
                yield new Part(addDirected(type, left.tree(), right.tree(), condition, mark.getIndex()), marked);
            }
            default -> new Part(addDirected(type, left.tree(), right.tree(), condition, -1), left.fields());
        };
    }

    private Subtree addConjuncts(RexNode condition, Part input) {
        Subtree tree = input.tree();
        for (RexNode original : Conjuncts.of(condition)) {
            RexNode conjunct =
                    Columns.replace(original, column -> input.fields().get(column.getIndex()));
            if (!addEquality(conjunct, tree)) {
                ImmutableBitSet read = Columns.of(conjunct);
                ImmutableBitSet needed = read.isEmpty()
                        ? ImmutableBitSet.of(tree.inner().nth(0))
                        : tree.withPaddingJoins(relationsOf(read));
                predicates.add(new JoinPredicate(conjunct, read, needed));
                tree = tree.filteredOn(needed);
            }
        }
        return tree;
    }

    /** Takes in {@code a = b} if no join has padded them, and equality carries on from them to others. */
    private boolean addEquality(RexNode conjunct, Subtree tree) {
        if (conjunct.getKind() == SqlKind.EQUALS
                && ((RexCall) conjunct).getOperands().get(0) instanceof RexInputRef a
                && ((RexCall) conjunct).getOperands().get(1) instanceof RexInputRef b
                && a.getIndex() != b.getIndex()
                && tree.inner().get(columns.get(a.getIndex()).relation())
                && tree.inner().get(columns.get(b.getIndex()).relation())
                && isTransitive(a, b)) {
            equalColumns.equate(a.getIndex(), b.getIndex());
            return true;
        }
        return false;
    }

    /**
     * An implied cast can lose digits. And an engine's own strings may be of several kinds: in PostgreSQL, a CHAR 'a'
     * equals both the text 'a' and the VARCHAR 'a ', which differ. So such a column is equated with one other at most.
     */
    private boolean isTransitive(RexInputRef a, RexInputRef b) {
        if (SqlTypeUtil.isCharacter(a.getType())
                && !semantics.stringsByCodePoint()
                && (equalColumns.has(a.getIndex()) || equalColumns.has(b.getIndex()))) {
            return false;
        }
        return a.getType().getSqlTypeName() == b.getType().getSqlTypeName()
                || (SqlTypeUtil.isIntType(a.getType()) && SqlTypeUtil.isIntType(b.getType()));
    }

    private Subtree addDirected(JoinRelType type, Subtree kept, Subtree other, RexNode condition, int mark) {
        ImmutableBitSet read = Columns.of(condition);
        ImmutableBitSet referenced = relationsOf(read);
        ImmutableBitSet left;
        ImmutableBitSet right;
        if (type == JoinRelType.LEFT) {
            left = kept.neededToKeep(referenced, lower -> rejectsNulls(condition, lower.right()));
            right = other.neededToPad(referenced, lower -> rejectsNulls(lower.condition(), lower.left()));
        } else {
            left = kept.neededToKeep(referenced, _ -> false);
            right = other.all();
        }
        DirectedJoin join = new DirectedJoin(type, left, right, condition, read, mark);
        directedJoins.add(join);
        return kept.directedAt(other, join);
    }

    private boolean rejectsNulls(RexNode condition, ImmutableBitSet paddedRelations) {
        return Nulls.rejects(
                condition, column -> paddedRelations.get(columns.get(column).relation()));
    }

    private ImmutableBitSet relationsOf(ImmutableBitSet read) {
        ImmutableBitSet.Builder found = ImmutableBitSet.builder();
        read.forEachInt(column -> found.set(columns.get(column).relation()));
        return found.build();
    }
}
