package dev.reckon.spark.sql;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Sets;
import dev.reckon.engine.backend.sql.Aggregation;
import dev.reckon.engine.backend.sql.Call;
import dev.reckon.engine.backend.sql.Dialect;
import dev.reckon.optimizer.rel.JoinMethod;
import dev.reckon.optimizer.rel.PhysicalJoin;
import dev.reckon.optimizer.sketch.SketchAggregate;
import dev.reckon.optimizer.sketch.SketchFunction;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/**
 * Spark's SQL, under the settings of {@link SparkSql}. A function is refused unless it is known to mean on Spark what it
 * means in Reckon, since many share only their names.
 */
enum SparkDialect implements Dialect {
    SPARK;

    private static final Set<String> SAME_FUNCTIONS = Set.of(
            "ABS",
            "ASCII",
            "ASINH",
            "ATAN",
            "ATAN2",
            "CBRT",
            "CHARACTER_LENGTH",
            "CHAR_LENGTH",
            "COS",
            "COSH",
            "COT",
            "CURRENT_DATE",
            "CURRENT_TIME",
            "CURRENT_TIMESTAMP",
            "DEGREES",
            "EXP",
            "LAST_DAY",
            "LENGTH",
            "LOWER",
            "LPAD",
            "LTRIM",
            "MD5",
            "NULLIF",
            "OCTET_LENGTH",
            "OVERLAY",
            "PI",
            "POWER",
            "RADIANS",
            "RAND",
            "RANDOM",
            "REPEAT",
            "REPLACE",
            "REVERSE",
            "RPAD",
            "RTRIM",
            "SHA1",
            "SIN",
            "SINH",
            "SPLIT_PART",
            "TAN",
            "TANH",
            "UPPER",
            "GREATEST",
            "LEAST",
            "BITAND",
            "BITOR",
            "BITXOR",
            "BITNOT",
            "&",
            "^");

    private static final Set<SqlKind> SAME_OPERATORS = Sets.immutableEnumSet(
            SqlKind.AND,
            SqlKind.OR,
            SqlKind.NOT,
            SqlKind.IS_DISTINCT_FROM,
            SqlKind.IS_NOT_DISTINCT_FROM,
            SqlKind.IS_NULL,
            SqlKind.IS_NOT_NULL,
            SqlKind.IS_TRUE,
            SqlKind.IS_NOT_TRUE,
            SqlKind.IS_FALSE,
            SqlKind.IS_NOT_FALSE,
            SqlKind.CASE,
            SqlKind.COALESCE,
            SqlKind.NVL,
            SqlKind.CAST,
            SqlKind.PLUS,
            SqlKind.CHECKED_PLUS,
            SqlKind.MINUS,
            SqlKind.CHECKED_MINUS,
            SqlKind.TIMES,
            SqlKind.CHECKED_TIMES,
            SqlKind.MOD,
            SqlKind.PLUS_PREFIX,
            SqlKind.MINUS_PREFIX,
            SqlKind.CHECKED_MINUS_PREFIX,
            SqlKind.TRIM);

    @Override
    public String engine() {
        return "Spark";
    }

    @Override
    public String identifier(String name) {
        return '`' + name.replace("`", "``") + '`';
    }

