package dev.reckon.spark.sql;

import static dev.reckon.spark.sql.SparkDialect.SPARK;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Preconditions;
import dev.reckon.engine.backend.sql.Aggregation;
import dev.reckon.rules.function.ByKeyFunction;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** The aggregate and window functions whose name, type or treatment of NULLs differs on Spark. */
final class AggregateCalls {
    private static final Pattern SORT_KEY = Pattern.compile("(?s)(.*?)( DESC)? NULLS (FIRST|LAST)");

    private AggregateCalls() {}

    static @Nullable String write(Aggregation call) {
        ByKeyFunction.Policy policy = ByKeyFunction.policyOf(call.function());
        if (policy != null) {
            return byKey(call, policy);
        }
        if (call.ignoreNulls() && call.window() != null) {
            return typed(call, "%s(%s) IGNORE NULLS OVER (%s)".formatted(call.name(), arguments(call), call.window()));
        }
        return switch (call.function().getKind()) {
            case COUNT -> count(call);
            case SUM -> sum(call);
            case SUM0 -> "COALESCE(" + sum(call) + ", " + typed(call, "0") + ")";
            // Spark would round the mean of decimals to four more places than they have.
            case AVG ->
                SqlTypeUtil.isDecimal(call.argumentTypes().getFirst())
                        ? "(" + typed(call, call.apply("SUM")) + " / " + call.apply("COUNT") + ")"
                        : null;
            case ROW_NUMBER, RANK, DENSE_RANK -> typed(call, call.apply(call.name()));
            case ANY_VALUE -> call.apply("ANY_VALUE", List.of(arguments(call), "TRUE"));
            // Of values that tie, it then gives the least.
            case MODE -> call.apply("MODE", List.of(arguments(call), "TRUE"));
            case SINGLE_VALUE ->
                "IF(%s > 1, RAISE_ERROR('A subquery used as an expression gave more than one row'), %s)"
                        .formatted(call.count(), call.apply("ANY_VALUE", List.of(arguments(call), "TRUE")));
            case GROUPING -> typed(call, grouping(call.arguments()));
            case LISTAGG, STRING_AGG -> concatenation(call);
            case ARRAY_AGG, COLLECT -> array(call, call.distinct());
            default -> call.name().equals("CORR") ? correlation(call) : null;
        };
    }

    private static @Nullable String count(Aggregation call) {
        if (call.distinct() && call.window() != null) {
            return typed(call, "SIZE(" + unordered(call, "TRUE").apply("COLLECT_SET") + ")");
        }
        return call.arguments().isEmpty() ? null : call.apply("COUNT");
    }

    /** Spark adds BIGINTs as such, and decimals in ten more digits than they have. */
    private static String sum(Aggregation call) {
        RelDataType argument = call.argumentTypes().getFirst();
        boolean widens = argument.getSqlTypeName() == SqlTypeName.BIGINT && SqlTypeUtil.isDecimal(call.type());
        String sum = widens
                ? call.apply("SUM", List.of("CAST(" + arguments(call) + " AS DECIMAL(28, 0))"))
                : call.apply("SUM");
        return typed(call, Conversions.prepare(sum, argument, call.type()));
    }

    /** Spark fails where one of the two does not vary. */
    private static String correlation(Aggregation call) {
        Aggregation pairs = unordered(call, String.join(" IS NOT NULL AND ", call.arguments()) + " IS NOT NULL");
        return call.arguments().stream()
                .map(argument -> pairs.apply("STDDEV_POP", List.of(argument)))
                .collect(joining(" * ", "TRY_DIVIDE(" + call.apply("COVAR_POP") + ", ", ")"));
    }

    private static String grouping(List<String> keys) {
        return IntStream.range(0, keys.size())
                .mapToObj(i -> "GROUPING(" + keys.get(i) + ") * " + (1L << (keys.size() - 1 - i)) + "L")
                .collect(joining(" + "));
    }

    private static String byKey(Aggregation call, ByKeyFunction.Policy policy) {
        String function = policy.winner() == ByKeyFunction.Winner.GREATEST ? "MAX_BY" : "MIN_BY";
        return policy.nullValues() == ByKeyFunction.NullValues.KEPT
                ? call.apply(function)
                : unordered(call, call.arguments().getFirst() + " IS NOT NULL").apply(function);
    }

    private static String concatenation(Aggregation call) {
        List<String> arguments = call.arguments().size() == 1 ? List.of(arguments(call), "','") : call.arguments();
        // LISTAGG wants its separator as a literal.
        if (!arguments.getLast().startsWith("'")) {
            Aggregation present = call.over(arguments.getFirst() + " IS NOT NULL", call.order());
            return "ARRAY_JOIN(%s, %s)"
                    .formatted(
                            array(present, call.distinct()),
                            unordered(call, "TRUE").apply("FIRST", List.of(arguments.getLast())));
        }
        return call.order().isEmpty()
                ? call.apply("LISTAGG", arguments)
                : call.withinGroup(
                        (call.distinct() ? "LISTAGG(DISTINCT " : "LISTAGG(") + String.join(", ", arguments) + ")",
                        call.order());
    }

    /** Spark gathers in no order, drops NULLs, and gives an empty array for no rows. So it gathers structs. */
    private static String array(Aggregation call, boolean distinct) {
        StringBuilder fields = new StringBuilder("'v', " + call.arguments().getFirst());
        StringBuilder comparison = new StringBuilder();
        for (int i = 0; i < call.order().size(); i++) {
            Matcher key = SORT_KEY.matcher(call.order().get(i));
            Preconditions.checkState(key.matches());
            fields.append(", 'k").append(i).append("', ").append(key.group(1));
            comparison.append(
                    " WHEN a.k%1$s IS DISTINCT FROM b.k%1$s THEN IF(COALESCE(a.k%1$s %2$s b.k%1$s, %3$s.k%1$s IS NULL), -1, 1)"
                            .formatted(
                                    i,
                                    key.group(2) == null ? "<" : ">",
                                    key.group(3).equals("FIRST") ? "a" : "b"));
        }
        Aggregation rows = unordered(call, "TRUE");
        String gathered = rows.apply("COLLECT_LIST", List.of("NAMED_STRUCT(" + fields + ")"));
        String sorted = comparison.isEmpty()
                ? gathered
                : "ARRAY_SORT(" + gathered + ", (a, b) -> CASE" + comparison + " ELSE 0 END)";
        return "IF(%s > 0, %s((%s).v), NULL)".formatted(rows.count(), distinct ? "ARRAY_DISTINCT" : "", sorted);
    }

    private static Aggregation unordered(Aggregation call, String condition) {
        return call.over(condition, List.of());
    }

    private static String arguments(Aggregation call) {
        return String.join(", ", call.arguments());
    }

    private static String typed(Aggregation call, String sql) {
        return SPARK.cast(sql, call.type());
    }
}
