package dev.reckon.engine.sql;

import com.google.common.collect.Streams;
import dev.reckon.engine.catalog.Names;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.fun.SqlCase;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;

/**
 * Gives one type to the values that a CASE, COALESCE, GREATEST, LEAST, LAG or LEAD chooses from, and to a column of
 * VALUES, as PostgreSQL does. Calcite would make text of {@code coalesce(day, '2024-01-01')}, and refuse a date beside
 * a timestamp.
 */
final class Branches {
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
            case "values" -> unifyColumns(call.getOperandList());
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

    /** Rows of unequal width are left for Calcite to refuse. */
    private void unifyColumns(List<SqlNode> rows) {
        int width = rows.stream()
                .mapToInt(row -> row.getKind() == SqlKind.ROW ? ((SqlCall) row).operandCount() : 0)
                .min()
                .orElse(0);
        for (int i = 0; i < width; i++) {
            int column = i;
            List<SqlNode> cells = rows.stream()
                    .<SqlNode>map(row -> ((SqlCall) row).operand(column))
                    .toList();
            if (cells.stream().anyMatch(SqlCharStringLiteral.class::isInstance)) {
                UnaryOperator<SqlNode> typed = typing(cells);
                for (int row = 0; row < rows.size(); row++) {
                    ((SqlCall) rows.get(row)).setOperand(column, typed.apply(cells.get(row)));
                }
            }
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
                : SqlTypeUtil.isCharacter(other) && !SqlTypeUtil.isCharacter(own)
                        ? types.createSqlType(SqlTypeName.VARCHAR)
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
        List<SqlCharStringLiteral> literals = branches.stream()
                .filter(SqlCharStringLiteral.class::isInstance)
                .map(SqlCharStringLiteral.class::cast)
                .toList();
        IdentityHashMap<SqlNode, SqlNode> casts = new IdentityHashMap<>();
        Streams.forEachPair(
                literals.stream(),
                SpelledTypes.of(literals, typed, types).stream(),
                (literal, type) -> casts.put(literal, cast(literal, type)));
        return branch -> casts.getOrDefault(branch, branch);
    }

    private boolean needsCast(SqlNode branch, RelDataType time) {
        return branch instanceof SqlCharStringLiteral
                || (SqlTypeUtil.isTimestamp(time)
                        && !SqlUtil.isNullLiteral(branch, false)
                        && SqlTypeUtil.isDate(typeOf.apply(branch)));
    }

    static SqlNode cast(SqlNode value, RelDataType type) {
        return SqlStdOperatorTable.CAST.createCall(
                value.getParserPosition(),
                value,
                SqlTypeUtil.convertTypeToSpec(type).withNullable(false));
    }
}
