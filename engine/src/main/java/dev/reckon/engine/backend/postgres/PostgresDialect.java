package dev.reckon.engine.backend.postgres;

import com.google.common.collect.ImmutableList;
import dev.reckon.engine.backend.sql.Aggregation;
import dev.reckon.engine.backend.sql.Call;
import dev.reckon.engine.backend.sql.Dialect;
import dev.reckon.engine.catalog.ColumnType;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.rules.function.ByKeyFunction;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** PostgreSQL's SQL, from version 13 on. */
enum PostgresDialect implements Dialect {
    INSTANCE;

    @Override
    public String engine() {
        return "PostgreSQL";
    }

    /** The E form reads the same whatever {@code standard_conforming_strings} is. */
    @Override
    public String string(String text) {
        if (text.indexOf(0) >= 0) {
            throw new ReckonException("A string in PostgreSQL cannot hold the character U+0000");
        }
        String quoted = "'" + text.replace("'", "''") + "'";
        return text.contains("\\") ? "E" + quoted.replace("\\", "\\\\") : quoted;
    }

    @Override
    public boolean needsKeyInFullJoin() {
        return true;
    }

    @Override
    public boolean computesEarlyForGroupingSets() {
        return true;
    }

    @Override
    public String binary(String hex) {
        return "DECODE('" + hex + "', 'hex')";
    }

    @Override
    public String type(RelDataType type) {
        return switch (type.getSqlTypeName()) {
            case TINYINT -> "SMALLINT";
            case ROW -> "RECORD";
            case DECIMAL -> PostgresTypes.mayBeUnbounded(type) ? "NUMERIC" : Dialect.super.type(type);
            default -> Dialect.super.type(type);
        };
    }

    @Override
    public String result(String sql, RelDataType type) {
        return type.isStruct() || SqlTypeUtil.isCollection(type)
                ? "TO_JSON(" + sql + ")"
                : Dialect.super.result(sql, type);
    }

    @Override
    public @Nullable String call(Call call) {
        return switch (call.kind()) {
            case PLUS -> unbounded(call, "({0} + {1})");
            case MINUS -> unbounded(call, "({0} - {1})");
            case TIMES -> unbounded(call, "({0} * {1})");
            case MOD -> isApproximate(call) ? call.typed("CAST({0} AS NUMERIC) % CAST({1} AS NUMERIC)") : null;
            case IS_NOT_DISTINCT_FROM -> notDistinct(call);
            case LIKE -> call.operands().size() == 2 ? call.fill("({0} " + call.name() + " {1} ESCAPE '')") : null;
            case SIMILAR ->
                call.fill(call.operands().size() == 2 ? "({0} SIMILAR TO {1})" : "({0} SIMILAR TO {1} ESCAPE {2})");
            case POSIX_REGEX_CASE_SENSITIVE -> call.fill(call.isNegated() ? "({0} !~ {1})" : "({0} ~ {1})");
            case POSIX_REGEX_CASE_INSENSITIVE -> call.fill(call.isNegated() ? "({0} !~* {1})" : "({0} ~* {1})");
            case SAFE_CAST -> throw unsupported("TRY_CAST");
            default -> byName(call);
        };
    }

    private static @Nullable String byName(Call call) {
        boolean two = call.operands().size() == 2;
        return switch (call.name()) {
            case "LOG" -> two ? call.typed("LOG(CAST({0} AS NUMERIC), CAST({1} AS NUMERIC))") : null;
            case "REGEXP_GROUP" ->
                call.fill(
                        "CASE {2} WHEN 0 THEN SUBSTRING({0} FROM '(' || {1} || ')') ELSE (REGEXP_MATCH({0}, {1}))[{2}] END");
            case "GENERATE_SERIES" ->
                call.dialect()
                        .cast("ARRAY(SELECT GENERATE_SERIES(" + String.join(", ", call.operands()) + "))", call.type());
            case "AS_TEXT" -> call.fill("CAST({0} AS TEXT)");
            case "ROUND" -> two ? call.typed("ROUND(CAST({0} AS NUMERIC), CAST({1} AS INTEGER))") : null;
            case "TRUNCATE" -> two ? call.typed("TRUNC(CAST({0} AS NUMERIC), CAST({1} AS INTEGER))") : null;
            case "SUBSTRING" -> call.fill("SUBSTR({0}, CAST({1} AS INTEGER)" + (two ? ")" : ", CAST({2} AS INTEGER))"));
            default -> null;
        };
    }

