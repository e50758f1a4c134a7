package dev.reckon.engine.sql;

import dev.reckon.engine.catalog.Names;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlBasicTypeNameSpec;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDataTypeSpec;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** Casts the {@code ?} marks whose type is plain to see, but which Calcite would refuse for want of one. */
final class Marks {
    private Marks() {}

    static void type(SqlCall call, Function<SqlNode, RelDataType> typeOf) {
        List<SqlNode> operands = call.getOperandList();
        if (operands.stream().noneMatch(SqlDynamicParam.class::isInstance)) {
            return;
        }
        Stream<RelDataType> others = operands.stream()
                .filter(operand -> operand != null
                        && !(operand instanceof SqlDynamicParam)
                        && !SqlUtil.isNullLiteral(operand, false))
                .map(typeOf);
        UnaryOperator<SqlNode> typed = switch (Names.key(call.getOperator().getName())) {
            case "||", "concat", "lower", "upper" -> mark -> Respellings.castTo(SqlTypeName.VARCHAR, mark);
            // Calcite would give the mark the length, and drop the cast that cuts to it.
            case "cast" ->
                cuts(call) ? mark -> Respellings.castTo(SqlTypeName.VARCHAR, mark) : UnaryOperator.identity();
            case "+", "-" ->
                others.anyMatch(SqlTypeUtil::isInterval) ? Respellings::asTimestamp : UnaryOperator.identity();
            case "coalesce", "greatest", "least" -> {
                Optional<RelDataType> type = others.findFirst();
                yield mark -> type.map(known -> Branches.cast(mark, known)).orElse(mark);
            }
            default -> UnaryOperator.identity();
        };
        for (int i = 0; i < operands.size(); i++) {
            if (operands.get(i) instanceof SqlDynamicParam mark && typed.apply(mark) instanceof SqlCall cast) {
                call.setOperand(i, cast);
            }
        }
    }

    private static boolean cuts(SqlCall cast) {
        return cast.operand(1) instanceof SqlDataTypeSpec spec
                && spec.getTypeNameSpec() instanceof SqlBasicTypeNameSpec type
                && type.getTypeName().getSimple().equals(SqlTypeName.VARCHAR.name())
                && type.getPrecision() >= 0;
    }
}
