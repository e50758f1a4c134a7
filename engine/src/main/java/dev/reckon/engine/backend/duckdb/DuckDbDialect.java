package dev.reckon.engine.backend.duckdb;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Streams;
import dev.reckon.engine.backend.sql.Aggregation;
import dev.reckon.engine.backend.sql.Call;
import dev.reckon.engine.backend.sql.Dialect;
import dev.reckon.engine.embedded.DuckDbText;
import dev.reckon.engine.text.TimeFormats;
import dev.reckon.rules.function.ByKeyFunction;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** DuckDB's SQL. It needs no setting to give PostgreSQL's answers, so a rewritten query is right wherever it runs. */
final class DuckDbDialect implements Dialect {
    private static final int DIGITS_IN_64_BITS = 18;

    private static final String SEVERAL_ROWS = "ERROR('A subquery used as an expression gave more than one row')";

    private final boolean wideProducts;

    /**
     * DuckDB keeps a product of 64-bit decimals in 64 bits, and fails if it does not fit.
     *
     * @param wideProducts whether to multiply in 128 bits instead, which takes several times as long
     */
    DuckDbDialect(boolean wideProducts) {
        this.wideProducts = wideProducts;
    }

    @Override
    public String engine() {
        return "DuckDB";
    }

    @Override
    public String string(String text) {
        String literal = DuckDbText.literal(text);
        return text.indexOf(0) < 0 ? literal : "(" + literal.replace("\0", "' || CHR(0) || '") + ")";
    }

    @Override
    public String binary(String hex) {
        return "UNHEX('" + hex + "')";
    }

    @Override
    public String type(RelDataType type) {
        if (!type.isStruct()) {
            return Dialect.super.type(type);
        }
        return type.getFieldList().stream()
                .map(field -> fieldName(field.getIndex()) + " " + type(field.getType()))
                .collect(joining(", ", "STRUCT(", ")"));
    }

    /** DuckDB scales a double before it rounds it, which makes 9.99 of 9.995. The other engines go by its digits. */
    @Override
    public String coerce(String sql, RelDataType from, RelDataType to) {
        return Dialect.super.coerce(byDigits(sql, from, to), from, to);
    }

    private static String byDigits(String sql, RelDataType from, RelDataType to) {
        return from.getSqlTypeName() == SqlTypeName.DOUBLE && SqlTypeUtil.isDecimal(to)
                ? "CAST(" + sql + " AS VARCHAR)"
                : sql;
    }

    @Override
    public String field(String row, int index) {
        return "STRUCT_EXTRACT(" + row + ", '" + fieldName(index) + "')";
    }

    private static String fieldName(int index) {
        return "f" + (index + 1);
    }

    @Override
    public boolean losesCorrelatedTotals() {
        return true;
    }

    @Override
    public String semiJoin(JoinRelType type, boolean swapped) {
        return swapped ? "JOIN BY (TYPE RIGHT_" + type + ")" : type + " JOIN";
    }

    /** DuckDB would copy a bare condition to the padded side, for whose values it was never meant. */
    @Override
    public String uncopied(String condition) {
        return "COALESCE(" + condition + ", FALSE)";
    }

    /** Where a bare one equals a column of the subquery, DuckDB runs the subquery for all values of that column. */
    @Override
    public String outerColumn(String column) {
        return "COALESCE(" + column + ", " + column + ")";
    }

    /**
     * Over a correlated subquery, DuckDB refuses an IN of several columns. And if the subquery calls a volatile function or
     * has a correlated one of its own, a NULL among one outer row's values makes the result UNKNOWN for all. So it gets
     * the best of the comparisons.
     */
    @Override
    public String in(List<String> values, String subquery, boolean correlated) {
        if (!correlated) {
            return Dialect.super.in(values, subquery, correlated);
        }
        List<String> names = IntStream.range(0, values.size())
                .mapToObj(DuckDbDialect::fieldName)
                .toList();
        String equal = Streams.zip(values.stream(), names.stream(), (value, name) -> value + " = found." + name)
                .collect(joining(" AND "));
        return "[FALSE, NULL, TRUE][COALESCE((SELECT MAX(COALESCE(1 + 2 * CAST(%s AS INTEGER), 2)) FROM %s AS found(%s)), 1)]"
                .formatted(equal, subquery, String.join(", ", names));
    }

    /** DuckDB runs a subquery ahead of the CASE around it. Reducing a list of one value never calls the function. */
    @Override
    public String onlyValue(String subquery) {
        return "LIST_REDUCE((SELECT LIST(v) FROM %s AS found(v)), LAMBDA one, other: %s)"
                .formatted(subquery, SEVERAL_ROWS);
    }

    /** From a bare OR, DuckDB would derive the same filters again, and run both. */
    @Override
    public String plannedOr(String or) {
        return "COALESCE(" + or + ", FALSE)";
    }

