package dev.reckon.engine.backend.sql;

import java.util.List;
import java.util.Locale;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlAggFunction;
import org.jspecify.annotations.Nullable;

/**
 * A call of an aggregate or window function, whose parts are already written. An engine may build it from several of
 * its own functions: {@link #apply} gives each the same rows.
 *
 * @param function the function in the plan
 * @param type the type of the result
 * @param arguments the SQL of each argument
 * @param argumentTypes their types
 * @param distinct whether duplicates count once
 * @param ignoreNulls whether it was written with IGNORE NULLS
 * @param order the keys that order the rows of a group
 * @param filter the condition that rows must meet, if any
 * @param window what stands after OVER, if it is a window function
 */
public record Aggregation(
        SqlAggFunction function,
        RelDataType type,
        List<String> arguments,
        List<RelDataType> argumentTypes,
        boolean distinct,
        boolean ignoreNulls,
        List<String> order,
        @Nullable String filter,
        @Nullable String window) {
    /** The function's name, in capitals. */
    public String name() {
        return function.getName().toUpperCase(Locale.ROOT);
    }

    /** A function over this call's arguments and rows. */
    public String apply(String name) {
        return apply(name, arguments);
    }

    /** A function over other arguments, and this call's rows. */
    public String apply(String name, List<String> newArguments) {
        return name
                + (distinct ? "(DISTINCT " : "(")
                + String.join(", ", newArguments)
                + (order.isEmpty() ? "" : " ORDER BY " + String.join(", ", order))
                + (ignoreNulls ? " IGNORE NULLS)" : ")")
                + rows();
    }

    /** An ordered-set function, written with its direct arguments, over this call's rows. */
    public String withinGroup(String function, List<String> keys) {
        return function + " WITHIN GROUP (ORDER BY " + String.join(", ", keys) + ")" + rows();
    }

    /** The number of this call's rows. */
    public String count() {
        return "COUNT(*)" + rows();
    }

    /** This call over those of its rows that meet a condition, duplicates included, in an order. */
    public Aggregation over(String condition, List<String> newOrder) {
        String both = filter == null ? condition : filter + " AND " + condition;
        return new Aggregation(function, type, arguments, argumentTypes, false, ignoreNulls, newOrder, both, window);
    }

    private String rows() {
        return (filter == null ? "" : " FILTER (WHERE " + filter + ")")
                + (window == null ? "" : " OVER (" + window + ")");
    }
}
