package dev.reckon.engine.sql;

import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlBasicFunction;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql2rel.SqlRexContext;
import org.apache.calcite.sql2rel.SqlRexConvertlet;
import org.apache.calcite.sql2rel.SqlRexConvertletTable;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the casts from a string to a string, for a database whose enums, JSON and the like pass for strings. There
 * {@code mood::text} sorts and matches unlike {@code mood}, but Calcite would drop it; so it becomes a function.
 */
record TextCasts(SqlRexConvertletTable others) implements SqlRexConvertletTable {
    private static final SqlFunction AS_TEXT =
            SqlBasicFunction.create("AS_TEXT", ReturnTypes.ARG0, OperandTypes.STRING);

    @Override
    public @Nullable SqlRexConvertlet get(SqlCall call) {
        SqlRexConvertlet usual = others.get(call);
        if (usual == null || call.getKind() != SqlKind.CAST || call.operand(0) instanceof SqlLiteral) {
            return usual;
        }
        return (context, cast) -> {
            RexNode converted = usual.convertCall(context, cast);
            return changesNoType(context, cast, converted.getType())
                    ? context.getRexBuilder().makeCall(AS_TEXT, converted)
                    : converted;
        };
    }

    private static boolean changesNoType(SqlRexContext context, SqlCall cast, RelDataType result) {
        RelDataType operand = context.getValidator().getValidatedNodeTypeIfKnown(cast.operand(0));
        return SqlTypeUtil.isCharacter(result)
                && (operand == null || SqlTypeUtil.equalSansNullability(operand, result));
    }
}
