package dev.reckon.engine.sql;

import java.util.function.Function;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlPrefixOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;

/** A plus sign before text, which changes nothing, as in SQLite and MySQL. Calcite would read the text as a number. */
final class TextPlus extends SqlPrefixOperator {
    private static final TextPlus OPERATOR = new TextPlus();

    private TextPlus() {
        super("+", SqlKind.PLUS_PREFIX, 80, ReturnTypes.ARG0, null, OperandTypes.ANY);
    }

    /** Gives a plus sign this operator if it stands before text. A literal is still a number, as in PostgreSQL. */
    static void recognize(SqlBasicCall call, Function<SqlNode, RelDataType> typeOf) {
        if (call.getOperator() == SqlStdOperatorTable.UNARY_PLUS
                && !(call.operand(0) instanceof SqlLiteral)
                && SqlTypeUtil.isCharacter(typeOf.apply(call.operand(0)))) {
            call.setOperator(OPERATOR);
        }
    }

    @Override
    public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
        return validator.deriveType(scope, call.operand(0));
    }
}
