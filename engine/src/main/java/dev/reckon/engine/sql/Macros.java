package dev.reckon.engine.sql;

import static java.util.stream.Collectors.toUnmodifiableMap;

import dev.reckon.engine.catalog.Names;
import dev.reckon.engine.embedded.DuckDbText;
import dev.reckon.engine.text.IntervalText;
import dev.reckon.engine.text.TimeFormats;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlIntervalLiteral;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParseException;
import org.apache.calcite.sql.parser.SqlParser;
import org.jspecify.annotations.Nullable;

/** The functions of PostgreSQL and DuckDB that are others under another name, and so run on every back end. */
final class Macros {
    private static final Map<String, String> BY_NAME_AND_ARITY = """
            argmax/2          arg_max($1, $2)
            argmin/2          arg_min($1, $2)
            array_contains/2  list_contains($1, $2)
            array_length/1    cardinality($1)
            array_length/2    CASE WHEN $2 = 1 THEN nullif(cardinality($1), 0) END
            btrim/1           trim($1)
            btrim/2           trim(BOTH $2 FROM $1)
            contains/2        strpos($1, $2) > 0
            count_if/1        count(CASE WHEN $1 THEN 1 END)
            date/1            CAST($1 AS DATE)
            date_add/2        $1 + $2
            day/1             extract(DAY FROM $1)
            dayname/1         to_char($1, 'FMDay')
            div/2             trunc($1 / $2)
            ends_with/2       right($1, char_length($2)) = $2
            epoch/1           date_part('epoch', $1)
            iif/3             CASE WHEN $1 THEN $2 ELSE $3 END
            instr/2           strpos($1, $2)
            isnan/1           $1 = CAST('NaN' AS DOUBLE)
            last_day/1        CAST(floor($1 TO MONTH) + INTERVAL '1' MONTH - INTERVAL '1' DAY AS DATE)
            len/1             char_length($1)
            list_contains/2   CASE WHEN $2 = ANY($1) THEN TRUE WHEN $1 IS NOT NULL AND $2 IS NOT NULL THEN FALSE END
            log2/1            log(2, $1)
            lpad/2            lpad($1, $2, ' ')
            ltrim/2           trim(LEADING $2 FROM $1)
            make_date/3       CAST(lpad(CAST($1 AS VARCHAR), greatest(4, char_length(CAST($1 AS VARCHAR))), '0') || '-' || $2 || '-' || $3 AS DATE)
            median/1          percentile_cont(0.5) WITHIN GROUP (ORDER BY $1)
            monthname/1       to_char($1, 'FMMonth')
            pow/2             power($1, $2)
            quantile_cont/2   percentile_cont($2) WITHIN GROUP (ORDER BY $1)
            quantile_disc/2   percentile_disc($2) WITHIN GROUP (ORDER BY $1)
            regexp_extract/2  regexp_extract($1, $2, 0)
            regexp_extract/3  coalesce(regexp_group($1, $2, $3), left($1 || $2, 0))
            regexp_like/2     $1 ~ $2
            regexp_matches/2  $1 ~ $2
            regexp_substr/2   regexp_group($1, $2, 0)
            regr_intercept/2  avg($1 + 0 * $2) - regr_slope($1, $2) * avg($2 + 0 * $1)
            regr_slope/2      covar_pop($1, $2) / nullif(var_pop($2 + 0 * $1), 0)
            rpad/2            rpad($1, $2, ' ')
            rtrim/2           trim(TRAILING $2 FROM $1)
            string_split/2    CASE WHEN $1 = '' OR $2 = '' THEN regexp_split_to_array($1, '') ELSE string_to_array($1, $2) END
            trunc/1           truncate($1)
            trunc/2           truncate($1, $2)
            width_bucket/4    CASE WHEN ($1, $2, $3, $4) IS NOT NULL THEN CAST(greatest(0, least($4 + 1, floor(($1 * 1.0 - $2) * $4 / ($3 * 1.0 - $2)) + 1)) AS INTEGER) END
            """.lines().collect(
            toUnmodifiableMap(line -> line.substring(0, line.indexOf(' ')), line -> line.substring(line.indexOf(' '))));

    private Macros() {}