    @Override
    public @Nullable String call(Call call) {
        return switch (call.kind()) {
            case EQUALS, NOT_EQUALS, LESS_THAN, LESS_THAN_OR_EQUAL, GREATER_THAN, GREATER_THAN_OR_EQUAL ->
                call.type(0).isStruct() ? call.fieldByField() : null;
            case DIVIDE, CHECKED_DIVIDE -> divide(call);
            case TIMES, CHECKED_TIMES -> multiply(call);
            // DuckDB would turn -x < NaN into x > NaN, which is never true.
            case MINUS_PREFIX, CHECKED_MINUS_PREFIX ->
                SqlTypeUtil.isApproximateNumeric(call.type()) ? call.fill("({0} * -1)") : null;
            case SAFE_CAST ->
                "TRY_CAST(" + byDigits(call.operand(0), call.type(0), call.type()) + " AS " + type(call.type()) + ")";
            case ROW ->
                IntStream.range(0, call.operands().size())
                        .mapToObj(i -> fieldName(i) + " := " + call.operand(i))
                        .collect(joining(", ", "STRUCT_PACK(", ")"));
            case SIMILAR -> similar(call);
            case POSIX_REGEX_CASE_SENSITIVE -> negatable(call, "REGEXP_MATCHES({0}, {1})");
            case POSIX_REGEX_CASE_INSENSITIVE -> negatable(call, "REGEXP_MATCHES({0}, {1}, 'i')");
            default -> byName(call);
        };
    }

    private @Nullable String byName(Call call) {
        return switch (call.name()) {
            case "SUBSTRING" -> substring(call);
            case "ROUND" -> round(call);
            case "UNIX_MICROS" -> call.renamed("EPOCH_US");
            case "TIMESTAMP_MICROS" -> call.renamed("MAKE_TIMESTAMP");
            case "DATE_BIN" -> call.renamed("TIME_BUCKET");
            case "TO_CHAR" -> "STRFTIME(" + call.operand(0) + ", " + format(call) + ")";
            case "TO_DATE", "TO_TIMESTAMP" ->
                cast("STRPTIME(" + call.operand(0) + ", " + format(call) + ")", call.type());
            case "REGEXP_LIKE" -> call.renamed("REGEXP_MATCHES");
            case "REGEXP_GROUP" -> call.fill("REGEXP_EXTRACT_ALL({0}, {1}, CAST({2} AS INTEGER))[1]");
            case "STRING_TO_ARRAY" ->
                call.operands().size() == 2
                        ? call.typed("CASE WHEN {0} IS NULL OR {1} IS NULL THEN NULL WHEN {0} = '' THEN []"
                                + " WHEN {1} = '' THEN [{0}] ELSE STRING_SPLIT({0}, {1}) END")
                        : null;
            case "SPLIT_PART" ->
                mayBeEmpty(call, 1)
                        ? call.fill(
                                "CASE WHEN {1} <> '' THEN SPLIT_PART({0}, {1}, {2}) WHEN {1} = '' THEN LEFT({0}, CASE WHEN ABS({2}) = 1 THEN LENGTH({0}) ELSE {2} * 0 END) END")
                        : null;
            case "LPAD", "RPAD" ->
                mayBeEmpty(call, 2)
                        ? call.fill(
                                "CASE WHEN {2} = '' THEN SUBSTRING({0}, 1, CASE WHEN {1} < 0 THEN 0 ELSE {1} END) ELSE "
                                        + call.name() + "({0}, {1}, {2}) END")
                        : null;
            case "CARDINALITY" -> call.renamed("LEN");
            case "OCTET_LENGTH" -> SqlTypeUtil.isCharacter(call.type(0)) ? call.renamed("STRLEN") : null;
            case "INITCAP" ->
                call.fill("ARRAY_TO_STRING(LIST_TRANSFORM(REGEXP_EXTRACT_ALL({0}, '[\\pL\\pN]+|[^\\pL\\pN]+'),"
                        + " LAMBDA word: UPPER(word[1]) || LOWER(word[2:])), '')");
            default -> null;
        };
    }

    /** An empty separator parts nothing, and an empty filler pads nothing. */
    private static boolean mayBeEmpty(Call call, int operand) {
        return !(call.rex().getOperands().get(operand) instanceof RexLiteral text)
                || "".equals(text.getValueAs(String.class));
    }

    private String format(Call call) {
        String format = call.rex().getOperands().getLast() instanceof RexLiteral literal
                ? literal.getValueAs(String.class)
                : null;
        if (format == null || SqlTypeUtil.isNumeric(call.type(0))) {
            throw unsupported(call.name() + " of numbers, or with a format that is not a string literal");
        }
        return string(TimeFormats.toStrftime(format)
                .orElseThrow(() -> unsupported("the format '" + format + "'. It knows " + TimeFormats.POSTGRES_FIELDS
                        + ", and text in double quotes")));
    }

    /** Unlike {@code /}, the operator {@code //} truncates integers, and fails on zero whatever the type. */
    private static @Nullable String divide(Call call) {
        if (!SqlTypeUtil.isNumeric(call.type(0))) {
            return null;
        }
        return SqlTypeUtil.isDecimal(call.type())
                ? call.typed("{0} // {1}")
                : "(" + call.widened(0) + " // " + call.widened(1) + ")";
    }

