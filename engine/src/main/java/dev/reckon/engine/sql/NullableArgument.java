package dev.reckon.engine.sql;

import dev.reckon.rules.function.ByKeyFunction;
import dev.reckon.rules.function.DeclaredAggregate;
import java.util.Set;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlInternalOperator;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.SqlWindow;
import org.apache.calcite.sql.SqlWriter;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql2rel.SqlRexContext;

/**
 * An aggregate's argument as it is, but of a nullable type. Calcite takes many aggregates of values that are never NULL to
 * be never NULL themselves: {@code var_samp} of one row, {@code string_agg} of none, {@code nth_value} past its frame.
 * {@code IS NULL} and {@code COALESCE} would then be folded away.
 */
final class NullableArgument extends SqlInternalOperator {
    private static final NullableArgument OPERATOR = new NullableArgument();

    /** These are never NULL, or their first argument is no value. */
    private static final Set<SqlKind> LEFT_ALONE = Set.of(
            SqlKind.COUNT,
            SqlKind.NTILE,
            SqlKind.GROUPING,
            SqlKind.GROUP_ID,
            SqlKind.PERCENTILE_CONT,
            SqlKind.PERCENTILE_DISC);

    /** Calcite knows when these are NULL, unless a frame excludes rows. */
    private static final Set<SqlKind> TYPED_WELL = Set.of(SqlKind.SUM, SqlKind.AVG, SqlKind.MIN, SqlKind.MAX);

    private NullableArgument() {
        super("NULLABLE", SqlKind.OTHER, MDX_PRECEDENCE, true, ReturnTypes.ARG0_FORCE_NULLABLE, null, OperandTypes.ANY);
    }

    /** Gives a call such an argument if it needs one. Its own operands are done. */
    static void addTo(SqlBasicCall call) {
        if (call.getKind() == SqlKind.OVER) {
            if (mayExcludeRows(call.operand(1)) && call.operand(0) instanceof SqlBasicCall function) {
                addToFunction(function);
            }
        } else if (Percentiles.isPercentile(call)) {
            Percentiles.changeValues(call, NullableArgument::of);
        } else if (call.getKind() == SqlKind.WITHIN_GROUP) {
            addToKeys(call.operand(0), call.operand(1));
        } else if (!TYPED_WELL.contains(call.getKind())) {
            addToFunction(call);
        }
    }

    static RexNode convert(SqlRexContext context, SqlCall call) {
        RexBuilder rex = context.getRexBuilder();
        RexNode value = context.convertExpression(call.operand(0));
        RelDataType nullable = rex.getTypeFactory().createTypeWithNullability(value.getType(), true);
        return value.getType().isNullable() ? value : rex.makeAbstractCast(nullable, value, false);
    }

    private static void addToFunction(SqlBasicCall call) {
        SqlOperator function = call.getOperator();
        boolean ours = function instanceof ByKeyFunction || function instanceof DeclaredAggregate;
        // Calcite goes by the default alone, though a NULL in another row is returned as it is.
        int argument = function.kind == SqlKind.LAG || function.kind == SqlKind.LEAD ? Branches.DEFAULT_VALUE : 0;
        if (function.isAggregator() && !ours && !LEFT_ALONE.contains(function.kind) && call.operandCount() > argument) {
            call.setOperand(argument, of(call.operand(argument)));
            addToKeys(call, call.getOperandList().getLast());
        }
    }

    /** Under DISTINCT, engines sort only by the argument itself, so the key must change as that did. */
    private static void addToKeys(SqlNode function, SqlNode order) {
        if (order instanceof SqlNodeList keys
                && function instanceof SqlCall call
                && call.getFunctionQuantifier() != null
                && call.operandCount() > 0
                && asWritten(call.operand(0)) != call.operand(0)) {
            for (int i = 0; i < keys.size(); i++) {
                keys.set(i, SelectShorthands.withKey(keys.get(i), NullableArgument::of));
            }
        }
    }

    /** What a named window excludes is not known yet. */
    private static boolean mayExcludeRows(SqlNode window) {
        return !(window instanceof SqlWindow written)
                || written.getRefName() != null
                || !SqlWindow.isExcludeNoOthers(written.getExclude());
    }

    /** A NULL or a parameter takes its type from the function, and is nullable anyway. */
    static SqlNode of(SqlNode value) {
        return value instanceof SqlDynamicParam || SqlUtil.isNullLiteral(value, false)
                ? value
                : OPERATOR.createCall(value.getParserPosition(), asWritten(value));
    }

    static SqlNode asWritten(SqlNode argument) {
        return argument instanceof SqlCall call && call.getOperator() == OPERATOR ? call.operand(0) : argument;
    }

    @Override
    public void unparse(SqlWriter writer, SqlCall call, int leftPrecedence, int rightPrecedence) {
        call.operand(0).unparse(writer, leftPrecedence, rightPrecedence);
    }
}