    static Stream<String> names() {
        return Stream.concat(
                Stream.of("date_diff", "strftime", "strptime"),
                BY_NAME_AND_ARITY.keySet().stream().map(key -> key.substring(0, key.indexOf('/'))));
    }

    /** What a call stands for, or the call itself. */
    static SqlNode expand(SqlBasicCall call) {
        if (call.getKind() == SqlKind.LIKE) {
            return LikeLists.expand(call);
        }
        String template = call.getOperator() instanceof SqlFunction && call.getFunctionQuantifier() == null
                ? templateOf(call)
                : null;
        try {
            return template == null
                    ? call
                    : Copies.fill(SqlParser.create(template, Dialect.PARSER).parseExpression(), call);
        } catch (SqlParseException e) {
            throw new IllegalStateException(e);
        }
    }

    private static @Nullable String templateOf(SqlBasicCall call) {
        String key = Names.key(call.getOperator().getName()) + "/" + call.operandCount();
        return switch (key) {
            case "date_diff/3", "datediff/3" -> dateDiff(call.operand(0));
            case "to_char/2" ->
                call.operand(1) instanceof SqlCharStringLiteral format
                        ? ComputedFields.template(format.getValueAs(String.class))
                        : null;
            case "strftime/2" -> withFormat("to_char", call.operand(1));
            case "strptime/2" -> withFormat("to_timestamp", call.operand(1));
            case "generate_series/3" -> seriesOfTimes(call);
            case "substring/2" -> firstMatch(call.operand(1));
            default -> BY_NAME_AND_ARITY.get(key);
        };
    }

    /** It counts the boundaries that are crossed, but whole weeks. */
    private static String dateDiff(SqlNode written) {
        String unit = text(written, "unit").toUpperCase(Locale.ROOT).replaceFirst("S$", "");
        return switch (unit) {
            case "WEEK" -> "timestampdiff(DAY, floor($2 TO DAY), floor($3 TO DAY)) / 7";
            case "YEAR", "QUARTER", "MONTH", "DAY", "HOUR", "MINUTE", "SECOND" ->
                "timestampdiff(%1$s, floor(CAST($2 AS TIMESTAMP) TO %1$s), floor(CAST($3 AS TIMESTAMP) TO %1$s))"
                        .formatted(unit);
            default -> throw SqlErrors.at(written, "Expected a unit from 'second' to 'year'");
        };
    }

    /** Any of its operands may be a string. */
    private static @Nullable String seriesOfTimes(SqlBasicCall call) {
        if (call.operand(2) instanceof SqlCharStringLiteral step) {
            return IntervalText.of(step.getValueAs(String.class))
                    .map(interval -> "generate_series($1, $2, INTERVAL " + interval + ")")
                    .orElse(null);
        }
        return call.operand(2) instanceof SqlIntervalLiteral
                        && call.getOperandList().stream().anyMatch(SqlCharStringLiteral.class::isInstance)
                ? "generate_series(CAST($1 AS TIMESTAMP), CAST($2 AS TIMESTAMP), $3)"
                : null;
    }

    private static String withFormat(String function, SqlNode format) {
        return function + "($1, "
                + DuckDbText.literal(TimeFormats.toPostgres(text(format, "format"))
                        .orElseThrow(() -> SqlErrors.at(
                                format,
                                "A format may have only " + TimeFormats.STRFTIME_FIELDS
                                        + ", and no two of one kind side by side")))
                + ")";
    }

    /** {@code substring(text FROM 'pattern')} gives the first group, if the pattern has one. */
    private static @Nullable String firstMatch(SqlNode second) {
        if (!(second instanceof SqlCharStringLiteral literal)) {
            return null;
        }
        try {
            return "regexp_group($1, $2, "
                    + Math.min(
                            1,
                            Pattern.compile(literal.getValueAs(String.class))
                                    .matcher("")
                                    .groupCount()) + ")";
        } catch (PatternSyntaxException e) {
            throw SqlErrors.at(second, "This is no regular expression: " + e.getDescription());
        }
    }

    private static String text(SqlNode operand, String what) {
        if (operand instanceof SqlCharStringLiteral literal) {
            return literal.getValueAs(String.class);
        }
        throw SqlErrors.at(operand, "Expected the " + what + " as a string literal");
    }
}
