package dev.reckon.engine.sql;

import java.util.List;
import java.util.Objects;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDataTypeSpec;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql2rel.SqlRexContext;
import org.apache.calcite.sql2rel.SqlRexConvertlet;
import org.apache.calcite.sql2rel.SqlRexConvertletTable;
import org.apache.calcite.sql2rel.StandardConvertletTable;
import org.jspecify.annotations.Nullable;

/** Translates calls as Calcite does, except where it would expand them into something harder to optimize. */
final class Convertlets implements SqlRexConvertletTable {
    private static final StandardConvertletTable STANDARD = StandardConvertletTable.INSTANCE;

    @Override
    public @Nullable SqlRexConvertlet get(SqlCall call) {
        if (call.getOperator() instanceof InList) {
            return InList::convert;
        }
        if (call.getOperator() instanceof NullableArgument) {
            return NullableArgument::convert;
        }
        if (call.getOperator() instanceof DateArithmetic arithmetic) {
            return arithmetic::convert;
        }
        return switch (call.getKind()) {
            case CAST -> Convertlets::cast;
            case COALESCE -> Convertlets::coalesce;
            case PLUS_PREFIX -> (context, plus) -> context.convertExpression(plus.operand(0));
            case OVERLAPS -> Overlaps::convert;
            case DIVIDE -> Convertlets::divide;
            case IS_DISTINCT_FROM, IS_NOT_DISTINCT_FROM -> Convertlets::distinctFrom;
            case AVG, STDDEV_POP, STDDEV_SAMP, VAR_POP, VAR_SAMP, COVAR_POP, COVAR_SAMP, REGR_SXX, REGR_SYY ->
                (context, aggregate) -> STANDARD.convertCall(context, aggregate);
            default -> STANDARD.get(call);
        };
    }

    private static RexNode cast(SqlRexContext context, SqlCall call) {
        SqlNode operand = call.operand(0);
        if (!(operand instanceof SqlLiteral)
                || SqlUtil.isNullLiteral(operand, false)
                || call.operandCount() > 2
                || !(call.operand(1) instanceof SqlDataTypeSpec spec)) {
            return standard(context, call);
        }
        RelDataType type = spec.deriveType(context.getValidator(), false);
        return Casts.cast(context.convertExpression(operand), type, operand, context);
    }

    private static RexNode coalesce(SqlRexContext context, SqlCall call) {
        RelDataType type = context.getValidator().getValidatedNodeType(call);
        return context.getRexBuilder().makeCall(type, SqlStdOperatorTable.COALESCE, operandsAs(type, context, call));
    }

    /** A quotient of decimals is a double, so they are divided as doubles. */
    private static RexNode divide(SqlRexContext context, SqlCall call) {
        RelDataType type = context.getValidator().getValidatedNodeTypeIfKnown(call);
        return type == null || type.getSqlTypeName() != SqlTypeName.DOUBLE
                ? standard(context, call)
                : context.getRexBuilder().makeCall(type, call.getOperator(), operandsAs(type, context, call));
    }

    private static RexNode distinctFrom(SqlRexContext context, SqlCall call) {
        RelDataType type = context.getValidator()
                .getTypeCoercion()
                .commonTypeForBinaryComparison(
                        context.getValidator().getValidatedNodeTypeIfKnown(call.operand(0)),
                        context.getValidator().getValidatedNodeTypeIfKnown(call.operand(1)));
        return type == null || type.isStruct()
                ? standard(context, call)
                : context.getRexBuilder().makeCall(call.getOperator(), operandsAs(type, context, call));
    }

    private static List<RexNode> operandsAs(RelDataType type, SqlRexContext context, SqlCall call) {
        RexBuilder rex = context.getRexBuilder();
        RelDataTypeFactory types = rex.getTypeFactory();
        return call.getOperandList().stream()
                .map(written -> {
                    if (SqlUtil.isNullLiteral(written, false)) {
                        return rex.makeNullLiteral(type);
                    }
                    RexNode operand = context.convertExpression(written);
                    RelDataType wanted = types.createTypeWithNullability(
                            type, operand.getType().isNullable());
                    return Casts.cast(operand, wanted, written, context);
                })
                .toList();
    }

    private static RexNode standard(SqlRexContext context, SqlCall call) {
        return Objects.requireNonNull(STANDARD.get(call)).convertCall(context, call);
    }
}
