package dev.reckon.optimizer.linked;

import com.google.common.collect.Comparators;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import dev.reckon.optimizer.interpret.Evaluated;
import dev.reckon.optimizer.interpret.Interpreter;
import dev.reckon.optimizer.interpret.Truth;
import dev.reckon.rules.expression.Columns;
import dev.reckon.rules.expression.Conjuncts;
import dev.reckon.rules.expression.Effects;
import dev.reckon.stats.vector.ColumnVector;
import dev.reckon.stats.vector.OpaqueVector;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** A scan under any filters and projections, as they act on its table's sample. Fields are computed when asked for. */
final class SampledRelation {
    private static final Set<SqlKind> PLAIN_TESTS = Sets.immutableEnumSet(
            SqlKind.EQUALS,
            SqlKind.NOT_EQUALS,
            SqlKind.LESS_THAN,
            SqlKind.LESS_THAN_OR_EQUAL,
            SqlKind.GREATER_THAN,
            SqlKind.GREATER_THAN_OR_EQUAL,
            SqlKind.SEARCH,
            SqlKind.IS_NULL,
            SqlKind.IS_NOT_NULL);

    private final IndexedSample sample;
    private final Interpreter interpreter;
    private final IntFunction<@Nullable ColumnVector> fields;
    private final List<@Nullable String> origins;
    private final List<Condition> conditions;
    private final Difficulty difficulty;

    /** Who can tell how many rows meet each of a relation's conditions. */
    enum Difficulty {
        /** The formulas, and better than a sample: each compares a column with constants. */
        PLAIN,
        /** The sample, where the formulas may have to guess. */
        COMPUTED,
        /** Only the formulas: some condition needs a parameter, or a column that was left out. */
        UNKNOWN
    }

    /** The sampled rows that meet a condition, and the {@link #origin} of each field that it reads. */
    @SuppressWarnings("ArrayRecordComponent") // a set of bits
    private record Condition(List<@Nullable String> columns, long[] rows) {}

    private SampledRelation(
            IndexedSample sample,
            Interpreter interpreter,
            IntFunction<@Nullable ColumnVector> fields,
            List<@Nullable String> origins,
            List<Condition> conditions,
            Difficulty difficulty) {
        this.sample = sample;
        this.interpreter = interpreter;
        this.fields = fields;
        this.origins = origins;
        this.conditions = conditions;
        this.difficulty = difficulty;
    }

    static SampledRelation scan(IndexedSample sample, List<String> columns, Interpreter interpreter) {
        return new SampledRelation(
                sample,
                interpreter,
                field -> sample.column(columns.get(field)),
                new ArrayList<>(columns),
                List.of(),
                Difficulty.PLAIN);
    }

    /** Conjuncts on the same columns count as one condition, since the formulas take them together too. */
    SampledRelation filter(List<RexNode> written) {
        Map<ImmutableBitSet, long[]> byColumns = new LinkedHashMap<>();
        Difficulty hardest = difficulty;
        for (RexNode condition : written) {
            for (RexNode conjunct : Conjuncts.of(condition)) {
                Truth truth = interpreter.test(conjunct, sample.size(), fields);
                if (mostlyFails(truth.failures(), sample.size())) {
                    hardest = Difficulty.UNKNOWN;
                } else {
                    hardest = isPlain(conjunct) ? hardest : Comparators.max(hardest, Difficulty.COMPUTED);
                    byColumns.merge(Columns.of(conjunct), truth.trues(), RowSets::both);
                }
            }
        }
        List<Condition> all = new ArrayList<>(conditions);
        byColumns.forEach((read, rows) -> all.add(new Condition(Lists.transform(read.asList(), origins::get), rows)));
        return new SampledRelation(sample, interpreter, fields, origins, all, hardest);
    }

    private static boolean isPlain(RexNode conjunct) {
        if (conjunct.isA(SqlKind.OR) || conjunct.isA(SqlKind.AND)) {
            return Columns.of(conjunct).cardinality() == 1
                    && ((RexCall) conjunct).getOperands().stream().allMatch(SampledRelation::isPlain);
        }
        return conjunct instanceof RexCall call
                && call.isA(PLAIN_TESTS)
                && call.getOperands().getFirst() instanceof RexInputRef
                && call.getOperands().stream().skip(1).allMatch(RexLiteral.class::isInstance);
    }

    SampledRelation project(List<RexNode> expressions) {
        List<@Nullable String> newOrigins = new ArrayList<>(expressions.size());
        for (RexNode expression : expressions) {
            newOrigins.add(withoutCasts(expression) instanceof RexInputRef field ? origin(field.getIndex()) : null);
        }
        Map<Integer, Optional<ColumnVector>> computed = new HashMap<>();
        IntFunction<@Nullable ColumnVector> newFields =
                field -> computed.computeIfAbsent(field, _ -> compute(expressions.get(field)))
                        .orElse(null);
        return new SampledRelation(sample, interpreter, newFields, newOrigins, conditions, difficulty);
    }

    private Optional<ColumnVector> compute(RexNode expression) {
        if (expression instanceof RexInputRef field) {
            return Optional.ofNullable(fields.apply(field.getIndex()));
        }
        Evaluated result = interpreter.evaluate(expression, sample.size(), fields);
        return result.vector() instanceof OpaqueVector || mostlyFails(result.failures(), sample.size())
                ? Optional.empty()
                : Optional.of(result.vector());
    }

    /** A few rows fail where another conjunct guards against them; all do for a parameter or a column left out. */
    static boolean mostlyFails(long[] failures, int rows) {
        return 10L * RowSets.size(failures) > 9L * rows;
    }

    /** An expression without the casts around it that change no value. */
    static RexNode withoutCasts(RexNode expression) {
        RexNode inner = expression;
        while (inner instanceof RexCall cast
                && cast.isA(SqlKind.CAST)
                && Effects.isLossless(cast.getOperands().getFirst().getType(), cast.getType())) {
            inner = cast.getOperands().getFirst();
        }
        return inner;
    }

    IndexedSample sample() {
        return sample;
    }

    /** A field's value in each sampled row, passing or not; or null if the sample cannot tell. */
    @Nullable
    ColumnVector field(int field) {
        return fields.apply(field);
    }

    /** The table's column that a field merely repeats, if there is one. */
    @Nullable
    String origin(int field) {
        return origins.get(field);
    }

    int width() {
        return origins.size();
    }

    /** The rows that meet all the conditions. */
    long[] passing() {
        return RowSets.inAll(conditions(), sample.size());
    }

    /** For each condition that the sample can decide, the rows that meet it. */
    List<long[]> conditions() {
        return Lists.transform(conditions, Condition::rows);
    }

    /** The rows that meet those conditions that read nothing but some columns of the table; or null if there are none. */
    long @Nullable [] conditionOn(List<String> columns) {
        long[] rows = null;
        for (Condition condition : conditions) {
            if (condition.columns.stream().allMatch(column -> column != null && columns.contains(column))) {
                rows = rows == null ? condition.rows : RowSets.both(rows, condition.rows);
            }
        }
        return rows;
    }

    Difficulty difficulty() {
        return difficulty;
    }
}
