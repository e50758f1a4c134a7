package dev.reckon.tests.facts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckon.engine.error.ReckonException;
import dev.reckon.optimizer.interpret.ConstantFolder;
import dev.reckon.optimizer.interpret.Evaluated;
import dev.reckon.optimizer.interpret.Interpreter;
import dev.reckon.optimizer.interpret.range.ValueTypes;
import dev.reckon.optimizer.target.Semantics;
import dev.reckon.rules.plan.Plans;
import dev.reckon.stats.value.Value;
import dev.reckon.stats.value.ValueType;
import dev.reckon.stats.vector.BytesVector;
import dev.reckon.stats.vector.ColumnVector;
import dev.reckon.testing.TestCatalog;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.AfterContainer;
import net.jqwik.api.statistics.Statistics;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

class InterpreterTest {
    /** More than one word of bits, and not a whole number of them. */
    private static final int ROWS = 70;

    private static final TestCatalog CATALOG = new TestCatalog()
            .table("t", RandomExpression.COLUMNS, new RandomExpression(1).rows(0, ROWS, 100))
            .table("few", "n INTEGER, s VARCHAR", "(0, ' a '), (2, '7'), (NULL, NULL)");
    private static final List<ColumnVector> PLAIN = vectors("SELECT * FROM t ORDER BY id");
    private static final List<ColumnVector> CODED = PLAIN.stream()
            .map(vector -> vector instanceof BytesVector bytes ? bytes.withDictionary() : vector)
            .toList();
    private static final Interpreter PROVEN = new Interpreter(Semantics.STANDARD);
    private static final Interpreter ESTIMATING = Interpreter.forEstimates();

    @AfterContainer
    static void close() {
        CATALOG.close();
    }

    @Provide
    Arbitrary<String> expressions() {
        return Arbitraries.randomValue(random -> new RandomExpression(random.nextLong()).any(1 + random.nextInt(3)));
    }

    @Property(tries = 250, seed = "1", edgeCases = EdgeCasesMode.NONE)
    void agreesWithDuckDbWhereverItAnswers(@ForAll("expressions") String sql, @ForAll boolean dictionaries) {
        Evaluated ours = PROVEN.evaluate(expression(sql, "t"), ROWS, (dictionaries ? CODED : PLAIN)::get);
        int[] answered =
                IntStream.range(0, ROWS).filter(row -> !ours.hasFailed(row)).toArray();
        Statistics.collect(answered.length > ROWS / 2);
        Statistics.coverage(coverage -> coverage.check(true).percentage(share -> share > 80));
        Assume.that(answered.length > 0);
        String ids = IntStream.of(answered).mapToObj(String::valueOf).collect(Collectors.joining(", "));
        ColumnVector theirs;
        try {
            theirs = vectors("SELECT %s FROM t WHERE id IN (%s) ORDER BY id".formatted(sql, ids))
                    .getFirst();
        } catch (ReckonException failure) {
            // An engine may evaluate an operand that the other has made needless.
            assertThat(sql).as(failure.getMessage()).containsPattern(" AND | OR |NULL|COALESCE");
            return;
        }
        assertThat(values(ours.vector().select(answered))).as(sql).isEqualTo(values(theirs));
    }

    @Example
    void reportsFailuresRowByRow() {
        assertThat(onFew(PROVEN, "10 / n")).containsExactly("fails", "5", "NULL");
        assertThat(onFew(PROVEN, "n + 2147483647")).containsExactly("2147483647", "fails", "NULL");
        assertThat(onFew(PROVEN, "CAST(s AS INTEGER)")).containsExactly("fails", "7", "NULL");
        assertThat(onFew(PROVEN, "n > 0 OR 10 / n > 9")).containsExactly("fails", "true", "NULL");
    }

    @Example
    void ignoresFailuresThatAreGuarded() {
        assertThat(onFew(PROVEN, "n <> 0 AND 10 / n > 1")).containsExactly("false", "true", "NULL");
        assertThat(onFew(PROVEN, "CASE WHEN n <> 0 THEN 10 / n ELSE -1 END")).containsExactly("-1", "5", "-1");
    }

    @Example
    void leavesRareFunctionsToCalciteForEstimatesOnly() {
        assertThat(onFew(ESTIMATING, "TRIM(s)")).containsExactly("a", "7", "NULL");
        assertThat(onFew(ESTIMATING, "s ILIKE '%A%'")).containsExactly("true", "false", "NULL");
        assertThat(onFew(ESTIMATING, "POWER(n, 3)")).containsExactly("0.0", "8.0", "NULL");
        assertThat(onFew(PROVEN, "POWER(n, 3)")).containsOnly("fails");
        assertThat(onFew(ESTIMATING, "RANDOM() < 2")).containsOnly("fails");
    }

    @Example
    void foldsConstants() {
        assertThat(fold("-7 / 2", Semantics.STANDARD)).isEqualTo("-3");
        assertThat(fold("DATE '2020-01-31' + INTERVAL '1' MONTH", Semantics.STANDARD))
                .startsWith("2020-02-29");
        assertThat(fold("0.06 - 0.01", Semantics.UNDECLARED)).startsWith("0.05");
        assertThat(fold("'a' < 'B'", Semantics.STANDARD)).isEqualTo("false");
    }

    @Example
    void foldsNeitherFailuresNorWhatEnginesDisagreeOn() {
        for (String sql : List.of("1 / 0", "2147483647 + 1", "UPPER('ß')", "0e0 * -1", "CAST(1.25 * 2 AS INTEGER)")) {
            assertThat(fold(sql, Semantics.STANDARD))
                    .isEqualTo(expression(sql, "few").toString());
        }
        assertThat(fold("'a' < 'B'", Semantics.UNDECLARED)).startsWith("<(");
    }

    private static String fold(String sql, Semantics semantics) {
        return new ConstantFolder(semantics)
                .fold(CATALOG.convert("SELECT n FROM few").getCluster().getRexBuilder(), expression(sql, "few"))
                .toString();
    }

    private static List<String> onFew(Interpreter interpreter, String sql) {
        Evaluated result = interpreter.evaluate(expression(sql, "few"), 3, vectors("SELECT * FROM few")::get);
        ColumnVector vector = result.vector();
        return IntStream.range(0, 3)
                .mapToObj(row -> {
                    Value value = vector.value(row);
                    return value != null ? vector.type().format(value) : result.hasFailed(row) ? "fails" : "NULL";
                })
                .toList();
    }

    private static RexNode expression(String sql, String table) {
        return ((Project) CATALOG.convert("SELECT " + sql + " FROM " + table))
                .getProjects()
                .getFirst();
    }

    private static List<@Nullable Value> values(ColumnVector vector) {
        return IntStream.range(0, vector.size())
                .<@Nullable Value>mapToObj(vector::value)
                .toList();
    }

    private static List<ColumnVector> vectors(String sql) {
        RelNode query = CATALOG.convert(sql);
        List<List<@Nullable Object>> rows = CATALOG.run(query).rows();
        return IntStream.range(0, Plans.width(query))
                .mapToObj(field -> {
                    ValueType type = ValueTypes.of(Plans.column(query, field).getType());
                    return ColumnVector.of(
                            type, rows.stream().map(row -> row.get(field)).toArray());
                })
                .toList();
    }
}
