package dev.reckon.engine.backend.calcite.scalar;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import dev.reckon.engine.backend.calcite.value.Casts;
import dev.reckon.engine.backend.calcite.value.Datums;
import dev.reckon.engine.backend.sql.Intervals;
import dev.reckon.engine.error.ReckonException;
import java.util.List;
import java.util.Objects;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** The functions that make or take arrays, and that Calcite does not generate. */
final class ArrayFunctions {
    private static final int LONGEST_SERIES = 10_000_000;

    private ArrayFunctions() {}

    static @Nullable Scalar compile(Call call) {
        return switch (call.rex().op.getName()) {
            case "GENERATE_SERIES" -> call.strict(v -> series(call, v));
            case "ARRAY_TO_STRING" ->
                call.strict(v -> ((List<?>) v[0])
                        .stream()
                                .filter(Objects::nonNull)
                                .map(item -> Casts.text(
                                        item,
                                        Objects.requireNonNull(call.type(0).getComponentType())))
                                .collect(joining((String) v[1])));
            case "STRING_TO_ARRAY" -> {
                // Calcite's own function would take the separator for a regular expression.
                if (call.operands().size() > 2) {
                    throw new ReckonException("The calcite engine has string_to_array only with two arguments");
                }
                yield call.operand(0)
                        .with(call.operand(1), (text, separator) -> split((String) text, (String) separator));
            }
            default -> null;
        };
    }

    private static List<String> split(String text, String separator) {
        return text.isEmpty()
                ? List.of()
                : separator.isEmpty() ? List.of(text) : Splitter.on(separator).splitToList(text);
    }

    private static List<Long> series(Call call, Object[] operands) {
        boolean times = SqlTypeUtil.isDatetime(call.type(0));
        long first = times ? Datums.micros((Long) operands[0], call.type(0)) : (Long) operands[0];
        long last = times ? Datums.micros((Long) operands[1], call.type(1)) : (Long) operands[1];
        long step = operands.length > 2 ? (Long) operands[2] : 1;
        LongUnaryOperator next = times && Intervals.isMonths(call.type(2))
                ? at -> Datums.micros(Datums.dateTime(at).plusMonths(step))
                : at -> Math.addExact(at, step);
        List<Long> series = LongStream.iterate(first, at -> step > 0 ? at <= last : at >= last, next)
                .limit(step == 0 ? 0 : LONGEST_SERIES + 1)
                .boxed()
                .toList();
        if (series.size() > LONGEST_SERIES) {
            throw new ReckonException("On the calcite engine a series has at most ten million values");
        }
        return series;
    }
}
