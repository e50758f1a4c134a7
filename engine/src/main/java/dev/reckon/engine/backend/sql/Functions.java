package dev.reckon.engine.backend.sql;

import java.util.List;
import java.util.regex.Pattern;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlSyntax;
import org.apache.calcite.sql.fun.SqlQuantifyOperator;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** Writes the operators and scalar functions that engines spell alike. */
final class Functions {
    private static final Pattern WORD = Pattern.compile("[A-Z][A-Z0-9_]*");

    private Functions() {}

    static String write(Call call) {
        String own = call.dialect().call(call);
        if (own != null) {
            return own;
        }
        return switch (call.kind()) {
            case AND, OR, EQUALS, NOT_EQUALS, LESS_THAN, LESS_THAN_OR_EQUAL, GREATER_THAN, GREATER_THAN_OR_EQUAL ->
                infix(call.kind().sql, call.operands());
            case IS_DISTINCT_FROM -> infix("IS DISTINCT FROM", call.operands());
            case IS_NOT_DISTINCT_FROM -> infix("IS NOT DISTINCT FROM", call.operands());
            case IS_NULL, IS_NOT_NULL, IS_TRUE, IS_NOT_TRUE, IS_FALSE, IS_NOT_FALSE ->
                "(" + call.operand(0) + " " + call.name() + ")";
            case NOT -> "(NOT " + call.operand(0) + ")";
            case CASE -> choice(call);
            case COALESCE, NVL -> "COALESCE(" + String.join(", ", call.widened()) + ")";
            case CAST -> cast(call);
            case PLUS, CHECKED_PLUS -> arithmetic(call, "+");
            case MINUS, CHECKED_MINUS -> arithmetic(call, "-");
            case TIMES, CHECKED_TIMES -> arithmetic(call, "*");
            case DIVIDE, CHECKED_DIVIDE -> arithmetic(call, "/");
            case MOD -> call.typed("{0} % {1}");
            case PLUS_PREFIX -> call.operand(0);
            case MINUS_PREFIX, CHECKED_MINUS_PREFIX -> "(- " + call.operand(0) + ")";
            case LIKE -> like(call);
            case TRIM -> call.fill("TRIM({0} {1} FROM {2})");
            case FLOOR, CEIL -> call.operands().size() == 2 ? Times.round(call) : round(call);
            case EXTRACT -> Times.extract(call, call.operand(0), call.operand(1));
            case REINTERPRET -> Times.reinterpret(call);
            case ROW -> "ROW(" + String.join(", ", call.operands()) + ")";
            case ARRAY_VALUE_CONSTRUCTOR ->
                call.dialect().cast("ARRAY[" + String.join(", ", call.operands()) + "]", call.type());
            case SOME, ALL -> quantified(call);
            case ITEM -> call.fill("({0})[{1}]");
            default -> byName(call);
        };
    }

    /** A function's name, which goes into SQL unquoted. */
    static String checkedName(String name, Dialect dialect) {
        if (!WORD.matcher(name).matches()) {
            throw dialect.unsupported("the function " + name);
        }
        return name;
    }

    private static String byName(Call call) {
        return switch (call.name()) {
            case "||" -> infix("||", call.operands());
            case "POSITION" -> position(call);
            case "BITAND", "&" -> call.typed("{0} & {1}");
            case "BITOR" -> call.typed("{0} | {1}");
            case "BITXOR", "^" -> call.typed("({0} | {1}) & ~ ({0} & {1})");
            case "BITNOT" -> call.typed("~ {0}");
            case "RAND" -> "RANDOM()";
            case "PI" -> "PI()";
            case "TRANSLATE3" -> call.renamed("TRANSLATE");
            case "TRUNCATE" -> call.renamed("TRUNC");
            case "DATE_TRUNC" -> Times.truncate(call, call.operand(0), call.operand(1));
            case "DATE_PART" -> Times.extract(call, call.operand(0), call.operand(1));
            default -> {
                String name = checkedName(call.name(), call.dialect());
                boolean niladic = call.rex().getOperator().getSyntax() == SqlSyntax.FUNCTION_ID;
                yield niladic ? call.typed(name) : call.renamed(name);
            }
        };
    }

    /** DuckDB would take a NULL array for an empty one. */
    private static String quantified(Call call) {
        String comparison = ((SqlQuantifyOperator) call.rex().getOperator()).comparisonKind.sql;
        return call.fill("CASE WHEN {1} IS NOT NULL THEN {0} " + comparison + " " + call.kind() + " ({1}) END");
    }

    private static String infix(String operator, List<String> operands) {
        return "(" + String.join(" " + operator + " ", operands) + ")";
    }

    private static String choice(Call call) {
        StringBuilder sql = new StringBuilder("CASE");
        int last = call.operands().size() - 1;
        for (int when = 0; when < last; when += 2) {
            sql.append(" WHEN ").append(call.operand(when)).append(" THEN ").append(call.widened(when + 1));
        }
        return sql.append(" ELSE ").append(call.widened(last)).append(" END").toString();
    }

    private static String cast(Call call) {
        RelDataType from = call.type(0);
        int length = call.type().getPrecision();
        boolean cuts = SqlTypeUtil.isCharacter(call.type())
                && length != RelDataType.PRECISION_NOT_SPECIFIED
                && !(SqlTypeUtil.isCharacter(from) && SqlTypeUtil.comparePrecision(from.getPrecision(), length) <= 0);
        return cuts ? "LEFT(" + call.widened(0) + ", " + length + ")" : call.widened(0);
    }

    private static String arithmetic(Call call, String operator) {
        if (!SqlTypeUtil.isNumeric(call.type(0)) || !SqlTypeUtil.isNumeric(call.type(1))) {
            return Times.arithmetic(call, operator);
        }
        if (call.type().getSqlTypeName() != SqlTypeName.DECIMAL) {
            return infix(operator, call.widened());
        }
        int left = call.type(0).getScale();
        int right = call.type(1).getScale();
        int scale = operator.equals("*") ? left + right : Math.max(left, right);
        String sql = infix(operator, call.operands());
        boolean exact = !operator.equals("/") && scale == call.type().getScale();
        return exact ? sql : call.dialect().cast(sql, call.type());
    }

    private static String like(Call call) {
        String escape = call.operands().size() == 3 ? " ESCAPE " + call.operand(2) : "";
        return "(" + call.operand(0) + " " + call.name() + " " + call.operand(1) + escape + ")";
    }

    /** Engines would take an integer through a double. */
    private static String round(Call call) {
        return SqlTypeUtil.isIntType(call.type(0))
                ? call.widened(0)
                : call.renamed(call.kind().name());
    }

    private static String position(Call call) {
        return switch (call.operands().size()) {
            case 2 -> call.typed("STRPOS({1}, {0})");
            case 3 ->
                call.typed("CASE STRPOS(SUBSTR({1}, {2}), {0}) WHEN 0 THEN 0"
                        + " ELSE STRPOS(SUBSTR({1}, {2}), {0}) + {2} - 1 END");
            default -> throw call.dialect().unsupported("POSITION of a later occurrence");
        };
    }
}