    private @Nullable String multiply(Call call) {
        // DuckDB multiplies an interval only by 32 bits, and seconds since 1970 outgrow those in 2038.
        int interval = SqlTypeUtil.isInterval(call.type(0)) ? 0 : 1;
        if (call.type(interval).getSqlTypeName() == SqlTypeName.INTERVAL_SECOND
                && call.type(1 - interval).getSqlTypeName() == SqlTypeName.BIGINT) {
            return "TO_MICROSECONDS(EPOCH_US(%s) * %s)".formatted(call.operand(interval), call.operand(1 - interval));
        }
        if (!wideProducts || !SqlTypeUtil.isDecimal(call.type()) || call.type().getPrecision() <= DIGITS_IN_64_BITS) {
            return null;
        }
        int leftScale = call.type(0).getScale();
        String product = call.fill("(CAST({0} AS DECIMAL(38, " + leftScale + ")) * {1})");
        return leftScale + call.type(1).getScale() == call.type().getScale() ? product : cast(product, call.type());
    }

    private static @Nullable String round(Call call) {
        if (!SqlTypeUtil.isApproximateNumeric(call.type(0)) || call.operands().size() > 1) {
            return null;
        }
        return call.typed("ROUND_EVEN({0}, 0)");
    }

    /** DuckDB counts a start below 1 from the end, and reads a negative length backwards. */
    private static String substring(Call call) {
        List<RexNode> operands = call.rex().getOperands();
        if (operands.stream().skip(1).allMatch(DuckDbDialect::isPositive)) {
            return "SUBSTRING(" + String.join(", ", call.operands()) + ")";
        }
        if (operands.size() == 2) {
            return call.fill("SUBSTRING({0}, CASE WHEN {1} < 1 THEN 1 ELSE {1} END)");
        }
        return call.fill("SUBSTRING({0}, CASE WHEN {1} < 1 THEN 1 ELSE {1} END,"
                + " CASE WHEN {2} < 0 THEN ERROR('A substring cannot have a negative length')"
                + " WHEN {1} >= 1 THEN {2} WHEN {1} + {2} < 1 THEN 0 ELSE {1} + {2} - 1 END)");
    }

    private static boolean isPositive(RexNode operand) {
        return operand instanceof RexLiteral literal && !literal.isNull() && RexLiteral.intValue(literal) > 0;
    }

    /** DuckDB's SIMILAR TO takes a regular expression, not SQL's patterns. */
    private String similar(Call call) {
        List<String> texts = call.rex().getOperands().stream()
                .skip(1)
                .map(operand -> operand instanceof RexLiteral literal ? literal.getValueAs(String.class) : null)
                .toList();
        if (texts.stream().anyMatch(text -> text == null)) {
            throw unsupported("SIMILAR TO with a pattern that is not a string literal");
        }
        String regex = SimilarPatterns.toRegex(texts.getFirst(), texts.size() > 1 ? texts.getLast() : "\\");
        return "REGEXP_FULL_MATCH(" + call.operand(0) + ", " + string(regex) + ", 's')";
    }

    private static String negatable(Call call, String template) {
        return call.isNegated() ? "(NOT " + call.fill(template) + ")" : call.fill(template);
    }

    @Override
    public @Nullable String aggregate(Aggregation call) {
        ByKeyFunction.Policy policy = ByKeyFunction.policyOf(call.function());
        if (policy != null) {
            return byKey(call, policy);
        }
        // Of values that tie, DuckDB would give the one that some thread met first.
        if (call.function().getKind() == SqlKind.MODE && call.window() == null && !call.distinct()) {
            return call.over("TRUE", call.arguments()).apply("MODE");
        }
        if (call.name().equals("CORR")) {
            return "NULLIF(" + call.apply("CORR") + ", 'NaN')";
        }
        if (call.function().getKind() == SqlKind.SINGLE_VALUE) {
            return "CASE WHEN %s > 1 THEN %s ELSE %s END".formatted(call.count(), SEVERAL_ROWS, call.apply("FIRST"));
        }
        return null;
    }

    private static String byKey(Aggregation call, ByKeyFunction.Policy policy) {
        boolean greatest = policy.winner() == ByKeyFunction.Winner.GREATEST;
        String function = greatest ? "ARG_MAX" : "ARG_MIN";
        List<String> arguments = call.arguments();
        if (arguments.size() == 2) {
            return call.apply(policy.nullValues() == ByKeyFunction.NullValues.KEPT ? function + "_NULL" : function);
        }
        // The form with a count skips NULL values, and a struct is never NULL.
        String best = call.apply(
                function, List.of("STRUCT_PACK(v := " + arguments.get(0) + ")", arguments.get(1), arguments.get(2)));
        return "LIST_TRANSFORM(" + best + ", LAMBDA winner: winner.v)";
    }
}
