package dev.reckon.engine.backend.duckdb;

import static java.util.stream.Collectors.joining;

import dev.reckon.engine.backend.sql.Call;
import dev.reckon.engine.backend.sql.Dialect;
import dev.reckon.engine.backend.sql.ShortYears;
import dev.reckon.engine.text.TimeFormats;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** The operators and functions that DuckDB spells in another way, or gives another meaning. */
final class DuckDbCalls {
    private static final int DIGITS_IN_64_BITS = 18;

    private final Dialect dialect;
    private final boolean wideProducts;

    DuckDbCalls(Dialect dialect, boolean wideProducts) {
        this.dialect = dialect;
        this.wideProducts = wideProducts;
    }

    /** A call in DuckDB's own words, or null for the usual ones. */
    @Nullable
    String write(Call call) {
        String ofMonths = Months.write(call);
        if (ofMonths != null) {
            return ofMonths;
        }
        return switch (call.kind()) {
            case EQUALS, NOT_EQUALS, LESS_THAN, LESS_THAN_OR_EQUAL, GREATER_THAN, GREATER_THAN_OR_EQUAL ->
                call.type(0).isStruct() ? call.fieldByField() : null;
            case DIVIDE, CHECKED_DIVIDE -> divide(call);
            case MOD -> remainder(call);
            case TIMES, CHECKED_TIMES -> multiply(call);
            // DuckDB would turn -x < NaN into x > NaN, which is never true.
            case MINUS_PREFIX, CHECKED_MINUS_PREFIX ->
                SqlTypeUtil.isApproximateNumeric(call.type()) ? call.fill("({0} * -1)") : null;
            case SAFE_CAST ->
                "TRY_CAST(" + DuckDbDialect.byDigits(call.operand(0), call.type(0), call.type()) + " AS "
                        + dialect.type(call.type()) + ")";
            case ROW ->
                IntStream.range(0, call.operands().size())
                        .mapToObj(i -> DuckDbDialect.fieldName(i) + " := " + call.operand(i))
                        .collect(joining(", ", "STRUCT_PACK(", ")"));
            case SIMILAR, POSIX_REGEX_CASE_SENSITIVE, POSIX_REGEX_CASE_INSENSITIVE -> DuckDbRegexes.write(call);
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
            case "TO_CHAR" -> "STRFTIME(" + call.operand(0) + ", " + dialect.string(format(call)) + ")";
            case "TO_DATE", "TO_TIMESTAMP" -> parse(call);
            case "REGEXP_LIKE", "REGEXP_GROUP", "REGEXP_SPLIT_TO_ARRAY", "REGEXP_REPLACE" -> DuckDbRegexes.write(call);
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

    private String parse(Call call) {
        String format = format(call);
        String read = "STRPTIME(" + call.operand(0) + ", " + dialect.string(format) + ")";
        return dialect.cast(ShortYears.settle(read, format), call.type());
    }

    private String format(Call call) {
        String format = call.text(call.operands().size() - 1);
        if (format == null || SqlTypeUtil.isNumeric(call.type(0))) {
            throw dialect.unsupported(call.name() + " of numbers, or with a format that is not a string literal");
        }
        return TimeFormats.toStrftime(format)
                .orElseThrow(() -> dialect.unsupported("the format '" + format + "'. It knows "
                        + TimeFormats.POSTGRES_FIELDS + ", and text in double quotes"));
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

    /** To DuckDB, the remainder of the least integer by -1 overflows, as their quotient does. */
    private static @Nullable String remainder(Call call) {
        RexNode divisor = call.rex().getOperands().get(1);
        if (!SqlTypeUtil.isIntType(call.type(0))
                || !SqlTypeUtil.isIntType(divisor.getType())
                || (divisor instanceof RexLiteral literal && !Objects.equals(literal.getValueAs(Long.class), -1L))) {
            return null;
        }
        if (call.type(0).getSqlTypeName() != SqlTypeName.BIGINT) {
            return call.typed("CAST({0} AS BIGINT) % {1}");
        }
        // 128 bits are slow, but to repeat a computed divisor would double the text at each level of nesting.
        return call.typed(
                divisor instanceof RexCall
                        ? "CAST({0} AS HUGEINT) % {1}"
                        : "{0} % CASE WHEN {1} = -1 THEN 1 ELSE {1} END");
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
        return leftScale + call.type(1).getScale() == call.type().getScale()
                ? product
                : dialect.cast(product, call.type());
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
        if (operands.stream().skip(1).allMatch(DuckDbCalls::isPositive)) {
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
}
