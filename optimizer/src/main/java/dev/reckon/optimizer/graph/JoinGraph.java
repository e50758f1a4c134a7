package dev.reckon.optimizer.graph;

import dev.reckon.optimizer.target.Semantics;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * A region of joins with the order taken out. Relations are numbered from left to right as written, and columns across
 * all of them, so an expression means the same in whichever order the relations are joined.
 *
 * @param relations the inputs of the region
 * @param columns where each column comes from
 * @param equalColumns sets of columns that inner joins make equal and not NULL; any two of a set may be joined on
 * @param predicates the other conjuncts of inner joins, and of filters among the joins
 * @param directedJoins the outer, semi, anti and mark joins, each after those below it
 * @param outputs the region's result, as expressions over the columns
 * @param written the joins as the query has them, each after those below it
 */
public record JoinGraph(
        List<Relation> relations,
        List<Column> columns,
        List<ImmutableBitSet> equalColumns,
        List<JoinPredicate> predicates,
        List<DirectedJoin> directedJoins,
        List<RexNode> outputs,
        List<WrittenJoin> written) {

    /** Whether a node is a join that can be reordered, or projections and filters that can move past one below. */
    public static boolean isRegion(RelNode rel) {
        return RegionBounds.isInside(rel, false);
    }

    /** The graph of the region whose top is this node. Any other node gives a graph of one relation. */
    public static JoinGraph of(RelNode top, Semantics semantics) {
        return new GraphExtractor(semantics).extract(top);
    }

    /** The same under Reckon's own semantics, which are near enough for an estimate on any engine. */
    public static JoinGraph of(RelNode top) {
        return of(top, Semantics.STANDARD);
    }

    /**
     * One input of the region.
     *
     * @param rel anything but a join that can be reordered: typically a projection of a filtered scan
     * @param firstColumn the number of its first column; the others follow
     */
    public record Relation(RelNode rel, int firstColumn) {}

    /**
     * A field of a relation, or the mark of a mark join.
     *
     * @param relation the relation's number; for a mark, that of the first relation on its join's right
     * @param field the position in the relation's row, or {@link #MARK}
     */
    public record Column(int relation, int field) {
        /** The field of a column that a mark join adds. */
        public static final int MARK = -1;
    }

    /** A join of the relations from {@code from} up to {@code middle} with those from there up to {@code to}. */
    public record WrittenJoin(int from, int middle, int to) {}

    /** The set of all relations. */
    public ImmutableBitSet all() {
        return ImmutableBitSet.range(relations.size());
    }

    /** The relation that a column comes from. */
    public int relationOf(int column) {
        return columns.get(column).relation();
    }

    /** The type that a column other than a mark has in its relation. */
    public RelDataType typeOf(int column) {
        Column source = columns.get(column);
        return relations
                .get(source.relation())
                .rel()
                .getRowType()
                .getFieldList()
                .get(source.field())
                .getType();
    }

    /** The relations that some columns come from. */
    public ImmutableBitSet relationsOf(ImmutableBitSet someColumns) {
        ImmutableBitSet.Builder found = ImmutableBitSet.builder();
        someColumns.forEachInt(column -> found.set(relationOf(column)));
        return found.build();
    }

    /** The members of a set that are joined by inner joins: those on the right of no directed join within it. */
    public ImmutableBitSet innerPart(ImmutableBitSet set) {
        ImmutableBitSet inner = set;
        for (DirectedJoin join : directedJoins) {
            if (join.isWithin(set)) {
                inner = inner.except(join.right());
            }
        }
        return inner;
    }

    /** The columns of one relation. */
    public ImmutableBitSet columnsOf(int relation) {
        Relation member = relations.get(relation);
        return ImmutableBitSet.range(
                member.firstColumn(),
                member.firstColumn() + member.rel().getRowType().getFieldCount());
    }

    /** This graph over inputs that give the same rows. */
    public JoinGraph withInputs(UnaryOperator<RelNode> replacement) {
        List<Relation> replaced = relations.stream()
                .map(relation -> new Relation(replacement.apply(relation.rel()), relation.firstColumn()))
                .toList();
        return new JoinGraph(replaced, columns, equalColumns, predicates, directedJoins, outputs, written);
    }
}
