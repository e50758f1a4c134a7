package dev.reckon.engine.sql;

import dev.reckon.engine.catalog.ColumnType;
import dev.reckon.engine.catalog.Names;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlBasicTypeNameSpec;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlDataTypeSpec;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.fun.SqlCase;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.validate.SqlValidator;

/** Puts what a user wrote into the one form that later steps expect, before any name is resolved. */
final class Respellings {
    private static final Set<String> SKIP_NULLS = Set.of("count", "sum", "avg", "min", "max", "bool_and", "bool_or");

    private Respellings() {}

    /** Respells one call, whose operands are done. */
    static SqlNode respell(SqlBasicCall call, SqlValidator validator) {
        SqlNode respelled = inOneForm(call, validator);
        if (respelled instanceof SqlBasicCall result) {
            NullableArgument.addTo(result);
        }
        return respelled;
    }

    private static SqlNode inOneForm(SqlBasicCall call, SqlValidator validator) {
        return switch (call.getKind()) {
            case IN, NOT_IN -> InList.respell(call);
            case CAST, SAFE_CAST -> cast(call);
            case ITEM ->
                call.operand(1) instanceof SqlCall marker
                                && marker.getKind() == SqlKind.CAST
                                && SqlUtil.isNullLiteral(marker.operand(0), false)
                        ? SqlStdOperatorTable.CAST.createCall(
                                call.getParserPosition(), call.operand(0), marker.operand(1))
                        : call;
            case LIKE -> withEscape(call);
            case SOME, ALL -> asList(call);
            case IS_NULL, IS_NOT_NULL -> ofEachField(call);
            case OVER -> window(call);
            case NULLIF -> asCase(call, validator);
            case FILTER -> Percentiles.withoutFilter(call);
            case WITHIN_GROUP -> mode(call);
            // As a CASE it would hold each argument twice, which doubles at each level of nesting.
            case COALESCE -> call.operandCount() == 1 ? call.operand(0) : call;
            default ->
                switch (Names.key(call.getOperator().getName())) {
                    case "date_trunc" -> TimeFields.truncate(call);
                    case "extract", "date_part" -> TimeFields.extract(call);
                    case "date_bin", "time_bucket" -> TimeBuckets.bin(call);
                    case "to_timestamp" -> call.operandCount() == 1 ? TimeBuckets.fromEpoch(call) : asTimestamp(call);
                    case "ifnull", "nvl" -> call.operandCount() == 2 ? as(SqlStdOperatorTable.COALESCE, call) : call;
                    case "bitwise_and" -> as(SqlStdOperatorTable.BITAND, call);
                    case "bitwise_or" -> as(SqlStdOperatorTable.BITOR, call);
                    case "bitwise_xor" -> as(SqlStdOperatorTable.BITXOR, call);
                    case "bitwise_not" -> as(SqlStdOperatorTable.BITNOT, call);

                    case "now" -> as(SqlStdOperatorTable.LOCALTIMESTAMP, call);
                    default -> call.getOperator().rewriteCall(validator, call);
                };
        };
    }

    /** Calcite's own copy of the first operand is shallow, so two subqueries would share one FROM. */
    private static SqlNode asCase(SqlCall nullIf, SqlValidator validator) {
        SqlCase spelled = (SqlCase) nullIf.getOperator().rewriteCall(validator, nullIf);
        return new SqlCase(
                spelled.getParserPosition(),
                null,
                spelled.getWhenOperands(),
                spelled.getThenOperands(),
                Copies.of(nullIf.operand(0)));
    }

    static SqlNode asTimestamp(SqlNode value) {
        return castTo(SqlTypeName.TIMESTAMP, value);
    }

    static SqlNode castTo(SqlTypeName type, SqlNode value) {
        SqlParserPos at = value.getParserPosition();
        return SqlStdOperatorTable.CAST.createCall(
                at, value, new SqlDataTypeSpec(new SqlBasicTypeNameSpec(type, at), at));
    }

    /** A chain of AND or of OR as a balanced tree. The parser's tree is as deep as the chain is long. */
    static SqlNode balance(SqlCall chain, UnaryOperator<SqlNode> respell) {
        List<SqlNode> terms = new ArrayList<>();
        Deque<SqlNode> pending = new ArrayDeque<>(List.of(chain));
        while (!pending.isEmpty()) {
            SqlNode next = pending.pop();
            if (next.getKind() == chain.getKind()) {
                ((SqlCall) next).getOperandList().reversed().forEach(pending::push);
            } else {
                terms.add(respell.apply(next));
            }
        }
        return tree(terms, (left, right) -> chain.getOperator().createCall(left.getParserPosition(), left, right));
    }

    /** A balanced tree with these leaves in this order. */
    static SqlNode tree(List<SqlNode> leaves, BinaryOperator<SqlNode> join) {
        int middle = (leaves.size() + 1) / 2;
        return leaves.size() == 1
                ? leaves.getFirst()
                : join.apply(tree(leaves.subList(0, middle), join), tree(leaves.subList(middle, leaves.size()), join));
    }

