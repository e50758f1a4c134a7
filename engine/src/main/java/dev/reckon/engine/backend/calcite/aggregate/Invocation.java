package dev.reckon.engine.backend.calcite.aggregate;

import java.util.List;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlAggFunction;
import org.jspecify.annotations.Nullable;

/**
 * A call of an aggregate function, in a group or over a window.
 *
 * @param arguments fields of the input
 * @param constants the datums of the arguments that are not fields
 * @param distinctOn the fields that tell rows apart, if each is taken once
 * @param order WITHIN GROUP
 */
public record Invocation(
        SqlAggFunction function,
        RelDataType type,
        List<Integer> arguments,
        List<@Nullable Object> constants,
        List<Integer> distinctOn,
        List<RelFieldCollation> order,
        boolean ignoresNulls) {

    int argument(int position) {
        return arguments.get(position);
    }
}
