package dev.reckon.engine.sql;

import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.sql.validate.implicit.TypeCoercionImpl;
import org.jspecify.annotations.Nullable;

/** Calcite's implicit casts, except that a REAL and an exact number compare as doubles, as in PostgreSQL, and for {@link Rounds}. */
final class Coercion extends TypeCoercionImpl {
    Coercion(RelDataTypeFactory types, SqlValidator validator) {
        super(types, validator);
    }

    @Override
    public @Nullable RelDataType commonTypeForBinaryComparison(
            @Nullable RelDataType first, @Nullable RelDataType second) {
        if (first != null && second != null && (isRealBesideExact(first, second) || isRealBesideExact(second, first))) {
            return factory.createTypeWithNullability(
                    factory.createSqlType(SqlTypeName.DOUBLE), first.isNullable() || second.isNullable());
        }
        return super.commonTypeForBinaryComparison(first, second);
    }

    @Override
    public boolean rowTypeCoercion(@Nullable SqlValidatorScope scope, SqlNode query, int column, RelDataType type) {
        return super.rowTypeCoercion(
                scope, query, column, ((Validator) validator).rounds.withRoom(type, query, column));
    }

    static boolean isRealBesideExact(RelDataType real, RelDataType exact) {
        return real.getSqlTypeName() == SqlTypeName.REAL && SqlTypeUtil.isExactNumeric(exact);
    }
}
