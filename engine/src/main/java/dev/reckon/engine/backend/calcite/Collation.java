package dev.reckon.engine.backend.calcite;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import dev.reckon.engine.backend.Backend;
import dev.reckon.engine.backend.calcite.operator.Operator;
import dev.reckon.engine.backend.calcite.operator.Sorts;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.rules.expression.Expressions;
import dev.reckon.rules.function.ByKeyFunction;
import dev.reckon.rules.plan.PlanSearch;
import dev.reckon.rules.plan.Plans;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rel.logical.LogicalValues;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.Sarg;

/**
 * Keeps a database's order of strings in the part of a plan that runs in process, where strings otherwise compare by
 * code point. A sort asks the database for the order of its keys. Any other use of the order is refused.
 */
record Collation(Backend database, RelOptCluster cluster) {
    /** Every collation of a language has these the other way round. */
    private static final List<String> BY_CODE_POINT = List.of("B", "a");

    /** All of a sort's rows, in order. */
    Operator sort(Operator input, Sort sort) {
        return Sorts.collated(input, sort.getCollation().getFieldCollations(), this::inOrder);
    }

    /** Fails if a node other than a sort would give another result in process. */
    void check(RelNode node) {
        if (ordersStrings(node) && !inOrder(BY_CODE_POINT).equals(BY_CODE_POINT)) {
            throw new ReckonException("Beside or above a sketch, only ORDER BY can follow the database's collation."
                    + " Compare the strings, or take their least or greatest, in a subquery that has no sketch.");
        }
    }

    private List<String> inOrder(Collection<String> strings) {
        RelDataType text = cluster.getTypeFactory().createSqlType(SqlTypeName.VARCHAR);
        ImmutableList<ImmutableList<RexLiteral>> tuples = strings.stream()
                .map(string -> ImmutableList.of(cluster.getRexBuilder().makeLiteral(string)))
                .collect(ImmutableList.toImmutableList());
        RelNode values = LogicalValues.create(
                cluster, cluster.getTypeFactory().builder().add("string", text).build(), tuples);
        return database.run(LogicalSort.create(values, RelCollations.of(0), null, null)).toList().stream()
                .map(row -> (String) requireNonNull(row.getFirst()))
                .toList();
    }

    private static boolean ordersStrings(RelNode node) {
        if (node instanceof Aggregate aggregate) {
            List<RexNode> columns = Plans.columns(aggregate.getInput());
            return aggregate.getAggCallList().stream()
                    .anyMatch(call -> anyString(Stream.concat(
                            compared(call.getAggregation(), Lists.transform(call.getArgList(), columns::get)).stream(),
                            call.getCollation().getKeys().stream().map(columns::get))));
        }
        return Expressions.any(
                PlanSearch.expressionsOf(node),
                part -> part instanceof RexCall call
                        && (anyString(compared(call.op, call.operands).stream())
                                || (call instanceof RexOver over
                                        && anyString(over.getWindow().orderKeys.stream()
                                                .map(key -> key.left)))));
    }

    /** The arguments that a function puts in order. */
    private static List<RexNode> compared(SqlOperator function, List<RexNode> arguments) {
        return switch (function.kind) {
            case LESS_THAN,
                    LESS_THAN_OR_EQUAL,
                    GREATER_THAN,
                    GREATER_THAN_OR_EQUAL,
                    SOME,
                    ALL,
                    GREATEST,
                    LEAST,
                    GREATEST_PG,
                    LEAST_PG,
                    MIN,
                    MAX,
                    MODE -> arguments;
            case SEARCH ->
                ((RexLiteral) arguments.get(1)).getValue() instanceof Sarg<?> set
                                && !set.isPoints()
                                && !set.isComplementedPoints()
                        ? arguments
                        : List.of();
            default -> ByKeyFunction.policyOf(function) != null ? arguments.subList(1, 2) : List.of();
        };
    }

    private static boolean anyString(Stream<RexNode> values) {
        return values.map(RexNode::getType).anyMatch(Collation::holdsStrings);
    }

    private static boolean holdsStrings(RelDataType type) {
        return SqlTypeUtil.isCharacter(type)
                || (type.isStruct() && type.getFieldList().stream().anyMatch(field -> holdsStrings(field.getType())));
    }
}
