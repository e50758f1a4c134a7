package dev.reckon.rules.expression;

import static org.apache.calcite.sql.fun.SqlStdOperatorTable.AND;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.COALESCE;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.DIVIDE;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.GREATER_THAN;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.IS_DISTINCT_FROM;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.IS_NOT_FALSE;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.IS_NULL;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.MINUS;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.MOD;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.MULTIPLY;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.NOT;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.OR;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.PLUS;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.RAND;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeSystem;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlLibraryOperators;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeFactoryImpl;
import org.apache.calcite.sql.type.SqlTypeName;
import org.junit.jupiter.api.Test;

class ExpressionAnalysesTest {
    private final RelDataTypeFactory types = new SqlTypeFactoryImpl(RelDataTypeSystem.DEFAULT);
    private final RexBuilder builder = new RexBuilder(types);
    private final RelDataType integer = types.createTypeWithNullability(types.createSqlType(SqlTypeName.INTEGER), true);
    private final RexNode a = new RexInputRef(0, integer);
    private final RexNode b = new RexInputRef(1, integer);
    private final RexNode one = builder.makeExactLiteral(BigDecimal.ONE);

    private RexNode call(SqlOperator operator, RexNode... operands) {
        return builder.makeCall(operator, operands);
    }

    private RexNode number(String text) {
        return builder.makeExactLiteral(new BigDecimal(text));
    }

    private RexNode aboveOne(RexNode value) {
        return call(GREATER_THAN, value, one);
    }

    private static boolean rejectsNullA(RexNode condition) {
        return Nulls.rejects(condition, column -> column == 0);
    }

    @Test
    void conditionsThatCannotBeTrueRejectNulls() {
        assertThat(List.of(
                        aboveOne(call(PLUS, a, b)),
                        call(AND, aboveOne(a), aboveOne(b)),
                        call(NOT, call(IS_NULL, a)),
                        call(NOT, call(OR, aboveOne(a), aboveOne(b))),
                        aboveOne(call(COALESCE, a, one))))
                .allMatch(ExpressionAnalysesTest::rejectsNullA);
        assertThat(List.of(
                        call(OR, aboveOne(a), aboveOne(b)),
                        call(NOT, call(AND, aboveOne(a), aboveOne(b))),
                        call(IS_NOT_FALSE, aboveOne(a)),
                        call(IS_DISTINCT_FROM, a, b),
                        call(NOT, aboveOne(call(COALESCE, a, one))),
                        aboveOne(call(SqlLibraryOperators.GREATEST, a, b))))
                .noneMatch(ExpressionAnalysesTest::rejectsNullA);
    }

    @Test
    void arithmeticAndNarrowingCanFail() {
        RexNode narrowed = builder.makeAbstractCast(types.createSqlType(SqlTypeName.SMALLINT), a, false);
        RexNode widened = builder.makeAbstractCast(types.createSqlType(SqlTypeName.BIGINT), a, false);
        assertThat(List.of(aboveOne(call(DIVIDE, a, b)), call(PLUS, a, one), narrowed))
                .allMatch(Effects::canFail);
        assertThat(List.of(aboveOne(widened), call(COALESCE, a, b))).noneMatch(Effects::canFail);
    }

    @Test
    void decimalArithmeticFailsOnlyWhereItsTypeStopsWidening() {
        RexNode price = new RexInputRef(0, types.createSqlType(SqlTypeName.DECIMAL, 7, 2));
        RexNode widest = new RexInputRef(1, types.createSqlType(SqlTypeName.DECIMAL, 19, 0));
        assertThat(List.of(call(MINUS, price, price), call(MULTIPLY, price, price), call(MULTIPLY, price, a)))
                .noneMatch(Effects::canFail);
        assertThat(List.of(call(PLUS, widest, widest), call(MULTIPLY, widest, price), call(MULTIPLY, a, a)))
                .allMatch(Effects::canFail);
    }

    @Test
    void onlyDivisionByAConstantOfOneOrMoreIsSafe() {
        assertThat(List.of(call(DIVIDE, a, number("2")), call(MOD, a, number("7"))))
                .noneMatch(Effects::canFail);
        assertThat(List.of(
                        call(DIVIDE, a, number("0")),
                        call(DIVIDE, a, number("-1")),
                        call(DIVIDE, a, number("0.001")),
                        call(MOD, a, number("0")),
                        call(DIVIDE, number("2"), a)))
                .allMatch(Effects::canFail);
    }

    @Test
    void randomValuesCannotMoveButTheDateCan() {
        assertThat(Effects.isMovable(aboveOne(call(RAND)))).isFalse();
        assertThat(Effects.isMovable(call(SqlStdOperatorTable.CURRENT_DATE))).isTrue();
    }

    @Test
    void conjunctsKeepTheirOrderAndAnyNullableOneMakesTheAndNullable() {
        RexNode certain = call(IS_NULL, a);
        RexNode nested = call(AND, certain, call(AND, builder.makeLiteral(true), aboveOne(b)));
        assertThat(Conjuncts.of(nested)).containsExactly(certain, aboveOne(b));
        assertThat(Conjuncts.and(builder, List.of(nested))).isEqualTo(call(AND, certain, aboveOne(b)));
    }
}