    /** Spark's shells split on semicolons and fill in <code>${...}</code> even inside quotes, so those are escaped too. */
    @Override
    public String string(String text) {
        StringBuilder literal = new StringBuilder("'");
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '\'' || c == '\\') {
                literal.append('\\').append(c);
            } else if (c < ' ' || c == ';' || (c == '{' && i > 0 && text.charAt(i - 1) == '$')) {
                literal.append("\\u").append(HexFormat.of().toHexDigits(c));
            } else {
                literal.append(c);
            }
        }
        return literal.append('\'').toString();
    }

    @Override
    public String binary(String hex) {
        return "X'" + hex + "'";
    }

    @Override
    public String type(RelDataType type) {
        return switch (type.getSqlTypeName()) {
            case REAL -> "FLOAT";
            case FLOAT, DOUBLE -> "DOUBLE";
            case CHAR, VARCHAR, UUID -> "STRING";
            case BINARY, VARBINARY -> "BINARY";
            case TIMESTAMP -> "TIMESTAMP_NTZ";
            case TIMESTAMP_TZ, TIMESTAMP_WITH_LOCAL_TIME_ZONE -> "TIMESTAMP_LTZ";
            case ARRAY, MULTISET -> "ARRAY<" + type(Objects.requireNonNull(type.getComponentType())) + ">";
            case ROW ->
                type.getFieldList().stream()
                        .map(field -> "f" + field.getIndex() + ": " + type(field.getType()))
                        .collect(joining(", ", "STRUCT<", ">"));
            case INTERVAL_YEAR, INTERVAL_YEAR_MONTH, INTERVAL_MONTH -> "INTERVAL YEAR TO MONTH";
            default -> SqlTypeUtil.isInterval(type) ? "INTERVAL DAY TO SECOND" : Dialect.super.type(type);
        };
    }

    @Override
    public String field(String row, int index) {
        return "(" + row + ").f" + index;
    }

    @Override
    public String coerce(String sql, RelDataType from, RelDataType to) {
        return from == to || type(from).equals(type(to)) ? sql : cast(Conversions.prepare(sql, from, to), to);
    }

    @Override
    public String result(String sql, RelDataType type) {
        return sql;
    }

    /** Spark inlines no WITH query that is read twice and is not deterministic. */
    @Override
    public String computedOnce() {
        return "AS";
    }

    /** Spark knows the range of a bare one, and folds the comparison. */
    @Override
    public String volatileTruth() {
        return "ABS(RANDOM()) >= 0";
    }

    @Override
    public String semiJoin(JoinRelType type, boolean swapped) {
        return "LEFT " + type + " JOIN";
    }

    @Override
    public @Nullable String hint(PhysicalJoin join) {
        return switch (join.distribution()) {
            case SINGLE -> null;
            case BROADCAST -> "BROADCAST";
            case COLOCATED, REPARTITIONED -> join.method() == JoinMethod.MERGE ? "MERGE" : "SHUFFLE_HASH";
        };
    }

    @Override
    public List<String> unnest(List<String> arrays, boolean numbered) {
        if (numbered || arrays.size() > 1) {
            throw unsupported("UNNEST of several arrays or WITH ORDINALITY");
        }
        return List.of("EXPLODE(" + arrays.getFirst() + ")");
    }

    @Override
    public @Nullable String call(Call call) {
        if (call.rex().op instanceof SketchFunction function) {
            return SketchCalls.scalar(function, call);
        }
        if (SqlKind.BINARY_COMPARISON.contains(call.kind()) && !SAME_OPERATORS.contains(call.kind())) {
            return call.type(0).isStruct() ? call.fieldByField() : null;
        }
        String own = Stream.<Function<Call, @Nullable String>>of(
                        this::structural, TimeCalls::write, NumberCalls::write, TextCalls::write)
                .map(writer -> writer.apply(call))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
        if (own == null && !SAME_OPERATORS.contains(call.kind()) && !SAME_FUNCTIONS.contains(call.name())) {
            throw unsupported("the function " + call.name());
        }
        return own;
    }

    private @Nullable String structural(Call call) {
        return switch (call.kind()) {
            case SAFE_CAST ->
                "TRY_CAST(%s AS %s)"
                        .formatted(Conversions.prepare(call.operand(0), call.type(0), call.type()), type(call.type()));
            case ROW ->
                IntStream.range(0, call.operands().size())
                        .mapToObj(i -> "'f" + i + "', " + call.operand(i))
                        .collect(joining(", ", "NAMED_STRUCT(", ")"));
            default -> ArrayCalls.write(call);
        };
    }

    @Override
    public @Nullable String aggregate(Aggregation call) {
        return call.function() instanceof SketchAggregate function
                ? SketchCalls.aggregate(function, call)
                : AggregateCalls.write(call);
    }
}