    /** {@code a = ANY (ARRAY[1, 2])} is {@code a IN (1, 2)}, which can be estimated and can prune. */
    private static SqlNode asList(SqlBasicCall call) {
        SqlOperator in = call.getOperator() == SqlStdOperatorTable.SOME_EQ
                ? SqlStdOperatorTable.IN
                : call.getOperator() == SqlStdOperatorTable.ALL_NE ? SqlStdOperatorTable.NOT_IN : null;
        SqlNode written =
                call.operand(1) instanceof SqlNodeList list && list.size() == 1 ? list.getFirst() : call.operand(1);
        SqlNodeList values = ArrayElements.of(written);
        if (values == null) {
            return call;
        }
        if (in != null) {
            return InList.respell(in.createCall(call.getParserPosition(), call.operand(0), values));
        }
        return written instanceof SqlLiteral
                ? call.getOperator().createCall(call.getParserPosition(), call.operand(0), values)
                : call;
    }

    /** A row is NULL if each of its fields is, and NOT NULL if none is. */
    private static SqlNode ofEachField(SqlBasicCall test) {
        if (!(test.operand(0) instanceof SqlCall row && row.getKind() == SqlKind.ROW && row.operandCount() > 0)) {
            return test;
        }
        SqlParserPos at = test.getParserPosition();
        return tree(
                row.getOperandList().stream()
                        .<SqlNode>map(field -> test.getOperator().createCall(at, field))
                        .toList(),
                (left, right) -> SqlStdOperatorTable.AND.createCall(at, left, right));
    }

    private static SqlNode window(SqlBasicCall over) {
        if (over.operand(0) instanceof SqlCall ordered && ordered.getKind() == SqlKind.WITHIN_GROUP) {
            throw SqlErrors.at(
                    over,
                    "A median, a percentile or WITHIN GROUP takes no OVER. Compute it with GROUP BY, and join that");
        }
        return withoutFilter(over);
    }

    /** Calcite has no FILTER in a window, but a function that skips NULLs needs none. */
    private static SqlNode withoutFilter(SqlBasicCall over) {
        if (over.operand(0) instanceof SqlCall filter
                && filter.getKind() == SqlKind.FILTER
                && filter.operand(0) instanceof SqlBasicCall function
                && function.operandCount() == 1
                && SKIP_NULLS.contains(Names.key(function.getOperator().getName()))) {
            SqlParserPos at = filter.getParserPosition();
            SqlNode value = function.operand(0) instanceof SqlIdentifier name && name.isStar()
                    ? SqlLiteral.createExactNumeric("1", at)
                    : function.operand(0);
            function.setOperand(0, keptBy(filter, value));
            over.setOperand(0, function);
        }
        return over;
    }

    /** A value in the rows that a FILTER keeps, and NULL in the others. */
    static SqlNode keptBy(SqlCall filter, SqlNode value) {
        SqlParserPos at = filter.getParserPosition();
        return new SqlCase(
                at, null, SqlNodeList.of(filter.<SqlNode>operand(1)), SqlNodeList.of(value), SqlLiteral.createNull(at));
    }

    /** {@code mode() WITHIN GROUP (ORDER BY a)} is {@code mode(a)}. */
    private static SqlNode mode(SqlBasicCall call) {
        if (!(call.operand(0) instanceof SqlCall function
                && function.getKind() == SqlKind.MODE
                && function.operandCount() == 0)) {
            return call;
        }
        SqlNodeList keys = call.operand(1);
        if (SelectShorthands.withoutDirection(keys.getFirst()) != keys.getFirst()) {
            throw SqlErrors.at(keys, "The order of mode() takes no direction: of values that tie, it gives the least");
        }
        return SqlStdOperatorTable.MODE.createCall(keys);
    }

    /** CHAR(n) cuts but does not pad, and a bare DECIMAL keeps its fraction. */
    private static SqlNode cast(SqlBasicCall call) {
        if (call.operand(1) instanceof SqlDataTypeSpec type
                && type.getTypeNameSpec() instanceof SqlBasicTypeNameSpec basic) {
            SqlParserPos at = type.getParserPosition();
            String name = basic.getTypeName().getSimple();
            if (name.equals(SqlTypeName.CHAR.name())) {
                int length = Math.max(1, basic.getPrecision());
                call.setOperand(1, new SqlDataTypeSpec(new SqlBasicTypeNameSpec(SqlTypeName.VARCHAR, length, at), at));
            } else if (name.equals(SqlTypeName.DECIMAL.name()) && basic.getPrecision() < 0) {
                ColumnType bare = ColumnType.BARE_DECIMAL;
                call.setOperand(
                        1,
                        new SqlDataTypeSpec(
                                new SqlBasicTypeNameSpec(bare.name(), bare.precision(), bare.scale(), at), at));
            }
        }
        return call;
    }

    /** In PostgreSQL a backslash escapes in LIKE unless another character is named. */
    private static SqlNode withEscape(SqlBasicCall like) {
        if (like.operandCount() != 2
                || (like.operand(1) instanceof SqlCharStringLiteral pattern
                        && pattern.getValueAs(String.class).indexOf('\\') < 0)) {
            return like;
        }
        SqlParserPos at = like.getParserPosition();
        return like.getOperator()
                .createCall(at, like.operand(0), like.operand(1), SqlLiteral.createCharString("\\", at));
    }

    private static SqlCall as(SqlOperator operator, SqlCall call) {
        return operator.createCall(call.getFunctionQuantifier(), call.getParserPosition(), call.getOperandList());
    }
}
