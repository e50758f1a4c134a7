package dev.reckon.engine.backend.sql;

import dev.reckon.engine.error.ReckonException;
import dev.reckon.rules.expression.Columns;
import dev.reckon.rules.expression.Conjuncts;
import dev.reckon.rules.expression.Effects;
import dev.reckon.rules.plan.PlanSearch;
import dev.reckon.rules.plan.Proofs;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelCollation;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.rex.RexWindow;
import org.apache.calcite.rex.RexWindowBound;
import org.apache.calcite.rex.RexWindowExclusion;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlQuantifyOperator;
import org.apache.calcite.util.Sarg;
import org.jspecify.annotations.Nullable;

/** Writes one statement's expressions. Each is given the SQL of the columns that its input references stand for. */
final class Expressions {
    private final Dialect dialect;
    private final Function<RelNode, String> subQueries;
    private final @Nullable List<? extends @Nullable Object> parameters;
    private final Map<CorrelationId, List<String>> outerRows = new HashMap<>();

    /** Parameters stay marks if there is no list of their values. */
    Expressions(
            Dialect dialect,
            Function<RelNode, String> subQueries,
            @Nullable List<? extends @Nullable Object> parameters) {
        this.dialect = dialect;
        this.subQueries = subQueries;
        this.parameters = parameters;
    }

    /** Does some writing with correlation variables standing for a row. */
    <T> T correlated(Set<CorrelationId> variables, List<String> row, Supplier<T> writing) {
        if (variables.isEmpty()) {
            return writing.get();
        }
        Map<CorrelationId, List<String>> before = Map.copyOf(outerRows);
        variables.forEach(variable -> outerRows.put(variable, row));
        T written = writing.get();
        outerRows.clear();
        outerRows.putAll(before);
        return written;
    }

    /** Whether what is being written may read the row of a query around it. */
    boolean isInCorrelation() {
        return !outerRows.isEmpty();
    }

    List<String> writeAll(List<? extends RexNode> expressions, List<String> row) {
        List<String> written = new ArrayList<>(expressions.size());
        for (RexNode expression : expressions) {
            written.add(write(expression, row));
        }
        return written;
    }

    /** The conjuncts of a condition that only keeps or drops rows, where IS TRUE would merely hide a join key. */
    List<String> conjuncts(RexNode condition, List<String> row) {
        List<String> written = new ArrayList<>();
        for (RexNode conjunct : Conjuncts.of(condition)) {
            if (conjunct.isA(SqlKind.IS_TRUE)) {
                written.addAll(conjuncts(((RexCall) conjunct).getOperands().getFirst(), row));
            } else {
                written.add(write(conjunct, row));
            }
        }
        return written;
    }

    /** The same for a filter or a join. A comparison between columns stays bare, as it may be a key. */
    List<String> conjunctsOf(RelNode operator, RexNode condition, List<String> row) {
        List<String> written = new ArrayList<>();
        for (RexNode conjunct : Conjuncts.of(condition)) {
            boolean key = conjunct.isA(SqlKind.BINARY_COMPARISON)
                    && ((RexCall) conjunct)
                            .getOperands().stream()
                                    .noneMatch(side -> Columns.of(side).isEmpty());
            if (!key
                    && Effects.isMovable(conjunct)
                    && Effects.canFail(conjunct)
                    && PlanSearch.anyNode(
                            operator, node -> node instanceof Join join && join.getJoinType() != JoinRelType.INNER)) {
                written.add(dialect.uncopied(write(conjunct, row)));
            } else {
                written.addAll(conjuncts(conjunct, row));
            }
        }
        return written;
    }

    String write(RexNode expression, List<String> row) {
        return switch (expression) {
            case RexInputRef column -> row.get(column.getIndex());
            case RexLiteral literal -> literal(literal, literal.getType());
            case RexDynamicParam parameter -> parameter(parameter);
            case RexFieldAccess access -> field(access, row);
            case RexSubQuery subQuery -> subQuery(subQuery, row);
            case RexOver over -> over(over, row);
            case RexCall call when call.isA(SqlKind.SEARCH) -> search(call, row);
            case RexCall call -> Functions.write(new Call(call, writeAll(call.getOperands(), row), dialect));
            default -> throw dialect.unsupported("the expression " + expression);
        };
    }

    String literal(RexLiteral literal, RelDataType type) {
        return Literals.write(literal.getValueAs(Comparable.class), type, dialect);
    }

    static List<String> sortKeys(RelCollation collation, List<String> row) {
        return collation.getFieldCollations().stream()
                .map(key -> sortKey(row.get(key.getFieldIndex()), key.direction, key.nullDirection))
                .toList();
    }

    /** A sort key always says where NULLs go, as engines disagree. */
    private static String sortKey(
            String key, RelFieldCollation.Direction direction, RelFieldCollation.NullDirection nulls) {
        RelFieldCollation.NullDirection placed =
                nulls == RelFieldCollation.NullDirection.UNSPECIFIED ? direction.defaultNullDirection() : nulls;
        return key
                + (direction.isDescending() ? " DESC" : "")
                + (placed == RelFieldCollation.NullDirection.FIRST ? " NULLS FIRST" : " NULLS LAST");
    }

