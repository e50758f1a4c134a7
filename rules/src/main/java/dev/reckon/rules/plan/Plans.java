package dev.reckon.rules.plan;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import dev.reckon.rules.expression.Conjuncts;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.calcite.plan.Convention;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.RelCollation;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexFieldCollation;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.schema.TransientTable;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.apache.calcite.util.ImmutableBitSet;

/** Builds nodes exactly as asked. Calcite's own factories simplify and query metadata, which costs far more. */
public final class Plans {
    private Plans() {}

    /** The node over rewritten inputs, or the node itself if none changed. */
    public static RelNode mapInputs(RelNode node, UnaryOperator<RelNode> rewrite) {
        List<RelNode> inputs = new ArrayList<>(node.getInputs());
        for (int i = 0; i < inputs.size(); i++) {
            inputs.set(i, rewrite.apply(inputs.get(i)));
        }
        return withInputs(node, inputs);
    }

    /** The node with the plan of each subquery in its own expressions rewritten. */
    public static RelNode mapSubqueries(RelNode node, UnaryOperator<RelNode> rewrite) {
        return node.accept(new RexShuttle() {
            @Override
            public RexNode visitSubQuery(RexSubQuery subquery) {
                return ((RexSubQuery) super.visitSubQuery(subquery)).clone(rewrite.apply(subquery.rel));
            }
        });
    }

    /** The node over these inputs, or the node itself if they are its own. */
    public static RelNode withInputs(RelNode node, List<RelNode> inputs) {
        return inputs.equals(node.getInputs()) ? node : node.copy(node.getTraitSet(), inputs);
    }

    /** A filter, or the input itself if there are no conjuncts. */
    public static RelNode filter(RelNode input, Collection<? extends RexNode> conjuncts) {
        if (conjuncts.isEmpty()) {
            return input;
        }
        RelOptCluster cluster = input.getCluster();
        RexNode condition = Conjuncts.and(cluster.getRexBuilder(), conjuncts);
        return new LogicalFilter(cluster, cluster.traitSetOf(Convention.NONE), input, condition, ImmutableSet.of());
    }

    /** A filter with other conjuncts over another input, which keeps its hints and correlation variables. */
    public static RelNode refilter(Filter filter, RelNode input, List<RexNode> conjuncts) {
        if (conjuncts.isEmpty()) {
            return input;
        }
        if (input == filter.getInput() && conjuncts.equals(Conjuncts.of(filter.getCondition()))) {
            return filter;
        }
        RelOptCluster cluster = input.getCluster();
        return filter.copy(
                cluster.traitSetOf(Convention.NONE), input, Conjuncts.and(cluster.getRexBuilder(), conjuncts));
    }

    /** A projection with other expressions over another input, which keeps its hints and correlation variables. */
    public static RelNode reproject(Project project, RelNode input, List<RexNode> expressions, RelDataType type) {
        return project.copy(
                input.getCluster().traitSetOf(Convention.NONE), input, typed(input, expressions, type), type);
    }

    /** A join on all of the conjuncts. */
    public static RelNode join(RelNode left, RelNode right, JoinRelType type, Collection<? extends RexNode> conjuncts) {
        RexNode condition = Conjuncts.and(left.getCluster().getRexBuilder(), conjuncts);
        return LogicalJoin.create(left, right, List.of(), condition, ImmutableSet.of(), type);
    }

    /** A join with other parts, which keeps its hints. */
    public static RelNode rejoin(Join join, RelNode left, RelNode right, JoinRelType type, RexNode condition) {
        return left == join.getLeft()
                        && right == join.getRight()
                        && type == join.getJoinType()
                        && condition == join.getCondition()
                ? join
                : join.copy(join.getTraitSet(), condition, left, right, type, join.isSemiJoinDone());
    }

    /** An aggregate with one grouping set. */
    public static RelNode aggregate(RelNode input, ImmutableBitSet keys, List<AggregateCall> calls) {
        return LogicalAggregate.create(input, List.of(), keys, null, calls);
    }

    /** A plain call on some columns, typed for an aggregate that has keys or has none. */
    public static AggregateCall call(SqlAggFunction function, RelNode input, boolean grouped, Integer... columns) {
        return AggregateCall.create(
                function,
                false,
                false,
                false,
                List.of(),
                List.of(columns),
                -1,
                null,
                RelCollations.EMPTY,
                !grouped,
                input,
                null,
                null);
    }

