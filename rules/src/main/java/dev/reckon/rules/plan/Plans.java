package dev.reckon.rules.plan;

import com.google.common.collect.ImmutableSet;
import dev.reckon.rules.expression.Conjuncts;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.plan.Convention;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.validate.SqlValidatorUtil;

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

    /** A projection whose names are these, made unique. */
    public static RelNode project(RelNode input, List<? extends RexNode> expressions, List<String> names) {
        RelDataType type = RexUtil.createStructType(
                input.getCluster().getTypeFactory(), expressions, names, SqlValidatorUtil.F_SUGGESTER);
        return project(input, expressions, type);
    }

    /** A projection of a known row type. */
    public static RelNode project(RelNode input, List<? extends RexNode> expressions, RelDataType type) {
        RelOptCluster cluster = input.getCluster();
        return new LogicalProject(
                cluster, cluster.traitSetOf(Convention.NONE), List.of(), input, expressions, type, ImmutableSet.of());
    }

    /** A projection of exactly this row type, with a cast on each expression whose type differs. */
    public static RelNode projectAs(RelNode input, List<? extends RexNode> expressions, RelDataType type) {
        RexBuilder builder = input.getCluster().getRexBuilder();
        List<RexNode> cast = new ArrayList<>(expressions.size());
        for (RelDataTypeField field : type.getFieldList()) {
            RexNode expression = expressions.get(field.getIndex());
            cast.add(
                    expression.getType().equals(field.getType())
                            ? expression
                            : builder.makeAbstractCast(field.getType(), expression, false));
        }
        return project(input, cast, type);
    }

    /** A reference to each of a node's columns, in a new list. */
    public static List<RexNode> columns(RelNode node) {
        List<RexNode> columns = new ArrayList<>(width(node));
        for (RelDataTypeField field : node.getRowType().getFieldList()) {
            columns.add(new RexInputRef(field.getIndex(), field.getType()));
        }
        return columns;
    }

    /** How many columns a node has. */
    public static int width(RelNode node) {
        return node.getRowType().getFieldCount();
    }
}
