package dev.reckon.engine.sql;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import dev.reckon.engine.catalog.ColumnType;
import dev.reckon.rules.function.ByKeyFunction;
import dev.reckon.rules.function.DateBin;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.calcite.avatica.util.Casing;
import org.apache.calcite.config.NullCollation;
import org.apache.calcite.rel.hint.HintPredicate;
import org.apache.calcite.rel.hint.HintStrategyTable;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.SqlBasicFunction;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlOperatorBinding;
import org.apache.calcite.sql.SqlOperatorTable;
import org.apache.calcite.sql.fun.SqlLibrary;
import org.apache.calcite.sql.fun.SqlLibraryOperatorTableFactory;
import org.apache.calcite.sql.fun.SqlLibraryOperators;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.calcite.sql.parser.babel.SqlBabelParserImpl;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql.type.SqlTypeCoercionRule;
import org.apache.calcite.sql.type.SqlTypeMappingRule;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeTransforms;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql.util.SqlOperatorTables;
import org.apache.calcite.sql.validate.SqlAbstractConformance;
import org.apache.calcite.sql.validate.SqlConformance;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql2rel.SqlToRelConverter;

/** Which SQL is accepted: the standard's, with PostgreSQL's functions and everyday liberties. */
final class Dialect {
    private static final int MAX_NAME_LENGTH = 1024;
    private static final HintPredicate ANY_NODE = (_, _) -> true;
    private static final SqlConformance CONFORMANCE = new Conformance();

    static final SqlParser.Config PARSER = SqlParser.config()
            .withParserFactory(SqlBabelParserImpl.FACTORY)
            .withConformance(CONFORMANCE)
            .withUnquotedCasing(Casing.UNCHANGED)
            .withCaseSensitive(false)
            .withIdentifierMaxLength(MAX_NAME_LENGTH);

    static final SqlOperatorTable FUNCTIONS = SqlOperatorTables.chain(
            SqlOperatorTables.of(
                    ((SqlBasicFunction) SqlStdOperatorTable.ROUND).withReturnTypeInference(Dialect::roundedType),
                    SqlStdOperatorTable.TRUNCATE.withReturnTypeInference(Dialect::roundedType),
                    padding(SqlLibraryOperators.LPAD),
                    padding(SqlLibraryOperators.RPAD),
                    ((SqlBasicFunction) SqlStdOperatorTable.OCTET_LENGTH).withOperandTypeChecker(OperandTypes.STRING)),
            SqlLibraryOperatorTableFactory.INSTANCE.getOperatorTable(SqlLibrary.STANDARD, SqlLibrary.POSTGRESQL),
            AddedFunctions.ALL,
            SketchCalls.FUNCTIONS,
            SqlOperatorTables.of(
                    ByKeyFunction.MAX_BY,
                    ByKeyFunction.MIN_BY,
                    DateBin.DATE_BIN,
                    SqlLibraryOperators.IF,
                    SqlLibraryOperators.TRY_CAST));

    static final SqlTypeMappingRule CASTS = withBooleanAsInteger(SqlTypeCoercionRule.instance());

    static final SqlValidator.Config VALIDATOR = SqlValidator.Config.DEFAULT
            .withConformance(CONFORMANCE)
            .withIdentifierExpansion(true)
            .withTypeCoercionFactory(Coercion::new)
            .withCallRewrite(false)
            .withDefaultNullCollation(NullCollation.HIGH);

    /** The converter only translates. Simplifying, decorrelating and pruning are the optimizer's to do, and to show. */
    static final SqlToRelConverter.Config CONVERTER = SqlToRelConverter.config()
            .withExpand(false)
            .withDecorrelationEnabled(false)
            .withTrimUnusedFields(false)
            .withRemoveSortInSubQuery(false)
            .withInSubQueryThreshold(Integer.MAX_VALUE)
            .withAddJsonTypeOperatorEnabled(false)
            .withHintStrategyTable(HintStrategyTable.builder()
                    .hintStrategy("ORDERED", ANY_NODE)
                    .hintStrategy("LEADING", ANY_NODE)
                    .build())
            .withRelBuilderConfigTransform(builder -> builder.withSimplify(false)
                    .withSimplifyLimit(false)
                    .withSimplifyValues(false)
                    .withPushJoinCondition(false)
                    .withAggregateUnique(true)
                    .withPruneInputOfAggregate(false)
                    .withBloat(-1));

    private Dialect() {}

    /** A decimal keeps only the places that it is rounded to, if those are known. Rounding 99.9 needs one more digit. */
    private static RelDataType roundedType(SqlOperatorBinding call) {
        RelDataTypeFactory types = call.getTypeFactory();
        RelDataType type = Objects.requireNonNull(ReturnTypes.ARG0_NULLABLE.inferReturnType(call));
        if (!SqlTypeUtil.isDecimal(type)) {
            return type;
        }
        Integer places = call.getOperandCount() == 1
                ? Integer.valueOf(0)
                : call.isOperandLiteral(1, false) && SqlTypeUtil.isIntType(call.getOperandType(1))
                        ? call.getOperandLiteralValue(1, Integer.class)
                        : null;
        int scale = places == null ? type.getScale() : Math.clamp(places, 0, type.getScale());
        int digits = Math.min(type.getPrecision() - type.getScale() + scale + 1, ColumnType.MAX_DECIMAL_DIGITS);
        return types.createTypeWithNullability(
                types.createSqlType(SqlTypeName.DECIMAL, digits, scale), type.isNullable());
    }

    private static SqlTypeMappingRule withBooleanAsInteger(SqlTypeMappingRule standard) {
        Map<SqlTypeName, ImmutableSet<SqlTypeName>> sources = new HashMap<>(standard.getTypeMapping());
        sources.merge(
                SqlTypeName.INTEGER,
                ImmutableSet.of(SqlTypeName.BOOLEAN),
                (known, more) -> Sets.union(known, more).immutableCopy());
        return SqlTypeCoercionRule.instance(sources);
    }

    private static final class Conformance extends SqlAbstractConformance {
        @Override
        public boolean isBangEqualAllowed() {
            return true;
        }

        @Override
        public boolean isPercentRemainderAllowed() {
            return true;
        }

        @Override
        public boolean isGroupByAlias() {
            return true;
        }

        @Override
        public SelectAliasLookup isSelectAlias() {
            return SelectAliasLookup.LEFT_TO_RIGHT;
        }

        @Override
        public boolean isHavingAlias() {
            return true;
        }

        @Override
        public boolean isGroupByOrdinal() {
            return true;
        }

        @Override
        public boolean isOffsetLimitAllowed() {
            return true;
        }

        @Override
        public boolean allowNiladicParentheses() {
            return true;
        }

        @Override
        public boolean shouldConvertRaggedUnionTypesToVarying() {
            return true;
        }
    }

    /** Calcite takes a padded NULL not to be NULL. */
    private static SqlOperator padding(SqlOperator function) {
        return ((SqlBasicFunction) function)
                .withReturnTypeInference(Objects.requireNonNull(function.getReturnTypeInference())
                        .andThen(SqlTypeTransforms.TO_NULLABLE));
    }
}
