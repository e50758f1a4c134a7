package dev.reckon.tests.backend;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.reckon.engine.Engine;
import dev.reckon.engine.Reckon;
import dev.reckon.engine.text.SqlText;
import dev.reckon.optimizer.rel.JoinMethod;
import dev.reckon.optimizer.rel.PhysicalJoin;
import dev.reckon.testing.Answer;
import dev.reckon.testing.TestCatalog;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The joins that SQL has no standard words for, against their definition over the condition's truth table. */
@ExtendWith(Engines.Resolver.class)
class JoinSqlTest {
    private static final String COLUMNS = "id INTEGER, a INTEGER, b INTEGER";
    private static final TestCatalog CATALOG = new TestCatalog()
            .table("lhs", COLUMNS, "(1, 1, 1), (2, 1, NULL), (3, NULL, 2), (4, 2, 2), (5, 3, 3), (6, NULL, NULL)")
            .table("gaps", COLUMNS, "(1, 1, 1), (2, 1, 1), (3, NULL, 3), (4, 2, NULL)")
            .table("dense", COLUMNS, "(1, 1, 1), (2, 1, 2), (3, 3, 2)")
            .table("vacant", COLUMNS, "");

    private static final List<String> WITH_KEYS = List.of(
            "l.a = r.a", "l.a = r.a AND r.b = l.b", "l.a = r.a AND l.b <> r.b", "l.a IS NOT DISTINCT FROM r.a + 0");
    private static final List<String> OTHERS = List.of(
            "TRUE",
            "r.a IS NULL",
            "l.a > r.b",
            "(l.a = r.a) IS NOT FALSE",
            "(l.a = r.a) IS NOT FALSE AND (l.b = r.b) IS NOT FALSE",
            "(l.a = r.a) IS NOT FALSE AND l.b = r.b",
            "l.a = r.a AND (l.b = r.b) IS TRUE");

    static List<Arguments> joins() {
        List<String> conditions = new ArrayList<>(WITH_KEYS);
        conditions.addAll(OTHERS);
        return Lists.<Object>cartesianProduct(
                        conditions, List.of("gaps", "dense", "vacant"), List.of(Engine.DUCKDB, Engine.POSTGRES))
                .stream()
                .map(arguments -> Arguments.of(arguments.toArray()))
                .toList();
    }

    @AfterAll
    static void close() {
        CATALOG.close();
    }

    @ParameterizedTest(name = "{0} with {1} on {2}")
    @MethodSource("joins")
    void followsTheTruthTable(String condition, String right, Engine engine, Engines engines)
            throws IOException, SQLException {
        List<String> truths = CATALOG.asWritten("SELECT l.id, %s FROM lhs l, %s r".formatted(condition, right))
                .lines();
        List<String> marks = new ArrayList<>();
        List<String> matched = new ArrayList<>();
        List<String> unmatched = new ArrayList<>();
        for (String row : CATALOG.asWritten("SELECT * FROM lhs").lines()) {
            boolean match = truths.contains(row.charAt(0) + ", true");
            (match ? matched : unmatched).add(row);
            marks.add(row + ", " + (match ? "true" : truths.contains(row.charAt(0) + ", NULL") ? "NULL" : "false"));
        }
        Reckon reckon = engines.shared(engine, CATALOG.folder());
        String sql = "SELECT * FROM lhs l JOIN %s r ON %s".formatted(right, condition);
        Join written = (Join) reckon.convert(SqlText.of(sql)).rel().getInput(0);

        assertRows(reckon, written, JoinRelType.LEFT_MARK, JoinMethod.HASH, marks);
        assertRows(reckon, written, JoinRelType.SEMI, JoinMethod.HASH, matched);
        assertRows(reckon, written, JoinRelType.ANTI, JoinMethod.HASH, unmatched);
        if (engine == Engine.DUCKDB && WITH_KEYS.contains(condition)) {
            assertRows(reckon, written, JoinRelType.SEMI, JoinMethod.HASH_BUILD_LEFT, matched);
            assertRows(reckon, written, JoinRelType.ANTI, JoinMethod.HASH_BUILD_LEFT, unmatched);
        }
    }

    private static void assertRows(
            Reckon reckon, Join written, JoinRelType type, JoinMethod method, List<String> rows) {
        RelNode join = new PhysicalJoin(written.getLeft(), written.getRight(), written.getCondition(), type, method);
        assertThat(Answer.of(reckon.backend().run(join)).lines())
                .as(() -> reckon.backend().rewrite(join).sql())
                .containsExactlyInAnyOrderElementsOf(rows);
    }
}
