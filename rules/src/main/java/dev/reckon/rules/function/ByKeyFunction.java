package dev.reckon.rules.function;

import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlOperatorBinding;
import org.apache.calcite.sql.fun.SqlLibraryOperators;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.type.SqlTypeFamily;
import org.apache.calcite.util.Optionality;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate {@code f(value, key)} that returns the value of the row whose key wins. Rows whose key is NULL never
 * win. {@code f(value, key, n)} returns an array of the values of the best {@code n} rows, the best first.
 */
public final class ByKeyFunction extends SqlAggFunction {
    /** The value at the greatest key, even if that value is NULL. */
    public static final ByKeyFunction MAX_BY = new ByKeyFunction("MAX_BY", Winner.GREATEST);

    /** The value at the least key, even if that value is NULL. */
    public static final ByKeyFunction MIN_BY = new ByKeyFunction("MIN_BY", Winner.LEAST);

    /** Which key wins. */
    public enum Winner {
        GREATEST,
        LEAST
    }

    /** Whether a row whose value is NULL can win. */
    public enum NullValues {
        KEPT,
        /** As the keeping function with {@code FILTER (WHERE value IS NOT NULL)}. */
        SKIPPED
    }

    /** How a function of this family picks its row. */
    public record Policy(Winner winner, NullValues nullValues) {}

    private final Winner winner;

    private ByKeyFunction(String name, Winner winner) {
        super(
                name,
                null,
                SqlKind.OTHER_FUNCTION,
                ByKeyFunction::returnType,
                null,
                OperandTypes.ANY_COMPARABLE.or(
                        OperandTypes.family(SqlTypeFamily.ANY, SqlTypeFamily.ANY, SqlTypeFamily.INTEGER)),
                SqlFunctionCategory.SYSTEM,
                false,
                false,
                Optionality.OPTIONAL);
        this.winner = winner;
    }

    /**
     * The policy of one of these functions or of Calcite's {@code ARG_MAX} and {@code ARG_MIN}, or null for any other
     * function, whatever its name.
     */
    public static @Nullable Policy policyOf(SqlOperator function) {
        if (function instanceof ByKeyFunction byKey) {
            return new Policy(byKey.winner, NullValues.KEPT);
        }
        if (function.getKind() == SqlKind.ARG_MAX
                && (function == SqlStdOperatorTable.ARG_MAX || function == SqlLibraryOperators.MAX_BY)) {
            return new Policy(Winner.GREATEST, NullValues.SKIPPED);
        }
        if (function.getKind() == SqlKind.ARG_MIN
                && (function == SqlStdOperatorTable.ARG_MIN || function == SqlLibraryOperators.MIN_BY)) {
            return new Policy(Winner.LEAST, NullValues.SKIPPED);
        }
        return null;
    }

    @Override
    public boolean skipsNullInputs() {
        return false;
    }

    /** Always nullable: even a group that has rows may have no key. */
    private static RelDataType returnType(SqlOperatorBinding call) {
        RelDataTypeFactory types = call.getTypeFactory();
        RelDataType value = call.getOperandType(0);
        return types.createTypeWithNullability(
                call.getOperandCount() == 2 ? value : types.createArrayType(value, -1), true);
    }
}
