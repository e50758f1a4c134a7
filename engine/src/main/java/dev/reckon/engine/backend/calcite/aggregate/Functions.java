package dev.reckon.engine.backend.calcite.aggregate;

import dev.reckon.engine.backend.calcite.scalar.Subqueries;
import dev.reckon.engine.backend.calcite.value.Numbers;
import dev.reckon.engine.backend.calcite.value.Order;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.optimizer.sketch.SketchAggregate;
import dev.reckon.rules.function.ByKeyFunction;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/** Which state each aggregate function keeps. */
public final class Functions {
    private Functions() {}

    /**
     * Makes the state of a call for each new group.
     *
     * @throws ReckonException for a function that this engine lacks
     */
    public static Supplier<Accumulator> of(Invocation call) {
        Supplier<Accumulator> inOrder = call.order().isEmpty() ? plain(call) : sorted(call, plain(call));
        if (call.distinctOn().isEmpty()) {
            return inOrder;
        }
        var keyOf = Order.keyOf(call.distinctOn());
        return () -> new Distinct(keyOf, inOrder.get());
    }

    private static Supplier<Accumulator> sorted(Invocation call, Supplier<Accumulator> function) {
        return ofAll(rows -> {
            Accumulator state = function.get();
            rows.stream().sorted(Order.ofRows(call.order())).forEachOrdered(state::add);
            return state.result();
        });
    }

    private static Supplier<Accumulator> plain(Invocation call) {
        ByKeyFunction.Policy policy = ByKeyFunction.policyOf(call.function());
        if (policy != null) {
            return call.arguments().size() == 2
                    ? () -> new ByKey(policy, call.argument(0), call.argument(1))
                    : ofAll(rows -> Lists.best(call, policy, rows));
        }
        if (call.function() instanceof SketchAggregate sketch) {
            return () -> new Sketch(sketch, call.arguments());
        }
        if (call.function().getName().equals("CORR")) {
            return () -> new Moments(call.argument(0), call.argument(1), Moments::correlation);
        }
        SqlKind kind = call.function().getKind();
        return switch (kind) {
            case COUNT, REGR_COUNT -> count(call.arguments());
            case COUNTIF -> () -> new Count(row -> Boolean.TRUE.equals(row[call.argument(0)]));
            case SUM -> sum(call, (sum, _) -> sum);
            case SUM0 -> sum(call, (sum, _) -> sum == null ? (Number) 0L : sum);
            case AVG -> sum(call, Functions::mean);
            case MIN -> fold(call, (a, b) -> Order.compare(a, b) <= 0 ? a : b);
            case MAX -> fold(call, (a, b) -> Order.compare(a, b) >= 0 ? a : b);
            case ANY_VALUE -> fold(call, (first, _) -> first);
            case BIT_AND -> fold(call, (a, b) -> (Long) a & (Long) b);
            case BIT_OR -> fold(call, (a, b) -> (Long) a | (Long) b);
            case BIT_XOR -> fold(call, (a, b) -> (Long) a ^ (Long) b);
            case VAR_POP, COVAR_POP, STDDEV_POP -> spread(call, false, kind == SqlKind.STDDEV_POP);
            case VAR_SAMP, COVAR_SAMP, STDDEV_SAMP -> spread(call, true, kind == SqlKind.STDDEV_SAMP);
            case LITERAL_AGG -> () -> new Constant(call.constants().getFirst());
            case SINGLE_VALUE -> ofAll(rows -> Subqueries.only(rows, call.argument(0)));
            case ARRAY_AGG, COLLECT -> ofAll(rows -> Lists.array(call, rows));
            case LISTAGG, STRING_AGG -> ofAll(rows -> Lists.concatenation(call, rows));
            case MODE -> ofAll(rows -> Lists.mode(call, rows));
            case PERCENTILE_CONT, PERCENTILE_DISC ->
                ofAll(rows -> Lists.percentile(call, rows, kind == SqlKind.PERCENTILE_CONT));
            default ->
                throw new ReckonException("The calcite engine has no aggregate function "
                        + call.function().getName());
        };
    }

    private static Supplier<Accumulator> ofAll(Function<List<Object[]>, @Nullable Object> finish) {
        return () -> new AllRows(finish);
    }

    private static Supplier<Accumulator> count(List<Integer> arguments) {
        int[] fields = arguments.stream().mapToInt(Integer::intValue).toArray();
        Predicate<Object[]> counts = switch (fields.length) {
            case 0 -> _ -> true;
            case 1 -> row -> row[fields[0]] != null;
            default -> row -> Arrays.stream(fields).allMatch(field -> row[field] != null);
        };
        return () -> new Count(counts);
    }

    private static Supplier<Accumulator> fold(Invocation call, BinaryOperator<Object> combine) {
        return () -> new Fold(call.argument(0), combine);
    }

    /** Only the result must fit its type. */
    private static Supplier<Accumulator> sum(
            Invocation call, BiFunction<@Nullable Number, Long, @Nullable Number> finish) {
        return new Sum.Definition(call.argument(0), (sum, count) -> {
            Number result = finish.apply(sum, count);
            return result == null ? null : Numbers.as(result, call.type());
        })::start;
    }

    private static @Nullable Number mean(@Nullable Number sum, long count) {
        if (sum instanceof Double floating) {
            return floating / count;
        }
        return sum == null ? null : Numbers.exact(sum).divide(BigDecimal.valueOf(count), MathContext.DECIMAL128);
    }

    private static Supplier<Accumulator> spread(Invocation call, boolean sample, boolean root) {
        return () -> new Moments(call.argument(0), call.arguments().getLast(), moments -> {
            Double covariance = moments.covariance(sample);
            return covariance == null ? null : Numbers.as(root ? Math.sqrt(covariance) : covariance, call.type());
        });
    }

    /** The same datum for any rows. */
    private record Constant(@Nullable Object result) implements Accumulator {
        @Override
        public void add(Object[] row) {}

        @Override
        public void merge(Accumulator other) {}
    }
}
