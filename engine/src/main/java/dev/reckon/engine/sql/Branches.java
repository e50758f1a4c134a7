package dev.reckon.engine.sql;

import dev.reckon.engine.catalog.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.fun.SqlCase;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeUtil;

/**
 * Gives one type to the values that a CASE, COALESCE, GREATEST, LEAST, LAG or LEAD chooses from, as PostgreSQL does.
 * Calcite would make text of {@code coalesce(day, '2024-01-01')}, and refuse a date beside a timestamp.
 */
final class Branches {
    private static final Pattern NUMBER = Pattern.compile("-?\\d{1,18}(\\.\\d{1,18})?");

    /** The place of the default among the arguments of LAG and LEAD. */
    static final int DEFAULT_VALUE = 2;

    private final Function<SqlNode, RelDataType> typeOf;
    private final RelDataTypeFactory types;

    private Branches(Function<SqlNode, RelDataType> typeOf, RelDataTypeFactory types) {
        this.typeOf = typeOf;
        this.types = types;
    }

    static void unify(SqlCall call, Function<SqlNode, RelDataType> typeOf, RelDataTypeFactory types) {
        new Branches(typeOf, types).unify(call);
    }

    private void unify(SqlCall call) {
        if (call instanceof SqlCase choice && choice.getElseOperand() != null) {
            List<SqlNode> branches = new ArrayList<>(choice.getThenOperands());
            branches.add(choice.getElseOperand());
            UnaryOperator<SqlNode> typed = typing(branches);
            for (int i = 0; i < branches.size() - 1; i++) {
                choice.getThenOperands().set(i, typed.apply(branches.get(i)));
            }
            choice.setOperand(choice.operandCount() - 1, typed.apply(branches.getLast()));
            return;
        }
        switch (Names.key(call.getOperator().getName())) {
            case "coalesce", "greatest", "least" -> {
                UnaryOperator<SqlNode> typed = typing(call.getOperandList());
                for (int i = 0; i < call.operandCount(); i++) {
                    call.setOperand(i, typed.apply(call.operand(i)));
                }
            }
            case "over", "ignore nulls", "respect nulls" -> {
                if (call.operand(0) instanceof SqlCall function) {
                    unify(function);
                }
            }
            case "lag", "lead" -> {
                if (call.operandCount() > DEFAULT_VALUE && !SqlUtil.isNullLiteral(call.operand(DEFAULT_VALUE), false)) {
                    unifyWithDefault(call);
                }
            }
            default -> {}
        }
    }

    /** Engines give the default the value's type, and so would round 0.5 beside an integer. */
    private void unifyWithDefault(SqlCall call) {
        SqlNode written = NullableArgument.asWritten(call.operand(DEFAULT_VALUE));
        UnaryOperator<SqlNode> typed = typing(List.of(call.operand(0), written));
        SqlNode value = typed.apply(call.operand(0));
        SqlNode fallback = typed.apply(written);
        RelDataType own = typeOf.apply(value);
        RelDataType other = typeOf.apply(fallback);
        RelDataType common = SqlTypeUtil.isNumeric(own) && SqlTypeUtil.isNumeric(other)
                ? types.leastRestrictive(List.of(own, other))
                : null;
        call.setOperand(
                0, common == null || SqlTypeUtil.equalSansNullability(own, common) ? value : cast(value, common));
        call.setOperand(DEFAULT_VALUE, NullableArgument.of(fallback));
    }

    private UnaryOperator<SqlNode> typing(List<SqlNode> branches) {
        List<RelDataType> typed = branches.stream()
                .filter(branch -> !(branch instanceof SqlCharStringLiteral) && !SqlUtil.isNullLiteral(branch, false))
                .map(typeOf)
                .toList();
        if (typed.isEmpty()) {
            return UnaryOperator.identity();
        }
        if (typed.stream().allMatch(SqlTypeUtil::isDatetime)) {
            RelDataType type =
                    typed.stream().filter(SqlTypeUtil::isTimestamp).findAny().orElse(typed.getFirst());
            return branch -> needsCast(branch, type) ? cast(branch, type) : branch;
        }
        // In PostgreSQL coalesce(n, 'none') is an error, but it has an obvious meaning as text.
        if (typed.stream().allMatch(SqlTypeUtil::isNumeric) && branches.stream().allMatch(Branches::mayBeNumber)) {
            return branch -> branch instanceof SqlCharStringLiteral text
                    ? SqlLiteral.createExactNumeric(text.getValueAs(String.class), text.getParserPosition())
                    : branch;
        }
        return UnaryOperator.identity();
    }

    private boolean needsCast(SqlNode branch, RelDataType time) {
        return branch instanceof SqlCharStringLiteral
                || (SqlTypeUtil.isTimestamp(time)
                        && !SqlUtil.isNullLiteral(branch, false)
                        && SqlTypeUtil.isDate(typeOf.apply(branch)));
    }

    private static boolean mayBeNumber(SqlNode branch) {
        return !(branch instanceof SqlCharStringLiteral text)
                || NUMBER.matcher(text.getValueAs(String.class)).matches();
    }

    static SqlNode cast(SqlNode value, RelDataType type) {
        return SqlStdOperatorTable.CAST.createCall(
                value.getParserPosition(),
                value,
                SqlTypeUtil.convertTypeToSpec(type).withNullable(false));
    }
}
