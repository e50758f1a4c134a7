package dev.reckon.rules.function;

import org.apache.calcite.sql.SqlBasicFunction;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql.type.SqlTypeFamily;

/** Rounds timestamps down to buckets of any fixed length. */
public final class DateBin {
    /**
     * {@code DATE_BIN(stride, time, origin)} is the latest timestamp that is a whole number of strides from the origin
     * and not after the time. The stride is a positive interval of days or less.
     */
    public static final SqlFunction DATE_BIN = SqlBasicFunction.create(
            "DATE_BIN",
            ReturnTypes.ARG1_NULLABLE,
            OperandTypes.family(SqlTypeFamily.INTERVAL_DAY_TIME, SqlTypeFamily.TIMESTAMP, SqlTypeFamily.TIMESTAMP),
            SqlFunctionCategory.TIMEDATE);

    private DateBin() {}
}
