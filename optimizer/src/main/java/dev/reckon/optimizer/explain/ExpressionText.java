package dev.reckon.optimizer.explain;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.collect.BoundType;
import com.google.common.collect.Range;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.apache.calcite.avatica.util.ByteString;
import org.apache.calcite.rel.RelCollation;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.rex.RexUnknownAs;
import org.apache.calcite.rex.RexWindow;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSyntax;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.DateString;
import org.apache.calcite.util.NlsString;
import org.apache.calcite.util.Sarg;
import org.apache.calcite.util.TimeString;
import org.apache.calcite.util.TimestampString;
import org.jspecify.annotations.Nullable;

/** Writes expressions for people: SQL-like, with column names, and with long lists cut short. */
final class ExpressionText {
    private static final int LONGEST_LIST = 12;

    private final IntFunction<String> columnNames;

    ExpressionText(IntFunction<String> columnNames) {
        this.columnNames = columnNames;
    }

    /** The first items of a list, and the number of the rest. */
    static <T> String list(Collection<T> items, String separator, Function<T, String> text) {
        String shown = items.stream().limit(LONGEST_LIST).map(text).collect(Collectors.joining(separator));
        return items.size() > LONGEST_LIST ? shown + separator + "… " + (items.size() - LONGEST_LIST) + " more" : shown;
    }

    String column(int index) {
        return columnNames.apply(index);
    }

    String of(RexNode expression) {
        return switch (expression) {
            case RexInputRef column -> column(column.getIndex());
            case RexLiteral literal -> literal(literal);
            case RexFieldAccess access ->
                of(access.getReferenceExpr()) + "." + access.getField().getName();
            case RexSubQuery subquery -> subquery(subquery);
            case RexOver over -> function(over) + " OVER (" + window(over.getWindow()) + ")";
            case RexCall call -> call(call);
            default -> expression.toString();
        };
    }

    String of(AggregateCall call) {
        String arguments = call.getArgList().isEmpty() ? "*" : columns(call.getArgList());
        String order = call.getCollation().getKeys().isEmpty() ? "" : " ORDER BY " + of(call.getCollation());
        return Ascii.toLowerCase(call.getAggregation().getName()).replace("$", "")
                + "(" + (call.isDistinct() ? "DISTINCT " : "") + arguments + order + ")"
                + (call.hasFilter() ? " FILTER (WHERE " + column(call.filterArg) + ")" : "");
    }

    String of(RelCollation order) {
        return list(
                order.getFieldCollations(),
                ", ",
                key -> column(key.getFieldIndex())
                        + (key.getDirection().isDescending() ? " DESC" : "")
                        + (key.nullDirection == key.getDirection().defaultNullDirection()
                                ? ""
                                : " NULLS " + key.nullDirection));
    }

    String columns(List<Integer> indexes) {
        return list(indexes, ", ", this::column);
    }

    private String call(RexCall call) {
        SqlOperator operator = call.getOperator();
        List<RexNode> operands = call.getOperands();
        return switch (call.getKind()) {
            case CAST ->
                SqlTypeUtil.equalSansNullability(operands.getFirst().getType(), call.getType())
                        ? operand(operands.getFirst(), call)
                        : "cast(" + of(operands.getFirst()) + " AS " + call.getType() + ")";
            case CASE -> caseWhen(operands);
            case SEARCH ->
                search(operand(operands.get(0), call), (Sarg<?>)
                        requireNonNull(((RexLiteral) operands.get(1)).getValue()));
            case LIKE, SIMILAR -> infix(call, operator.getName());
            default ->
                switch (operator.getSyntax()) {
                    case BINARY -> infix(call, operator.getName());
                    case PREFIX -> operator.getName() + " " + operand(operands.getFirst(), call);
                    case POSTFIX -> operand(operands.getFirst(), call) + " " + operator.getName();
                    default -> operator.getName().matches("[-+]") ? infix(call, operator.getName()) : function(call);
                };
        };
    }

    private String infix(RexCall call, String symbol) {
        return list(call.getOperands(), " " + symbol + " ", operand -> operand(operand, call));
    }