    private String parameter(RexDynamicParam parameter) {
        int number = parameter.getIndex() + 1;
        if (parameters == null) {
            return dialect.cast("$" + number, parameter.getType());
        }
        if (number > parameters.size()) {
            throw new ReckonException("Parameter " + number + " has no value");
        }
        return Literals.write(parameters.get(parameter.getIndex()), parameter.getType(), dialect);
    }

    private String field(RexFieldAccess access, List<String> row) {
        int index = access.getField().getIndex();
        if (access.getReferenceExpr() instanceof RexCorrelVariable variable) {
            return dialect.outerColumn(
                    Objects.requireNonNull(outerRows.get(variable.id), () -> "no operator sets " + variable)
                            .get(index));
        }
        return dialect.field(write(access.getReferenceExpr(), row), index);
    }

    private String search(RexCall call, List<String> row) {
        RexNode operand = call.getOperands().getFirst();
        RexLiteral ranges = (RexLiteral) call.getOperands().get(1);
        Sarg<?> sarg = Objects.requireNonNull(ranges.getValueAs(Sarg.class));
        Function<Object, String> literal = value -> Literals.comparand(value, ranges.getType(), dialect);
        if (Effects.isDeterministic(operand)) {
            return Searches.write(write(operand, row), sarg, literal);
        }
        return "(SELECT %s FROM (SELECT %s AS v) AS once)"
                .formatted(Searches.write("once.v", sarg, literal), write(operand, row));
    }

    private String subQuery(RexSubQuery subQuery, List<String> row) {
        String query = "(" + subQueries.apply(subQuery.rel) + ")";
        List<String> operands = writeAll(subQuery.getOperands(), row);
        if (subQuery.getOperator() instanceof SqlQuantifyOperator quantifier) {
            return "((%s) %s %s %s)"
                    .formatted(String.join(", ", operands), quantifier.comparisonKind.sql, quantifier.getKind(), query);
        }
        return switch (subQuery.getKind()) {
            case SCALAR_QUERY -> Proofs.hasAtMostOneRow(subQuery.rel) ? query : dialect.onlyValue(query);
            case EXISTS -> "(EXISTS " + query + ")";
            case IN ->
                dialect.in(
                        operands,
                        query,
                        !RelOptUtil.getVariablesUsed(subQuery.rel).isEmpty());
            case ARRAY_QUERY_CONSTRUCTOR -> "ARRAY" + query;
            default -> throw dialect.unsupported(subQuery.getOperator() + " over a subquery");
        };
    }

    private String over(RexOver over, List<String> row) {
        return Aggregations.write(
                new Aggregation(
                        over.getAggOperator(),
                        over.getType(),
                        writeAll(over.getOperands(), row),
                        RexUtil.types(over.getOperands()),
                        over.isDistinct(),
                        over.ignoreNulls(),
                        List.of(),
                        null,
                        window(over, row)),
                dialect);
    }

    private String window(RexOver over, List<String> row) {
        RexWindow window = over.getWindow();
        List<String> clauses = new ArrayList<>();
        if (!window.partitionKeys.isEmpty()) {
            clauses.add("PARTITION BY " + String.join(", ", writeAll(window.partitionKeys, row)));
        }
        if (!window.orderKeys.isEmpty()) {
            List<String> keys = window.orderKeys.stream()
                    .map(key ->
                            sortKey(windowKey(key.getKey(), window, row), key.getDirection(), key.getNullDirection()))
                    .toList();
            clauses.add("ORDER BY " + String.join(", ", keys));
        }
        if (over.getAggOperator().allowsFraming()) {
            clauses.add("%s BETWEEN %s AND %s"
                    .formatted(
                            window.isRows() ? "ROWS" : "RANGE",
                            bound(window.getLowerBound(), row),
                            bound(window.getUpperBound(), row)));
            if (window.getExclude() != RexWindowExclusion.EXCLUDE_NO_OTHER) {
                clauses.add(window.getExclude().toString());
            }
        }
        return String.join(" ", clauses);
    }

    private String windowKey(RexNode key, RexWindow window, List<String> row) {
        boolean overMonths = Stream.of(window.getLowerBound(), window.getUpperBound())
                .map(RexWindowBound::getOffset)
                .anyMatch(offset -> offset != null && Intervals.isMonths(offset.getType()));
        return overMonths ? dialect.keyOfMonths(write(key, row)) : write(key, row);
    }

    private String bound(RexWindowBound bound, List<String> row) {
        if (bound.isCurrentRow()) {
            return "CURRENT ROW";
        }
        RexNode offset = bound.getOffset();
        return (offset == null ? "UNBOUNDED" : write(offset, row))
                + (bound.isPreceding() ? " PRECEDING" : " FOLLOWING");
    }
}
