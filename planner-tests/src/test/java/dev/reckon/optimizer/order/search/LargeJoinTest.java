package dev.reckon.optimizer.order.search;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reckon.optimizer.explain.ExplainFormat;
import dev.reckon.optimizer.graph.JoinGraph;
import dev.reckon.optimizer.session.Session;
import dev.reckon.optimizer.target.Semantics;
import dev.reckon.testing.TestCatalog;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LargeJoinTest {
    @AutoClose
    private static final TestCatalog CATALOG = new TestCatalog()
            .table(
                    "t",
                    "id INTEGER, next INTEGER, name VARCHAR",
                    "(1, 2, 'a'), (2, 1, 'b'), (3, NULL, NULL), (4, 3, 'a')");

    @ParameterizedTest
    @CsvSource({"12, by exact search", "70, by linearized search", "130, 'greedily, with local repair'"})
    void theSearchAdaptsToTheSizeOfAChain(int tables, String method) {
        String sql = "SELECT t0.id FROM t t0"
                + IntStream.range(1, tables)
                        .mapToObj(i -> " JOIN t t%d ON t%d.next = t%1$d.id".formatted(i, i - 1))
                        .collect(joining());

        assertThat(CATALOG.plan(sql, Session.defaults()).explain(ExplainFormat.TEXT))
                .contains("A join of " + tables + " inputs was ordered " + method);
        assertThat(CATALOG.query(sql).lines()).containsExactlyInAnyOrder("1", "2");
    }

    @Test
    void equalityOfAnEnginesOwnStringsIsNotTakenAsTransitive() {
        RelNode join = CATALOG.convert("SELECT a.id FROM t a JOIN t b ON a.name = b.name JOIN t c ON a.name = c.name");

        assertThat(JoinGraph.of(join, Semantics.STANDARD)
                        .equalColumns()
                        .getFirst()
                        .asList())
                .hasSize(3);
        assertThat(JoinGraph.of(join, Semantics.UNDECLARED)
                        .equalColumns()
                        .getFirst()
                        .asList())
                .hasSize(2);
        assertThat(JoinGraph.of(join, Semantics.UNDECLARED).predicates()).hasSize(1);
    }
}
