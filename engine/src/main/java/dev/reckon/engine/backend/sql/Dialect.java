package dev.reckon.engine.backend.sql;

import dev.reckon.engine.error.ReckonException;
import dev.reckon.optimizer.rel.PhysicalJoin;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/**
 * Where one engine's SQL departs from what {@link SqlWriter} writes by itself, which is standard SQL with
 * PostgreSQL's meaning.
 *
 * <p>All text keeps one promise: in the engine, an expression has the type that Calcite gave it, but for the length of
 * a string and the precision of a decimal. It is also safe to use as an operand with no more parentheses.
 */
public interface Dialect {
    /** The engine's name, for messages. */
    String engine();

    /** A quoted name. */
    default String identifier(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    /** A string literal. */
    String string(String text);

    /** A binary literal, from its hexadecimal digits. */
    String binary(String hex);

    /** The engine's own way to write a call, or null for the usual one. */
    @Nullable
    String call(Call call);

    /** The engine's own way to write an aggregate or window function, or null for the usual one. */
    @Nullable
    String aggregate(Aggregation call);

    /** One field of a ROW value, counting from 0. */
    default String field(String row, int index) {
        throw unsupported("reading a field of a ROW");
    }

    /**
     * The keywords of a semi or anti join, or null if the engine has only EXISTS.
     *
     * @param swapped whether the input whose rows are returned stands on the right
     */
    default @Nullable String semiJoin(JoinRelType type, boolean swapped) {
        return null;
    }

    /** What stands between the name of a WITH query and its text, if all its readers must see the same rows. */
    default String computedOnce() {
        return "AS MATERIALIZED";
    }

    /** A condition that always holds, but which the engine takes to be drawn at random. */
    default String volatileTruth() {
        return "RANDOM() >= 0";
    }

    /** Whether the engine runs a full join only if its condition equates the two sides. */
    default boolean needsKeyInFullJoin() {
        return false;
    }

    /** A condition that can fail, at or above an outer join. The engine must not test it on columns that equal its own. */
    default String uncopied(String condition) {
        return condition;
    }

    /** A column of the row around a subquery. The engine must run the subquery only for values that such rows have. */
    default String outerColumn(String column) {
        return column;
    }

    /** Whether some values are a row of a subquery: TRUE, FALSE or UNKNOWN. */
    default String in(List<String> values, String subquery, boolean correlated) {
        return "((" + String.join(", ", values) + ") IN " + subquery + ")";
    }

    /** A scalar subquery that may have several rows. Those are an error only where its value is needed. */
    default String onlyValue(String subquery) {
        return subquery;
    }

    /** Whether the engine may compute the input of grouping sets below its joins, for rows that those would drop. */
    default boolean computesEarlyForGroupingSets() {
        return false;
    }

    /** Whether a correlated aggregate without keys may lose its row for no input, unless it counts. */
    default boolean losesCorrelatedTotals() {
        return false;
    }

    /** The sort key of a window whose frame reaches over months. */
    default String keyOfMonths(String key) {
        return key;
    }

    /** An OR in the condition of a planned join, whose inputs are already filtered by what it implies. */
    default String plannedOr(String or) {
        return or;
    }

    /** The hint that makes the engine run a join as planned, to stand in its right input; or null for none. */
    default @Nullable String hint(PhysicalJoin join) {
        return null;
    }

    /** The items of a select that makes a row of the arrays' elements at each position, and maybe of that position. */
    default List<String> unnest(List<String> arrays, boolean numbered) {
        List<String> items = new ArrayList<>();
        arrays.forEach(array -> items.add("UNNEST(" + array + ")"));
        if (numbered) {
            items.add("CAST(GENERATE_SUBSCRIPTS(" + arrays.getFirst() + ", 1) AS INTEGER)");
        }
        return items;
    }

    /** The engine's name for a type. */
    default String type(RelDataType type) {
        SqlTypeName name = type.getSqlTypeName();
        return switch (name) {
            case BOOLEAN, TINYINT, SMALLINT, INTEGER, BIGINT, REAL, DATE, TIME, TIMESTAMP, UUID -> name.getName();
            case DECIMAL -> "DECIMAL(" + type.getPrecision() + ", " + type.getScale() + ")";
            case FLOAT, DOUBLE -> "DOUBLE PRECISION";
            case CHAR, VARCHAR -> "VARCHAR";
            case BINARY, VARBINARY -> "BYTEA";
            case TIMESTAMP_TZ, TIMESTAMP_WITH_LOCAL_TIME_ZONE -> "TIMESTAMPTZ";
            case ARRAY, MULTISET -> type(Objects.requireNonNull(type.getComponentType())) + "[]";
            case NULL -> "INTEGER";
            default -> {
                if (!Intervals.isInterval(type)) {
                    throw unsupported("the type " + type);
                }
                yield "INTERVAL";
            }
        };
    }

    /** The engine's own cast of an expression. */
    default String cast(String sql, RelDataType type) {
        return "CAST(" + sql + " AS " + type(type) + ")";
    }

    /** An expression as another type, with a cast only if the engine tells the two apart. */
    default String coerce(String sql, RelDataType from, RelDataType to) {
        return from == to || type(from).equals(type(to)) ? sql : cast(sql, to);
    }

    /** A column of the result, in the form that the engine's cursor reads. */
    default String result(String sql, RelDataType type) {
        return Intervals.isInterval(type) ? Intervals.count(sql, type) : sql;
    }

    /** The error for something in a plan that has no SQL on this engine. */
    default ReckonException unsupported(String what) {
        return new ReckonException("The " + engine() + " back end does not support " + what);
    }
}
