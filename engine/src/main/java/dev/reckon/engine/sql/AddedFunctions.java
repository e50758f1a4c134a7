package dev.reckon.engine.sql;

import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.SqlBasicFunction;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperatorBinding;
import org.apache.calcite.sql.SqlOperatorTable;
import org.apache.calcite.sql.fun.SqlBasicAggFunction;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql.type.SqlReturnTypeInference;
import org.apache.calcite.sql.type.SqlTypeFamily;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeTransforms;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql.util.SqlOperatorTables;

/** The functions of PostgreSQL that Calcite's library for it lacks, and that each back end runs in its own way. */
final class AddedFunctions {
    private static final SqlReturnTypeInference TEXTS =
            ReturnTypes.VARCHAR.andThen(SqlTypeTransforms.TO_ARRAY).andThen(SqlTypeTransforms.TO_NULLABLE);

    static final SqlOperatorTable ALL = SqlOperatorTables.of(
            TimeFields.EXTRACT_EPOCH,
            SqlBasicFunction.create("REVERSE", ReturnTypes.VARCHAR_NULLABLE, OperandTypes.CHARACTER),
            // A group of the first match, which is 0 for all of it; NULL if there is none.
            SqlBasicFunction.create(
                    "REGEXP_GROUP", ReturnTypes.VARCHAR_FORCE_NULLABLE, OperandTypes.STRING_STRING_INTEGER),
            SqlBasicFunction.create("REGEXP_SPLIT_TO_ARRAY", TEXTS, OperandTypes.STRING_STRING),
            SqlBasicFunction.create(
                    "ARRAY_TO_STRING",
                    ReturnTypes.VARCHAR_NULLABLE,
                    OperandTypes.family(SqlTypeFamily.ARRAY, SqlTypeFamily.CHARACTER)),
            SqlBasicFunction.create(
                    "GENERATE_SERIES",
                    AddedFunctions::seriesType,
                    OperandTypes.or(
                            OperandTypes.family(SqlTypeFamily.INTEGER, SqlTypeFamily.INTEGER),
                            OperandTypes.family(SqlTypeFamily.INTEGER, SqlTypeFamily.INTEGER, SqlTypeFamily.INTEGER),
                            OperandTypes.family(
                                    SqlTypeFamily.DATETIME, SqlTypeFamily.DATETIME, SqlTypeFamily.DATETIME_INTERVAL))),
            SqlBasicAggFunction.create(
                    "CORR",
                    SqlKind.OTHER_FUNCTION,
                    ReturnTypes.DOUBLE.andThen(SqlTypeTransforms.FORCE_NULLABLE),
                    OperandTypes.NUMERIC_NUMERIC));

    private AddedFunctions() {}

    private static RelDataType seriesType(SqlOperatorBinding call) {
        RelDataTypeFactory types = call.getTypeFactory();
        RelDataType item = types.createSqlType(
                SqlTypeUtil.isDatetime(call.getOperandType(0)) ? SqlTypeName.TIMESTAMP : SqlTypeName.BIGINT);
        return types.createTypeWithNullability(types.createArrayType(item, -1), true);
    }
}