    private static boolean isApproximate(Call call) {
        return SqlTypeUtil.isApproximateNumeric(call.type());
    }

    /** Where Calcite has run out of digits and would round, PostgreSQL has not. */
    private static @Nullable String unbounded(Call call, String template) {
        boolean full =
                SqlTypeUtil.isDecimal(call.type()) && call.type().getPrecision() == ColumnType.MAX_DECIMAL_DIGITS;
        return full ? call.fill(template) : null;
    }

    /** PostgreSQL can join on IS NOT DISTINCT FROM only in a nested loop. Arrays, in which NULLs are equal, it hashes. */
    private @Nullable String notDistinct(Call call) {
        if (call.rex().getOperands().stream().anyMatch(RexLiteral.class::isInstance)
                || call.type(0).getSqlTypeName() != call.type(1).getSqlTypeName()
                || !SqlTypeUtil.isAtomic(call.type(0))) {
            return null;
        }
        String element = call.type(0).getSqlTypeName() == SqlTypeName.DECIMAL ? "NUMERIC" : type(call.type(0));
        return call.fill("(CAST(ARRAY[{0}] AS %1$s[]) = CAST(ARRAY[{1}] AS %1$s[]))".formatted(element));
    }

    @Override
    public @Nullable String aggregate(Aggregation call) {
        ByKeyFunction.Policy policy = ByKeyFunction.policyOf(call.function());
        if (policy != null) {
            return byKey(call, policy);
        }
        return switch (call.function().getKind()) {
            // The subquery fails on a second row, in the server's own words.
            case SINGLE_VALUE -> oneOf(call, "(SELECT v FROM UNNEST(%s) AS gathered(v))");
            case ANY_VALUE -> oneOf(call.over(call.arguments().getFirst() + " IS NOT NULL", List.of()), "(%s)[1]");
            case MODE -> call.withinGroup("MODE()", call.arguments());
            default -> null;
        };
    }

    private String byKey(Aggregation call, ByKeyFunction.Policy policy) {
        if (call.window() != null) {
            throw unsupported(call.name() + " as a window function");
        }
        String value = call.arguments().get(0);
        String key = call.arguments().get(1);
        List<String> required =
                policy.nullValues() == ByKeyFunction.NullValues.KEPT ? List.of(key) : List.of(key, value);
        String candidates = required.stream().map(sql -> sql + " IS NOT NULL").collect(Collectors.joining(" AND "));
        List<String> order = ImmutableList.<String>builder()
                .add(policy.winner() == ByKeyFunction.Winner.GREATEST ? key + " DESC" : key)
                .addAll(call.order())
                .build();
        Aggregation ranked = call.over(candidates, order);
        return call.arguments().size() == 2
                ? oneOf(ranked, "(%s)[1]")
                : "(" + ranked.apply("ARRAY_AGG", List.of(value)) + ")[1:MAX("
                        + call.arguments().get(2) + ")]";
    }

    /** Picks from the array of a group's values. Those that are arrays would merge into it, so they go in as text. */
    private String oneOf(Aggregation call, String pick) {
        String value = call.arguments().getFirst();
        return SqlTypeUtil.isArray(call.type())
                ? cast(pick.formatted(call.apply("ARRAY_AGG", List.of("CAST(" + value + " AS TEXT)"))), call.type())
                : pick.formatted(call.apply("ARRAY_AGG", List.of(value)));
    }
}