    private String function(RexCall call) {
        return Ascii.toLowerCase(call.getOperator().getName()) + "(" + list(call.getOperands(), ", ", this::of) + ")";
    }

    private String operand(RexNode operand, RexCall parent) {
        boolean bindsLooser = operand instanceof RexCall call
                && (call.getOperator().getSyntax() == SqlSyntax.BINARY
                        || call.getOperator().getSyntax() == SqlSyntax.POSTFIX)
                && call.getOperator().getLeftPrec() <= parent.getOperator().getLeftPrec();
        boolean andInOr = operand.isA(SqlKind.AND);
        return bindsLooser || andInOr ? "(" + of(operand) + ")" : of(operand);
    }

    private String caseWhen(List<RexNode> operands) {
        StringBuilder text = new StringBuilder("CASE");
        for (int i = 0; i + 1 < operands.size(); i += 2) {
            text.append(" WHEN ").append(of(operands.get(i))).append(" THEN ").append(of(operands.get(i + 1)));
        }
        return text.append(" ELSE ")
                .append(of(operands.getLast()))
                .append(" END")
                .toString();
    }

    private String subquery(RexSubQuery subquery) {
        String operands = list(subquery.getOperands(), ", ", this::of);
        return subquery.isA(SqlKind.SCALAR_QUERY)
                ? "(subquery)"
                : (operands + " " + subquery.getOperator().getName() + " (subquery)").strip();
    }

    private String window(RexWindow window) {
        List<String> clauses = new ArrayList<>();
        if (!window.partitionKeys.isEmpty()) {
            clauses.add("PARTITION BY " + list(window.partitionKeys, ", ", this::of));
        }
        if (!window.orderKeys.isEmpty()) {
            clauses.add("ORDER BY "
                    + list(
                            window.orderKeys,
                            ", ",
                            key -> of(key.getKey()) + (key.getDirection().isDescending() ? " DESC" : "")));
        }
        return String.join(" ", clauses);
    }

    private static <C extends Comparable<C>> String search(String subject, Sarg<C> sarg) {
        Function<Range<C>, String> point = range -> value(range.lowerEndpoint());
        Collection<Range<C>> ranges = sarg.rangeSet.asRanges();
        String text;
        if (sarg.isPoints()) {
            text = subject + " IN (" + list(ranges, ", ", point) + ")";
        } else if (sarg.isComplementedPoints()) {
            text = subject + " NOT IN (" + list(sarg.rangeSet.complement().asRanges(), ", ", point) + ")";
        } else {
            text = list(ranges, " OR ", range -> range(subject, range));
            text = ranges.size() > 1 ? "(" + text + ")" : text;
        }
        return sarg.nullAs == RexUnknownAs.TRUE ? "(" + text + " OR " + subject + " IS NULL)" : text;
    }

    private static String range(String subject, Range<?> range) {
        String lower = range.hasLowerBound()
                ? value(range.lowerEndpoint()) + (range.lowerBoundType() == BoundType.OPEN ? " < " : " <= ")
                : "";
        String upper = range.hasUpperBound()
                ? (range.upperBoundType() == BoundType.OPEN ? " < " : " <= ") + value(range.upperEndpoint())
                : "";
        return lower + subject + upper;
    }

    private static String literal(RexLiteral literal) {
        if (literal.isNull()) {
            return "NULL";
        }
        return switch (literal.getTypeName()) {
            case DATE -> value(literal.getValueAs(DateString.class));
            case TIME -> value(literal.getValueAs(TimeString.class));
            case TIMESTAMP -> value(literal.getValueAs(TimestampString.class));
            default -> SqlTypeUtil.isInterval(literal.getType()) ? literal.toString() : value(literal.getValue());
        };
    }

    private static String value(@Nullable Object value) {
        return switch (value) {
            case NlsString string -> "'" + string.getValue().replace("'", "''") + "'";
            case DateString _, TimeString _, TimestampString _ -> "'" + value + "'";
            case BigDecimal number -> number.toPlainString();
            case ByteString bytes -> "x'" + bytes + "'";
            case null, default -> String.valueOf(value);
        };
    }
}
