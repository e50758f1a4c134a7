package dev.reckon.engine.sql;

import com.google.common.collect.Streams;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.SqlWriter;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.sql2rel.SqlRexContext;
import org.apache.calcite.sql2rel.StandardConvertletTable;
import org.apache.calcite.util.Static;

/** {@code value IN (literals)}, which becomes one SEARCH where Calcite would make a comparison for each literal. */
final class InList extends SqlSpecialOperator {
    private static final InList OPERATOR = new InList();

    private InList() {
        super("IN LIST", SqlKind.OTHER);
    }

    /** An IN or NOT IN with this operator, if its list holds only literals. */
    static SqlNode respell(SqlCall in) {
        SqlNode value = in.operand(0);
        if (!(in.operand(1) instanceof SqlNodeList list)
                || !list.stream().allMatch(SqlLiteral.class::isInstance)
                || value.getKind() == SqlKind.ROW
                || value.getKind() == SqlKind.DYNAMIC_PARAM
                || SqlUtil.isNullLiteral(value, false)) {
            return in;
        }
        SqlCall call = OPERATOR.createCall(in.getParserPosition(), value, list);
        return in.getKind() == SqlKind.IN ? call : SqlStdOperatorTable.NOT.createCall(in.getParserPosition(), call);
    }

    @Override
    public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
        RelDataTypeFactory types = validator.getTypeFactory();
        RelDataType value = validator.deriveType(scope, call.operand(0));
        commonType(value, call, validator);
        boolean nullable = value.isNullable() || literals(call).stream().anyMatch(InList::isNull);
        return types.createTypeWithNullability(types.createSqlType(SqlTypeName.BOOLEAN), nullable);
    }

    @Override
    public boolean argumentMustBeScalar(int ordinal) {
        return ordinal == 0;
    }

    static RexNode convert(SqlRexContext context, SqlCall call) {
        RexBuilder rex = context.getRexBuilder();
        RexNode written = context.convertExpression(call.operand(0));
        RelDataType type = commonType(written.getType(), call, context.getValidator());
        RexNode value = rex.ensureType(
                rex.getTypeFactory()
                        .createTypeWithNullability(type, written.getType().isNullable()),
                written,
                true);
        List<RexNode> points = new ArrayList<>();
        List<RexNode> alternatives = new ArrayList<>();
        for (SqlNode literal : literals(call)) {
            if (!isNull(literal)) {
                RexNode point = Casts.cast(context.convertExpression(literal), type, literal, context);
                // A set of doubles would tell 0.0 from -0.0.
                if (point instanceof RexLiteral && !SqlTypeUtil.isApproximateNumeric(type)) {
                    points.add(point);
                } else {
                    alternatives.add(rex.makeCall(SqlStdOperatorTable.EQUALS, value, point));
                }
            }
        }
        if (!points.isEmpty()) {
            alternatives.add(rex.makeIn(value, points));
        }
        if (literals(call).stream().anyMatch(InList::isNull)) {
            alternatives.add(rex.makeNullLiteral(rex.getTypeFactory().createSqlType(SqlTypeName.BOOLEAN)));
        }
        return RexUtil.composeDisjunction(rex, alternatives);
    }

    /** Whether a call is an IN or NOT IN over a list that was not respelled. */
    static boolean isOverExpressions(SqlCall call) {
        return call.isA(Set.of(SqlKind.IN, SqlKind.NOT_IN)) && call.operand(1) instanceof SqlNodeList;
    }

    /**
     * Such a call as comparisons. Calcite makes them ahead of the rest of
     * the query, and overlooks the aggregates that stand in ORDER BY or in a window function.
     */
    static RexNode compareEach(SqlRexContext context, SqlCall in) {
        RexBuilder rex = context.getRexBuilder();
        List<RexNode> alternatives = new ArrayList<>();
        for (SqlNode item : in.<SqlNodeList>operand(1)) {
            alternatives.add(RexUtil.composeConjunction(
                    rex,
                    Streams.zip(
                                    fields(in.operand(0)),
                                    fields(item),
                                    (left, right) -> context.convertExpression(SqlStdOperatorTable.EQUALS.createCall(
                                            item.getParserPosition(), left, right)))
                            .toList()));
        }
        RexNode any = RexUtil.composeDisjunction(rex, alternatives);
        return StandardConvertletTable.castToValidatedType(
                in.getParserPosition(),
                in,
                in.getKind() == SqlKind.IN ? any : rex.makeCall(SqlStdOperatorTable.NOT, any),
                context.getValidator(),
                rex,
                false);
    }

    private static Stream<SqlNode> fields(SqlNode value) {
        return value.getKind() == SqlKind.ROW ? ((SqlCall) value).getOperandList().stream() : Stream.of(value);
    }

    @Override
    public void unparse(SqlWriter writer, SqlCall call, int leftPrecedence, int rightPrecedence) {
        SqlStdOperatorTable.IN.unparse(writer, call, leftPrecedence, rightPrecedence);
    }

    private static RelDataType commonType(RelDataType value, SqlCall call, SqlValidator validator) {
        RelDataTypeFactory types = validator.getTypeFactory();
        RelDataType common = types.createTypeWithNullability(value, false);
        for (SqlNode literal : literals(call)) {
            if (!isNull(literal)) {
                RelDataType own = validator.resolveLiteral((SqlLiteral) literal).createSqlType(types);
                // PostgreSQL casts a list of several numbers to REAL, though it compares with one as a double.
                if (literals(call).size() > 1 && Coercion.isRealBesideExact(common, own)) {
                    continue;
                }
                RelDataType wider = SqlTypeUtil.isNull(common)
                        ? own
                        : validator.getTypeCoercion().commonTypeForBinaryComparison(common, own);
                if (wider == null) {
                    throw validator.newValidationError(literal, Static.RESOURCE.incompatibleValueType("IN"));
                }
                common = wider;
            }
        }
        return common;
    }

    private static SqlNodeList literals(SqlCall call) {
        return call.operand(1);
    }

    private static boolean isNull(SqlNode literal) {
        return ((SqlLiteral) literal).getValue() == null;
    }
}
