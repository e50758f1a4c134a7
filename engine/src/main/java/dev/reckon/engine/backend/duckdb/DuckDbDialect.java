package dev.reckon.engine.backend.duckdb;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Streams;
import dev.reckon.engine.backend.sql.Aggregation;
import dev.reckon.engine.backend.sql.Call;
import dev.reckon.engine.backend.sql.Dialect;
import dev.reckon.engine.embedded.DuckDbText;
import dev.reckon.rules.function.ByKeyFunction;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** DuckDB's SQL. It needs no setting to give PostgreSQL's answers, so a rewritten query is right wherever it runs. */
final class DuckDbDialect implements Dialect {
    private static final String SEVERAL_ROWS = "ERROR('A subquery used as an expression gave more than one row')";

    private final DuckDbCalls calls;

    /**
     * DuckDB keeps a product of 64-bit decimals in 64 bits, and fails if it does not fit.
     *
     * @param wideProducts whether to multiply in 128 bits instead, which takes several times as long
     */
    DuckDbDialect(boolean wideProducts) {
        this.calls = new DuckDbCalls(this, wideProducts);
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

    static String byDigits(String sql, RelDataType from, RelDataType to) {
        return from.getSqlTypeName() == SqlTypeName.DOUBLE && SqlTypeUtil.isDecimal(to)
                ? "CAST(" + sql + " AS VARCHAR)"
                : sql;
    }

    @Override
    public String field(String row, int index) {
        return "STRUCT_EXTRACT(" + row + ", '" + fieldName(index) + "')";
    }

    static String fieldName(int index) {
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

    @Override
    public String keyOfMonths(String key) {
        return Months.windowKey(key);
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
        return calls.write(call);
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