    /** A projection in which a column keeps its name. */
    public static RelNode project(RelNode input, List<? extends RexNode> expressions) {
        return project(input, expressions, namesOf(input, expressions));
    }

    /** A ROW of expressions over a node, in which a column keeps its name. */
    public static RexNode row(RelNode input, List<RexNode> fields) {
        RelDataType type = typeOf(input, fields, namesOf(input, fields));
        return input.getCluster().getRexBuilder().makeCall(type, SqlStdOperatorTable.ROW, fields);
    }

    private static List<String> namesOf(RelNode input, List<? extends RexNode> expressions) {
        List<String> inputNames = input.getRowType().getFieldNames();
        List<String> names = new ArrayList<>(expressions.size());
        for (RexNode expression : expressions) {
            names.add(
                    expression instanceof RexInputRef column ? inputNames.get(column.getIndex()) : "$f" + names.size());
        }
        return names;
    }

    private static RelDataType typeOf(RelNode input, List<? extends RexNode> expressions, List<String> names) {
        return RexUtil.createStructType(
                input.getCluster().getTypeFactory(), expressions, names, SqlValidatorUtil.F_SUGGESTER);
    }

    /** All of a node's columns, and then these expressions. */
    public static RelNode extend(RelNode input, List<? extends RexNode> expressions) {
        List<RexNode> all = columns(input);
        all.addAll(expressions);
        return project(input, all);
    }

    /** A projection whose names are these, made unique. */
    public static RelNode project(RelNode input, List<? extends RexNode> expressions, List<String> names) {
        return project(input, expressions, typeOf(input, expressions, names));
    }

    /** A projection of a known row type. */
    public static RelNode project(RelNode input, List<? extends RexNode> expressions, RelDataType type) {
        RelOptCluster cluster = input.getCluster();
        return new LogicalProject(
                cluster, cluster.traitSetOf(Convention.NONE), List.of(), input, expressions, type, ImmutableSet.of());
    }

    /** A projection of exactly this row type, with a cast on each expression whose type differs. */
    public static RelNode projectAs(RelNode input, List<? extends RexNode> expressions, RelDataType type) {
        return project(input, typed(input, expressions, type), type);
    }

    private static List<RexNode> typed(RelNode input, List<? extends RexNode> expressions, RelDataType type) {
        RexBuilder builder = input.getCluster().getRexBuilder();
        List<RexNode> cast = new ArrayList<>(expressions.size());
        for (RelDataTypeField field : type.getFieldList()) {
            RexNode expression = expressions.get(field.getIndex());
            cast.add(
                    expression.getType().equals(field.getType())
                            ? expression
                            : builder.makeAbstractCast(field.getType(), expression, false));
        }
        return cast;
    }

    /** A reference to each of a node's columns, in a new list. */
    public static List<RexNode> columns(RelNode node) {
        List<RexNode> columns = new ArrayList<>(width(node));
        for (RelDataTypeField field : node.getRowType().getFieldList()) {
            columns.add(new RexInputRef(field.getIndex(), field.getType()));
        }
        return columns;
    }

    /** A reference to one of a node's columns. */
    public static RexNode column(RelNode node, int index) {
        return RexInputRef.of(index, node.getRowType());
    }

    /** Whether a scan reads a recursive query's last round. It has that query's name, which a real table may have too. */
    public static boolean isWorkingTable(TableScan scan) {
        return scan.getTable().unwrap(TransientTable.class) != null;
    }

    /** How many columns a node has. */
    public static int width(RelNode node) {
        return node.getRowType().getFieldCount();
    }

    /** An order of a node's rows, as the sort keys of a window over them. */
    public static ImmutableList<RexFieldCollation> windowOrder(RelNode node, RelCollation order) {
        ImmutableList.Builder<RexFieldCollation> keys = ImmutableList.builder();
        for (RelFieldCollation key : order.getFieldCollations()) {
            Set<SqlKind> flags = EnumSet.noneOf(SqlKind.class);
            if (key.direction.isDescending()) {
                flags.add(SqlKind.DESCENDING);
            }
            if (key.nullDirection != RelFieldCollation.NullDirection.UNSPECIFIED) {
                flags.add(
                        key.nullDirection == RelFieldCollation.NullDirection.FIRST
                                ? SqlKind.NULLS_FIRST
                                : SqlKind.NULLS_LAST);
            }
            keys.add(new RexFieldCollation(column(node, key.getFieldIndex()), flags));
        }
        return keys.build();
    }
}
